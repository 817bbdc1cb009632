import { DATES, findNumbers, halfWidth } from '@app/language';

const SMALL = String.raw`(?:\d{1,2}|100|[一二两三四五六七八九十]{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|fifteen|twenty)`;
const WHOLE = String.raw`(?![.,]?\d|[a-z百千]| ?[%万亿元])`;

const PATTERNS = [
  // List and heading numbers. A line that holds only "42." is an answer.
  /(?<=^[ \t>]*(?:#+ |[-*] )?\**)(?:\d{1,2}(?:[.)]\** +|、|\.(?=\p{Script=Han}))|[(（]\d{1,2}[)）] *|[一二三四五六七八九十]+、)(?=\S)/gmu,
  /(?<=^#+ )\d(?:\.\d)+ (?=\p{L})/gmu,
  // Places in an order.
  /\b\d+(?:st|nd|rd|th)\b|第 ?[\d一二三四五六七八九十]+/gi,
  new RegExp(
    String.raw`(?:\b(?:top|bottom|first|last|no\.|rank(?:ed)?|step)[ -]?|(?<![#&])#|(?<![目当之以此])前 ?|倒数 ?)${SMALL}${WHOLE}`,
    'gi',
  ),
  new RegExp(String.raw`${SMALL}(?: decimals?\b| ?位小数)`, 'gi'),
  // Short codes, such as Q1, r2 and Sheet3.
  new RegExp(String.raw`\b(?!USD|RMB|CNY|EUR|GBP)[A-Z]+[a-z]*\d{1,2}${WHOLE}|\br\d\b`, 'g'),
  /\bhttps?:\/\/[!-'*-~]+/g,
];

const RANK_HEADER = /^[ *]*(?:#|no\.?|rank|序号|排名|名次)?[ *]*$/i;

/** Private use, so that it is neither a letter, a digit nor a space. */
const blank = (text: string): string => text.replace(/[^\n]/g, '\uE000');

/** The text with all numbers that claim nothing blanked out. Offsets stay as they are. */
export function withoutNonClaims(text: string, names: string[], code: string[]): string {
  const unquoted = withoutNames(halfWidth(withoutQuotedCode(text, code)), names);
  return PATTERNS.reduce(
    (rest, pattern) => rest.replace(pattern, blank),
    withoutRanks(unquoted).replace(DATES, blank),
  );
}

function withoutQuotedCode(text: string, code: string[]): string {
  const squash = (sql: string): string => sql.replace(/[\s;]+/g, ' ').trim();
  const run = new Set(code.map(squash));
  // Code that reads no table is only a way of writing a number.
  const isQuote = (inner: string): boolean => run.has(squash(inner)) && /\bfrom\b/i.test(inner);
  return text.replace(/```\w*\n([^]*?)```|`([^`\n]+)`/g, (whole, block?: string, span?: string) =>
    isQuote(block ?? span ?? '') ? blank(whole) : whole,
  );
}

function withoutNames(text: string, names: string[]): string {
  return [...new Set(names.map((name) => halfWidth(name).trim()))]
    .filter((name) => findNumbers(name).some((number) => number.text !== name))
    .sort((a, b) => b.length - a.length)
    .reduce((rest, name) => rest.replace(namePattern(name), blank), text);
}

/** Matches the name with or without Markdown escapes, but not as part of a longer number. */
function namePattern(name: string): RegExp {
  const body = name.replace(/[!-/:-@[-`{-~]/g, '\\\\?\\$&').replace(/\s+/g, '\\s+');
  return new RegExp(String.raw`(?<!\d|\d[.,])${body}(?![.,]?\d)`, 'gi');
}

/** Blanks the first column of a Markdown table where it only numbers the rows. */
function withoutRanks(text: string): string {
  return text.replace(
    /^ *\|([^|\n]*)\|.*\n[ |:-]+((?:\n *\|.*)+)/gm,
    (table, header: string, body: string) => {
      if (!RANK_HEADER.test(header)) return table;
      let row = 0;
      const numbered = body.replace(/(?<=\n *\|[ *]*)\d+(?=[ *]*\|)/g, (rank) =>
        Number(rank) <= ++row ? blank(rank) : rank,
      );
      return table.slice(0, -body.length) + numbered;
    },
  );
}
