import { findNumbers, RECENT_YEAR, scaleOfHeader, type WrittenNumber, YEAR } from '@app/language';
import type { Grounds } from './evidence.js';
import type { Facts } from './facts.js';
import { PADDING, withoutNonClaims } from './not-claims.js';
import { cellsIn } from './table-cells.js';

/** A number that the text asserts, with what stands around it. */
export interface Claim extends WrittenNumber {
  /** The nearest part of its line. */
  before: string;
  after: string;
  /** Of its column, when it fills a table's cell. */
  header: string;
  /** The sign or word that makes it money. */
  currency?: string;
}

const CONTEXT_LENGTH = 160;

const IS_YEAR = new RegExp(`^${YEAR}$`);
const IS_RECENT_YEAR = new RegExp(`^${RECENT_YEAR}$`);
const BEFORE_A_YEAR = /\b(?:in|since|during|until|through|years?)[ *]+$/i;
const BEFORE_A_QUANTITY =
  /(?:\b(?:is|are|was|were|has|have|had|only|contains?|totals?|(?:total|average) of|reached|sold)|[:：=为是达共计有])[ *]*$/i;
const CURRENCY_BEFORE = /(?:[$¥￥€£]|USD|RMB|CNY|EUR|GBP)[ *]*$/;
const CURRENCY_AFTER = /^[ *]*(?:[美欧港日]?元|(?:dollars|euros|yuan|USD|RMB|CNY|EUR|GBP)\b)/;
const CURRENCY_IN_HEADER = /[(（](?:[美欧港日]?元|[$¥￥€£]|USD|RMB|CNY|EUR|GBP)[)）]/;
const UNIT_AFTER = /^[ *]*(?:[个条家名位人行笔项种次件单台吨倍]|(?:times|units)\b)/;
const TIMES_AFTER = /^[ *]*(?:倍|times\b|-?fold\b)/;
const WITHIN_A_RANGE = /^(?:[-–~～]| ?[至到] ?| to )[$¥€£]?$/;

export function findClaims(text: string, grounds: Grounds, facts: Facts): Claim[] {
  const open = withoutNonClaims(text, [...grounds.names, ...facts.labels], grounds.code);
  const cells = new Map(cellsIn(text).map((cell) => [cell.offset, cell]));
  // Two characters are a unit alone, such as 万元.
  const namesWithUnit = grounds.names.filter(
    (name) => name.length > 2 && (scaleOfHeader(name) !== 1 || CURRENCY_IN_HEADER.test(name)),
  );

  return findNumbers(open)
    .map((number): Claim => {
      const { offset } = number;
      let end = offset + number.text.length;
      while (open[end] === PADDING) end++;
      const before = text
        .slice(Math.max(0, offset - CONTEXT_LENGTH), offset)
        .split('\n')
        .at(-1)!;
      const after = text.slice(end, end + CONTEXT_LENGTH).split('\n', 1)[0]!;
      const cell = cells.get(offset);
      const header = cell?.text.length === number.text.length ? ownWords(cell.header, namesWithUnit) : '';
      const [currency] =
        CURRENCY_BEFORE.exec(before) ?? CURRENCY_AFTER.exec(after) ?? CURRENCY_IN_HEADER.exec(header) ?? [];
      return { ...number, text: text.slice(offset, end), before, after, header, currency };
    })
    .filter((claim) => !isYear(claim, grounds, facts) && !isFigureOfSpeech(claim))
    .map((claim, index, claims) => ({ ...claim, multiplier: multiplierOf(claim, claims[index + 1]) }));
}

/** A bare number takes its unit from its column's header, or from the end of its range, as in "20-30%". */
function multiplierOf(claim: Claim, next: Claim | undefined): number {
  if (claim.multiplier !== 1) return claim.multiplier;
  if (!next || next.value.lt(claim.value)) return scaleOfHeader(claim.header);

  const gap = claim.after.slice(0, next.offset - claim.offset - claim.text.length);
  const isRange =
    claim.after.startsWith(next.text, gap.length) &&
    (WITHIN_A_RANGE.test(gap) || (/^ and \W?$/.test(gap) && /\bbetween \W?$/i.test(claim.before)));
  return isRange ? next.multiplier : scaleOfHeader(claim.header);
}

/** The header's own words. A column's name or a bound in it, as in "Count of Rate %" or "Over 10%", gives no unit. */
function ownWords(header: string, names: string[]): string {
  return names
    .reduce((rest, name) => rest.replace(name, ''), header.replaceAll('\\', ''))
    .replace(/\d ?[%万亿]/g, '');
}

/** 2024 may be a year or a total. It takes a word of time, or data from that year, to make it a year. */
function isYear({ text, before, after, currency }: Claim, grounds: Grounds, facts: Facts): boolean {
  if (!IS_YEAR.test(text) || currency || UNIT_AFTER.test(after)) return false;
  if (IS_RECENT_YEAR.test(text) && BEFORE_A_YEAR.test(before)) return true;
  if (facts.years.includes(Number(text))) return true;
  return grounds.years.includes(Number(text)) && !BEFORE_A_QUANTITY.test(before);
}

/** Small numbers in words are mostly talk ("one of", "the two tables", 十分, 一般), unless stated as a quantity. */
function isFigureOfSpeech({ inWords, value, multiplier, text, before, after, currency }: Claim): boolean {
  if (!inWords || multiplier !== 1 || currency || TIMES_AFTER.test(after)) return false;
  if (value.gt(10) || !value.isInteger()) return false;
  if (value.eq(1) || /\b(?:here|below) are $/i.test(before)) return true;
  return !BEFORE_A_QUANTITY.test(before) || (/\p{Script=Han}/u.test(text) && !UNIT_AFTER.test(after));
}
