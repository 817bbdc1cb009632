import type { Period } from '../../tools.contract.js';

/** A day, month, quarter or year, counted from a fixed start. With no year, `index` counts within one. */
export interface Point {
  grain: Period;
  index: number;
  hasYear: boolean;
}

/** From the period that an analysis was saved for to the one that it runs for. */
export interface Move {
  from: Point;
  to: Point;
}

export const IN_A_YEAR = { day: 365, month: 12, quarter: 4, year: 1 };
const DAY_MS = 86_400_000;

export const modulo = (value: number, size: number): number => ((value % size) + size) % size;

export function pointOf(grain: Period, year: number | undefined, number = 1, day = 1): Point {
  const index =
    grain === 'day' ? Date.UTC(year!, number - 1, day) / DAY_MS : (year ?? 0) * IN_A_YEAR[grain] + number - 1;
  return { grain, index, hasYear: year !== undefined };
}

/** The first day of a period. */
export function fieldsOf({ grain, index }: Point): {
  year: number;
  quarter: number;
  month: number;
  day: number;
} {
  const date = new Date(index * DAY_MS);
  const months =
    grain === 'day' ? date.getUTCFullYear() * 12 + date.getUTCMonth() : (index * 12) / IN_A_YEAR[grain];
  const month = modulo(months, 12) + 1;
  const day = grain === 'day' ? date.getUTCDate() : 1;
  return { year: Math.floor(months / 12), quarter: Math.ceil(month / 3), month, day };
}

/** The period of `grain` in which a point begins. */
export function inGrain(point: Point, grain: Period): Point {
  const { year, quarter, month, day } = fieldsOf(point);
  const number = { day: month, month, quarter, year: 1 }[grain];
  return pointOf(grain, point.hasYear ? year : undefined, number, day);
}

export function plus(point: Point, steps: number): Point {
  const index = point.index + steps;
  return { ...point, index: point.hasYear ? index : modulo(index, IN_A_YEAR[point.grain]) };
}

export function startsA(grain: Period, day: Point): boolean {
  return inGrain(day, grain).index !== inGrain(plus(day, -1), grain).index;
}

/** How many periods of `grain` a move crosses. From March to April is one month, one quarter and no year. */
export function stepsOf({ from, to }: Move, grain: Period): number {
  const steps = inGrain(to, grain).index - inGrain(from, grain).index;
  return from.hasYear && to.hasYear ? steps : modulo(steps, IN_A_YEAR[grain]);
}

/** A date moves by whole periods of `step`, and the end of a month stays the end of a month. */
export function moved(point: Point, move: Move, step = point.grain): Point {
  if (point.grain !== 'day' || step === 'day') return plus(point, stepsOf(move, point.grain));
  const month = plus(inGrain(point, 'month'), (stepsOf(move, step) * 12) / IN_A_YEAR[step]);
  const last = plus(inGrain(plus(month, 1), 'day'), -1);
  const same = plus(inGrain(month, 'day'), fieldsOf(point).day - 1);
  return startsA('month', plus(point, 1)) || same.index > last.index ? last : same;
}

/** Of periods of one grain. With no years, it is the one before the longest gap: January, after December. */
export function latestOf(points: Point[]): Point | undefined {
  const dated = points.filter(({ hasYear }) => hasYear);
  const sorted = (dated.length > 0 ? dated : points).toSorted((a, b) => b.index - a.index);
  if (dated.length > 0) return sorted[0];
  const gapAfter = ({ index, grain }: Point): number =>
    Math.min(...sorted.map((other) => modulo(other.index - index - 1, IN_A_YEAR[grain])));
  return sorted.toSorted((a, b) => gapAfter(b) - gapAfter(a))[0];
}
