import { DAY_MS } from './kind.js';

/** The day on which each month starts, counted from 1970, by `year * 12 + month`. Zero until it is needed. */
const MONTH_STARTS = new Int32Array(10_001 * 12);

/** Days since 1970, or NaN if there is no such date. The year has at most four digits, and January is 1. */
export function dayNumber(year: number, month: number, day: number): number {
  if (!(year >= 1 && month >= 1 && month <= 12 && day >= 1)) return NaN;
  const months = (year * 12 + month - 1) | 0;
  const days = monthStart(months) + day - 1;
  return days < monthStart(months + 1) ? days : NaN;
}

function monthStart(months: number): number {
  return (MONTH_STARTS[months] ||= new Date(0).setUTCFullYear(0, months) / DAY_MS);
}
