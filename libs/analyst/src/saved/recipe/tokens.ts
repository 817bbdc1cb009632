import type { Slot, Step } from '../../saved.contract.js';

/** A piece of code. Joined, the sources of all tokens give the code back, without its comments. */
export interface Token {
  type: Slot['as'] | 'other';
  at: number;
  source: string;
  value: string;
}

const WORD = String.raw`(?<name>[\p{L}_][\p{L}\p{N}_]*)|(?<number>\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)`;
const SQL = new RegExp(
  String.raw`(?<comment>--.*|/\*[^]*?\*/)|\b[eE]'(?:[^'\\]|\\.|'')*'|(?<text>'(?:[^']|'')*')|(?<quoted>"(?:[^"]|"")*")|${WORD}|\s+|[^]`,
  'gu',
);
const PYTHON = new RegExp(
  String.raw`(?<comment>#.*)|(?<open>(?<prefix>[rRfFuUbB]{0,2})(?<quote>'''|"""|'|"))(?<inside>(?:\\[^]|[^\\])*?)\k<quote>|${WORD}|[<>=!]=|\s+|[^]`,
  'gu',
);

export function tokensOf(code: string, language: Step['language']): Token[] {
  return language === 'sql' ? sqlTokens(code) : pythonTokens(code, 0);
}

const other = (source: string, at: number): Token => ({ type: 'other', at, source, value: source });

function plainToken({ 0: source, index, groups }: RegExpExecArray, start = 0): Token {
  const { comment, name, number } = groups!;
  // A comment may hold a conclusion.
  if (comment) return other(comment.startsWith('/*') ? ' ' : '', start + index);
  return { ...other(source, start + index), type: name ? 'name' : number ? 'number' : 'other' };
}

function sqlTokens(code: string): Token[] {
  return [...code.matchAll(SQL)].map((match): Token => {
    const { 0: source, index: at, groups } = match;
    if (!groups!.text && !groups!.quoted) return plainToken(match);
    const quote = source[0]!;
    const value = source.slice(1, -1).replaceAll(quote + quote, quote);
    return { type: groups!.text ? 'text' : 'name', at, source, value };
  });
}

/** A Python text is what stands between a string's quotes, escapes and `{fields}`. */
function pythonTokens(code: string, start: number): Token[] {
  return [...code.matchAll(PYTHON)].flatMap((match): Token[] => {
    const { open, prefix = '', quote = '', inside = '' } = match.groups!;
    if (!open) return [plainToken(match, start)];

    let next = start + match.index + open.length;
    const pieces = inside
      .split(/f/i.test(prefix) ? /(\\[^]|\{[^{}]*\})/ : /(\\[^])/)
      .flatMap((piece, index) => {
        const at = next;
        next += piece.length;
        if (index % 2 === 0) return piece ? [{ ...other(piece, at), type: 'text' as const }] : [];
        return piece.startsWith('{') && !piece.includes('#') ? pythonTokens(piece, at) : [other(piece, at)];
      });
    return [other(open, start + match.index), ...pieces, other(quote, next)];
  });
}
