import type { Claim } from './claims.js';

// What a query compares with, and the start of a bucket's name such as '18-35'.
const THRESHOLD = /(?:[<>]=?\s*|\b(?:between|and)\s+|'(?=\d+ ?[-–~] ?\d))(\d+(?:\.\d+)?)/gi;

const BEFORE_A_BOUND =
  /(?:\b(?:over|under|above|below|than|at (?:least|most))|[<>≤≥]=?|[大小高低少多]于|等于|超过|不[足满]|\d ?[-–~～至到])[ *$¥€£]*$/i;
const AFTER_A_BOUND =
  /^(?:\+| ?\p{Script=Han}? ?及?以[上下内]| (?:or|and) (?:more|over|above|older)| ?[-–~～至到] ?\$?\d)/u;

export function thresholdsIn(code: string[]): number[] {
  return code.flatMap((sql) => [...sql.matchAll(THRESHOLD)].map((match) => Number(match[1])));
}

/** Whether the claim only repeats a bound that a query tested for, as "over 5,000" or "30-44" may. */
export function isThreshold({ value, multiplier, before, after }: Claim, thresholds: number[]): boolean {
  if (!BEFORE_A_BOUND.test(before) && !AFTER_A_BOUND.test(after)) return false;
  const bound = value.times(multiplier).toNumber();
  // `age < 45` is also told as "up to 44".
  const neighbours = value.isInteger() && multiplier === 1 ? [bound - 1, bound + 1] : [];
  return [bound, ...neighbours].some((number) => thresholds.includes(number));
}
