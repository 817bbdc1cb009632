import { isPlaceholder } from './shapes.js';
import { secretSpans, type Span } from './span.js';

const ENV_FILE = /(?:^|\/)(?:\.env(?:[.-][^/]*)?|\.envrc|[^/]*\.env)$/i;
const SETTINGS_FILE = /(?:\.(?:ya?ml|ini|cfg|cnf|conf|properties|npmrc|pypirc)|(?:^|\/)credentials)$/i;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|pyi?|java|kt|cs|[ch](?:pp)?|cc|go|rs|php|rb|swift)$/i;

const NAME = String.raw`(?<name>pass(?:word|wd|phrase)|(?<![a-z])pass|_pwd|(?<=;)pwd|secret(?:[_-]?key)?(?:_base)?|token|(?:api|access|private|app|account|signing|encryption|master|auth)[_-]?key|app[_-]?security|_auth|密码|密钥|口令)`;
const SIGN = String.raw`(?<sign>(?:\\?["'])?\]?[ \t]{0,40}(?::[ \t]?\w{1,20} =|:=|=>|[=:：是]|(?<= )is )[ \t]{0,40})`;
const QUOTED = new RegExp(
  String.raw`${NAME}${SIGN}[br]?(?<quote>"""|'''|\\"|["'\x60])(?<secret>(?:(?!\k<quote>)(?:\\.|[^\\\n])){1,4096})\k<quote>`,
  'dgi',
);
const BARE = new RegExp(
  String.raw`${NAME}${SIGN}(?<secret>[^\s"'\x60=>&,;\\\u3000-\uffff][^\s"'\x60&,;\\\u3000-\uffff]*)`,
  'dgi',
);
const SETTING = new RegExp(
  String.raw`${NAME}${SIGN}(?<secret>[|>][+-]?\r?\n(?<indent> +)\S.*(?:\r?\n\k<indent>.*)*|[^\s"'].*)`,
  'dgi',
);
const ELEMENT = new RegExp(String.raw`${NAME}>(?<secret>[^<\s]{1,4096})</`, 'dgi');
const ENV_ENTRY =
  /^(?:[ \t]*(?:#[ \t]*)?(?:export[ \t]+)?[\w.-]+[ \t]*=[ \t]*|(?![ \t]*(?:#|$)))(?<secret>"(?:\\[^]|[^"\\])*".*|'[^']*'.*|.*)/dgm;

/** Secrets that are known only by the name that they are given, or by the file that they are in. */
export function assignedSecrets(text: string, path: string): Span[] {
  if (ENV_FILE.test(path) && !SOURCE_FILE.test(path)) return secretSpans(text, ENV_ENTRY);
  const isSource = SOURCE_FILE.test(path);
  return [
    ...secretSpans(text, QUOTED, (value, { groups }) => isLiteralSecret(value, groups!.name!)),
    ...secretSpans(text, ELEMENT, (value) => !isPlaceholder(value) && /^[!-z]+$/.test(value) && !isSource),
    ...(SETTINGS_FILE.test(path)
      ? secretSpans(text, SETTING, (value) => !isPlaceholder(value) && !isKeyword(value))
      : secretSpans(text, BARE, (value, match) => isBareSecret(value, match, isSource))),
  ];
}

function isKeyword(value: string): boolean {
  return /^(?:true|false|null|none|nil|undefined|yes|no)$/i.test(value);
}

/** Code also gives these names to labels, sentences, addresses and a parser's tokens. */
function isLiteralSecret(value: string, name: string): boolean {
  const isText = /\p{Script=Han}|^[A-Z][a-z]* |^\s|\s$| (?:a|the|your) /u.test(value);
  const isLabel = /^(?:Password|Token|Secret|API key)$/.test(value);
  const isMadeUp = isPlaceholder(value) || value.includes('${') || /^(?:https?:\/)?\/[a-z/_.-]*$/.test(value);
  const isVersion = /^[~^<>=]*\d+\.[\dx]+(?:$|[., ])|^(?:workspace|npm|catalog):|^latest$/.test(value);
  if (isText || isLabel || isMadeUp || isVersion) return false;
  return /^(?:token|pass)$/i.test(name) ? value.length >= 12 || /\w\d|\d\w/.test(value) : value.length > 2;
}

/** With no quotes, a value is more often a variable or a type than a secret. */
function isBareSecret(value: string, { groups, index, input }: RegExpExecArray, isSource: boolean): boolean {
  if (isPlaceholder(value) || isKeyword(value) || /^[$[{(<]|^[\w.?]+[([<]/.test(value)) return false;
  const { name = '', sign } = groups!;
  if (sign === '=') {
    const before = input.slice(Math.max(0, index - 40), index);
    const isVariable = name === name.toUpperCase() && !/^\w+\.\w+\.|^[A-Z_]+\)?$/.test(value);
    if (isVariable || /(?:[?&;]|--|:_)[\w-]*$/.test(before)) return true;
  }
  const isCode = /^0x\w{1,8}$|^[A-Za-z_]\w*[?!]?\.[A-Za-z_]|^(?:[A-Z][a-z]{2,}\d{0,3}){2,}\W*$/.test(value);
  return !isSource && !isCode && value.length >= 6 && (/\d/.test(value) || /^[\w-]{20,}$/.test(value));
}
