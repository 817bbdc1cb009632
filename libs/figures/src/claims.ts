import { findNumbers, type WrittenNumber, YEAR } from '@app/language';
import type { Grounds } from './evidence.js';
import type { Facts } from './facts.js';
import { withoutNonClaims } from './not-claims.js';

/** A number that the text asserts, with the rest of its line. */
export interface Claim extends WrittenNumber {
  before: string;
  after: string;
}

const IS_YEAR = new RegExp(`^${YEAR}$`);
const BEFORE_A_YEAR = /\b(?:in|since|during|until|through|years?)[ *]+$/i;
const BEFORE_A_QUANTITY =
  /(?:\b(?:is|are|was|were|has|have|had|only|contains?|totals?|total of|reached)|[:：=为是达共计有])[ *]*$/i;
const CURRENCY_BEFORE = /(?:[$¥€£]|USD|RMB|CNY|EUR|GBP)[ *]*$/;
const UNIT_AFTER = /^[ *]*(?:[元个条家名位人行笔项种次件单倍]|(?:dollars|yuan|times)\b)/;

export function findClaims(text: string, grounds: Grounds, facts: Facts): Claim[] {
  const open = withoutNonClaims(text, [...grounds.names, ...facts.labels], grounds.code);
  return findNumbers(open)
    .map((number): Claim => {
      const end = number.offset + number.text.length;
      return {
        ...number,
        text: text.slice(number.offset, end),
        before: text.slice(text.lastIndexOf('\n', number.offset) + 1, number.offset),
        after: text.slice(end).split('\n', 1)[0]!,
      };
    })
    .filter((claim) => !isYear(claim, grounds, facts) && !isFigureOfSpeech(claim));
}

/** 2024 may be a year or a total. It takes a word of time, or data from that year, to make it a year. */
function isYear({ text, before, after }: Claim, grounds: Grounds, facts: Facts): boolean {
  if (!IS_YEAR.test(text) || CURRENCY_BEFORE.test(before) || UNIT_AFTER.test(after)) return false;
  if (BEFORE_A_YEAR.test(before) || facts.years.includes(Number(text))) return true;
  return grounds.years.includes(Number(text)) && !BEFORE_A_QUANTITY.test(before);
}

/** Small numbers in words are mostly talk ("one of", "the two tables", 十分, 一般), unless stated as a count. */
function isFigureOfSpeech({ inWords, value, multiplier, text, before, after }: Claim): boolean {
  if (!inWords || multiplier !== 1) return false;
  if (value.gt(10) || !value.isInteger()) return false;
  if (value.eq(1) || /\b(?:here|below) are $/i.test(before)) return true;
  return !BEFORE_A_QUANTITY.test(before) || (/\p{Script=Han}/u.test(text) && !UNIT_AFTER.test(after));
}
