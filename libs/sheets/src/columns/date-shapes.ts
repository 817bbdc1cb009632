import { dayNumber } from '../grid/calendar.js';
import { type DateOrder, readMoment, type WrittenMoment } from './date-text.js';

const YEAR_FIRST = /^1111[-/.年]11?[-/.月]11?日?/;
const YEAR_LAST = /^[01]1?[-/.]11?[-/.]1111/;
const CLOCK = /^(?:[ T]11?:11(?<seconds>:11(?:\.(?<fraction>1{1,6}))?)? ?(?<half>[AP]M)?Z?)?$/;

/** How the runs of digits make a moment, for the shapes that exports use. */
export class DateShape {
  private constructor(
    /** What the shape itself reads as. Its zone is that of every text. */
    readonly example: WrittenMoment,
    private readonly runOf: { year: number; month: number; day: number },
    private readonly clock: { hasSeconds: boolean; fractionUnit: number; half: string | undefined },
  ) {}

  static of(shape: string, order: DateOrder): DateShape | undefined {
    const isYearFirst = YEAR_FIRST.test(shape);
    const date = (isYearFirst ? YEAR_FIRST : YEAR_LAST).exec(shape)?.[0];
    const clock = date && CLOCK.exec(shape.slice(date.length))?.groups;
    const example = clock && readMoment(shape, order);
    if (!example) return undefined;

    const [month, day] = isYearFirst ? [1, 2] : order === 'month_first' ? [0, 1] : [1, 0];
    const { seconds, fraction, half } = clock;
    const fractionUnit = fraction ? 10 ** (6 - fraction.length) : 0;
    const runOf = { year: isYearFirst ? 0 : 2, month, day };
    return new DateShape(example, runOf, { hasSeconds: Boolean(seconds), fractionUnit, half });
  }

  /** Since 1970, or NaN for a moment that does not exist. */
  micros(runs: Float64Array): number {
    const { runOf, clock } = this;
    const year = runs[runOf.year]!;
    const day = year < 1000 ? NaN : dayNumber(year, runs[runOf.month]!, runs[runOf.day]!);
    if (!this.example.time) return day * 86_400e6;

    const seconds = clock.hasSeconds ? runs[5]! : 0;
    if (runs[3]! > (clock.half ? 12 : 23) || runs[4]! > 59 || seconds > 59) return NaN;
    const hours = clock.half ? (runs[3]! % 12) + (clock.half === 'PM' ? 12 : 0) : runs[3]!;
    return day * 86_400e6 + ((hours * 3600 + runs[4]! * 60 + seconds) * 1e6 + runs[6]! * clock.fractionUnit);
  }
}
