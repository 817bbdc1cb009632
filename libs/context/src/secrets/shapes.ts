import { secretSpans, type Span } from './span.js';

const PLACEHOLDER =
  /^(?:\$\{.*|\$[A-Z_]+|\$\(.*|#?\{.*\}|<.*>|%(?:\(\w+\))?s|[*.…]+|x+|YOUR_[A-Z_]+|\[redacted\])$/;

const TOKEN_SHAPES = [
  String.raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, // JWT
  String.raw`sk-(?=[\w-]{0,80}\d)[\w-]{20,}`, // DeepSeek, Qwen, Moonshot and other model providers
  String.raw`[sr]k_(?:live|test)_\w{16,}`, // Stripe
  String.raw`gh[pousr]_\w{20,}`, // GitHub, at lengths that secretlint passes over
  String.raw`glpat-[\w-]{20,}`, // GitLab
  String.raw`AIza[\w-]{35}`, // Google
  String.raw`hf_[A-Za-z0-9]{30,}`, // Hugging Face
  String.raw`LTAI[A-Za-z0-9]{12,}`, // Alibaba Cloud
  String.raw`atrium_[\w-]{40,}`, // Our own personal tokens
];
const TOKEN = new RegExp(String.raw`(?<![\w-])(?<secret>${TOKEN_SHAPES.join('|')})`, 'dg');
// Up to the last `@`, since people leave one in a password unescaped.
const URL_PASSWORD = /:\/\/[^\s:/'"`]{0,256}:(?!\d+[/?])(?<secret>(?:(?!:\/\/)[^\s'"`]){1,4096})@/dg;
const AUTHORIZATION =
  /(?<header>authorization["']?\s{0,3}[:=,]\s{0,3}["'`]?)?\b(?:Bearer|Basic|Token) (?<secret>[\w.~+/-]{6,}=*)/dgi;
const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_LINE = /(?<secret>[A-Za-z\d+/]{20,}=*)/dg;

/** Stands for a secret, such as `${PASSWORD}`, and is none. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Secrets that are known by their look, and that secretlint's rules miss. */
export function shapedSecrets(text: string): Span[] {
  return [
    ...secretSpans(text, TOKEN),
    ...secretSpans(text, URL_PASSWORD, (value) => !isPlaceholder(value)),
    ...secretSpans(text, AUTHORIZATION, (value, { groups }) =>
      groups?.header ? !isPlaceholder(value) : value.length >= 16 && /\d/.test(value),
    ),
    ...privateKeys(text),
  ];
}

/** Also one that is encrypted, cut short, or joined from several strings. */
function privateKeys(text: string): Span[] {
  if (!text.includes('PRIVATE KEY')) return [];
  return [...text.matchAll(PRIVATE_KEY)].flatMap(({ index, 0: header }): Span[] => {
    const start = index + header.length;
    const dashes = text.indexOf('-----', start);
    const end = dashes < 0 ? text.length : dashes;
    const body = text.slice(start, end);
    const lines = secretSpans(body, KEY_LINE, (line) => /\d/.test(line));
    if (text.startsWith('-----END', end) && (lines.length > 0 || /^[\w+/=\s\\]{8,}$/.test(body)))
      return [[start, end]];
    return lines.map(([from, to]) => [start + from, start + to]);
  });
}
