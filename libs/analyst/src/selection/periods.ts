import { AppError } from '@app/core';
import type { CatalogColumn } from '../catalog-table.js';
import type { Period } from '../tools.contract.js';
import { PERIOD_NAMES } from '../wording.js';

/** A day, month, quarter or year of the calendar. `end` is the first day after it. */
export interface Span {
  period: Period;
  start: string;
  end: string;
}

const WRITTEN = /^(?<year>[12]\d{3})(?:-?Q(?<quarter>[1-4])|-(?<month>\d\d?)(?:-(?<day>\d\d?))?)?$/i;
const MONTHS_IN = { day: 0, month: 1, quarter: 3, year: 12 };

/** Reads `2025`, `2025-Q2`, `2025-03` or `2025-03-15`. */
export function parseSpan(text: string): Span | undefined {
  const { year, quarter, month, day } = WRITTEN.exec(text)?.groups ?? {};
  if (!year) return undefined;
  const period = day ? 'day' : month ? 'month' : quarter ? 'quarter' : 'year';
  const firstMonth = Number(month ?? Number(quarter ?? 1) * 3 - 2) - 1;
  const dateAfter = (months: number, days: number): Date =>
    new Date(Date.UTC(Number(year), firstMonth + months, Number(day ?? 1) + days));

  const [start, end] = [dateAfter(0, 0), dateAfter(MONTHS_IN[period], day ? 1 : 0)];
  if (start.getUTCMonth() !== firstMonth) return undefined;
  return { period, start: start.toISOString().slice(0, 10), end: end.toISOString().slice(0, 10) };
}

/** The period that a date lies in, as text that sorts by time and that `parseSpan` reads. */
export function periodSql(date: string, period: Period): string {
  if (period === 'quarter') return `year(${date}) || '-Q' || quarter(${date})`;
  return `strftime(${date}, '${{ day: '%Y-%m-%d', month: '%Y-%m', year: '%Y' }[period]}')`;
}

export const FINEST_FIRST: Period[] = ['day', 'month', 'quarter', 'year'];

export function isFiner(period: Period, than: Period): boolean {
  return FINEST_FIRST.indexOf(period) < FINEST_FIRST.indexOf(than);
}

/** A quarter's figure is dated on its first day. Cut by month, it would all pass for the first month's. */
export function checkGrain({ name, grain }: CatalogColumn, period: Period): void {
  if (!grain || !isFiner(period, grain)) return;
  throw new AppError('bad_input', 'PERIOD_TOO_FINE', {
    en: `${name} holds whole ${grain}s, which cannot be divided by ${period}.`,
    zh: `${name} 只精确到${PERIOD_NAMES[grain].zh}，无法按${PERIOD_NAMES[period].zh}拆分。`,
  });
}
