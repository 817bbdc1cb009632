import { DATES, findNumbers, halfWidth } from '@app/language';
import { cellsIn } from './table-cells.js';

const SMALL = String.raw`(?:\d{1,2}|100|[一二两三四五六七八九十]{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|fifteen|twenty)`;
const WHOLE = String.raw`(?![.,]?\d|[a-z百千]| ?(?:[%万亿元]|thousand|[mb]illion|percent))`;

// A line that holds only "42." is an answer.
const LIST_NUMBER =
  /^[ \t>]*(?:#+ |[-*] )?\**(\d{1,2})(?:[.)]\** +|、(?!\d+[^\d年])|\.(?=[\p{Script=Han}*]))(?=\S)|(?:^[ \t>#*-]*|[:：;；。] ?)[(（]?(\d{1,2})[)）]|^#+ (\d)(?:\.\d)+ (?=\p{L})/gmu;

const PATTERNS = [
  /^[ \t>#*-]*[一二三四五六七八九十]+、|\d\uFE0F?\u20E3/gmu,
  // Places in an order.
  /\b\d+(?:st|nd|rd|th)\b|第 ?[\d一二三四五六七八九十]+/gi,
  new RegExp(
    String.raw`(?:\b(?:top|bottom|first|last|no\.|rank(?:ed)?|step|week|tier|figure)[ -]?|\b(?:table|note) (?=\d\b)|(?<![#&])#|(?<![目当之以此提税折])前 ?|(?:倒数|方案|步骤|(?<!\p{Script=Han})[表图注]) ?)${SMALL}${WHOLE}`,
    'giu',
  ),
  new RegExp(String.raw`${SMALL}(?: decimals?\b| ?位小数)`, 'gi'),
  // The names of statistics and festivals, and the 100 of a formula, of a rate or of a table's total row.
  /(?<![\d.])\d{1,2} ?%? ?百?分位|\bp\d\d\b|\bR\^2|双十[一二]|十一(?=假期|长假|黄金周)/g,
  /(?:×|\bmultiplied by|乘以|\bper|每) ?1(?:00|,?000)(?![.,]?\d)|(?<=^\|[ *]{0,4}(?:total|[合总]计)[ *]{0,40}\|.{0,200})\b100(?:\.0+)?%/gim,
  // The conventions of statistics: levels of significance and confidence, and the rules for outliers.
  /(?:\bp(?:[- ]values?| ?值)?[ *]*(?:[<>≤≥]=?|(?:is )?(?:\w+ )?(?:below|above|than)|远?[大小]于)|(?:α|\balpha|significance level|显著性水平) ?(?:[=:：为]|of)?) ?0?\.(?:05|10?|0+1)(?!\d)/gi,
  /(?<![\d.])(?:0?\.(?:05|10?|0+1)|(?:1|5|10)%)(?= (?:significance|level|threshold)| ?的?显著性)|\b9[059]% ?的?(?=confidence|CI\b|置信)/gi,
  /(?<![\d.])(?:1\.5|3)(?= ?(?:[×x*倍]|times)? ?(?:the )?(?:IQR|interquartile|四分位))|\bmiddle 50%|中间 ?50%/gi,
  // Time to come, of which the data can say nothing.
  /(?:\b(?:next|coming) |未来|今后|接下来的?) ?\d+(?: ?[-–~至到] ?\d+)?(?= ?(?:个?[天周月年]|个?季度|(?:day|week|month|quarter|year)s\b))/gi,
  // Short codes, such as Q1, r2 and Sheet3.
  new RegExp(String.raw`\b(?!USD|RMB|CNY|EUR|GBP)[A-Z]+[a-z]*\d{1,2}${WHOLE}|\br\d\d?\b`, 'g'),
  /\bhttps?:\/\/[!-'*-~]+/g,
];

/** The 11 of 11、12月. */
const EARLIER_MONTHS = /(?<![\d.,])(?:(?:1[0-2]|[1-9])[、和与及])+(?=(?:1[0-2]|[1-9]) ?月)/g;
const POWER_OF_TEN = /(?<=\d) ?(?:[×x*]|\\times) ?10(?:\^[{(]?([-−]?\d{1,3})[})]?|(⁻?[⁰¹²³⁴-⁹]{1,3}))/g;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const TIGHT_LIST = /\[[\d.]+(?:,[\d.]+)+\]/g;
const GROUPED = /^\[\d{1,3}(?:,\d{3})+(?:\.\d+)?\]$/;

const RANK_HEADER = /^(?:#|no\.?|rank|序号|排名|名次)$/i;

/** Private use, so that it is neither a letter, a digit nor a space. */
const BLANK = '\uE000';
/** Stands for the rest of a number that was respelled in fewer characters. */
export const PADDING = '\uE001';
const blank = (text: string): string => text.replace(/[^\n]/g, BLANK);

/** The text with all numbers that claim nothing blanked out. Offsets stay as they are. */
export function withoutNonClaims(text: string, names: string[], code: string[]): string {
  const unquoted = withoutNames(halfWidth(withoutQuotedCode(text, code)), names);
  return PATTERNS.reduce(
    (rest, pattern) => rest.replace(pattern, blank),
    withoutListNumbers(withoutRanks(respelled(unquoted)))
      .replace(EARLIER_MONTHS, blank)
      .replace(DATES, blank),
  );
}

/** Writes "1.2 × 10^-5" as one number and "[168,77,644]" as three, in the same number of characters. */
function respelled(text: string): string {
  return text
    .replace(TIGHT_LIST, (list) => (GROUPED.test(list) ? list : list.replaceAll(',', ';')))
    .replace(POWER_OF_TEN, (power, plain?: string, raised?: string) => {
      const exponent = plain ?? raised!.replace(/[^⁻]/g, (digit) => String(SUPERSCRIPTS.indexOf(digit)));
      return `e${exponent.replace(/^\D/, '-')}`.padEnd(power.length, PADDING);
    });
}

function withoutQuotedCode(text: string, code: string[]): string {
  const squash = (sql: string): string =>
    sql
      .replace(/[\s;]+/g, ' ')
      .trim()
      .toLowerCase();
  const run = code.map(squash);
  // A number alone, or a SELECT that reads no table, is only a way of writing that number.
  const isQuote = (inner: string): boolean =>
    /\bfrom\b|^(?!select)["\p{L}]/u.test(inner) && run.some((sql) => sql.includes(inner));
  return text.replace(/```\w*\n([^]*?)```|`([^`\n]+)`/g, (whole, block?: string, span?: string) =>
    isQuote(squash(block ?? span ?? '')) ? blank(whole) : whole,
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

/** A list counts up from 1, so the 45 of "45. That is all" is an answer. */
function withoutListNumbers(text: string): string {
  let highest = 0;
  return text.replace(LIST_NUMBER, (marker, plain?: string, bracketed?: string, section?: string) => {
    const number = Number(plain ?? bracketed ?? section);
    if (number > highest + 1) return marker;
    highest = Math.max(highest, number);
    return blank(marker);
  });
}

/** Blanks the cells of a Markdown table that only number its rows. */
function withoutRanks(text: string): string {
  const characters = text.split('');
  for (const { text: rank, offset, header, row, column } of cellsIn(text)) {
    const isRankColumn = header ? RANK_HEADER.test(header) : column === 0;
    if (isRankColumn && /^\d+$/.test(rank) && Number(rank) <= row + 1)
      characters.fill(BLANK, offset, offset + rank.length);
  }
  return characters.join('');
}
