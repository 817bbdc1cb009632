export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const SHORT_MONTH_NAMES = MONTH_NAMES.map((name) => name.slice(0, 3));
export const MONTH_NUMERALS = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ');

/** A month's full or short name in lower case, as a pattern that JavaScript and DuckDB both understand. */
export const MONTH_NAME_PATTERN = [...MONTH_NAMES, 'Sept', ...SHORT_MONTH_NAMES].join('|').toLowerCase();

/** Reads `03`, 三, `Mar` or `March`, and so a quarter's digit or numeral too. Zero for any other word. */
export function monthNumber(word: string): number {
  const named = SHORT_MONTH_NAMES.findIndex((name) => word.toLowerCase().startsWith(name.toLowerCase()));
  return Number(word) || Math.max(named, MONTH_NUMERALS.indexOf(word)) + 1;
}
