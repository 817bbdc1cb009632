import { sqlName } from '@app/core';
import { type Condition, describeConditions, whereSql } from '../../selection/filters.js';
import { FINEST_FIRST, isFiner, parseSpan, type Span } from '../../selection/periods.js';
import type { Period, StatisticsInput } from '../../tools.contract.js';
import { PERIOD_NAMES } from '../../wording.js';
import { unsuitable } from './reply.js';
import { checkPeriod, type Timeline } from './timeline.js';
import { formOf, plainPeriod } from './written-periods.js';

const DAY_MS = 86_400_000;
const LONGEST_DAILY_TREND = 45;

const FIRST_DAYS: Record<Period, RegExp> = {
  day: /./,
  month: /-01$/,
  quarter: /-(01|04|07|10)-01$/,
  year: /-01-01$/,
};

/** The periods to report. */
export class Calendar {
  readonly period: Period;
  /** The filters on the timeline's columns, as tests of a period's first day, or of its month's or quarter's number. */
  readonly picks: Condition[];

  constructor(
    { kind, period }: StatisticsInput,
    private readonly timeline: Timeline,
    filters: Condition[],
  ) {
    this.picks = filters.map(({ column, op, values }) => ({
      column: { ...column, type: formOf(column)?.hasYear === false ? 'number' : 'date' },
      op,
      values: values.map((value) => plainPeriod(String(value))),
    }));
    this.period = period ?? this.likelyPeriod(kind);
    checkPeriod(this.period, timeline);
    if (kind === 'year_on_year') checkPeriod('year', timeline);
    if (!this.picksWhole(this.period)) {
      throw unsuitable({
        en: `The filter ${describeConditions(filters, 'en')} cuts through a ${this.period}. Choose a shorter period, or filter by whole ones.`,
        zh: `筛选条件 ${describeConditions(filters, 'zh')} 不是完整的${PERIOD_NAMES[this.period].zh}。请改用更短的期间，或按完整期间筛选。`,
      });
    }
  }

  /** Starts with a line break. Keeps the picked rows of the relation `calendar`, whose periods begin on `start`. */
  get pickSql(): string {
    if (this.picks.length === 0) return '';
    const { grain } = this.timeline;
    const columns = this.picks.map(
      ({ column }) => `${column.type === 'number' ? `${grain}(start)` : 'start'} AS ${sqlName(column.name)}`,
    );
    const source = `(SELECT start AS __start, ${[...new Set(columns)].join(', ')} FROM calendar)`;
    return `\nWHERE calendar.start IN (SELECT __start FROM ${source}${whereSql(this.picks)})`;
  }

  private likelyPeriod(kind: StatisticsInput['kind']): Period {
    const { grain } = this.timeline;
    const named = this.picks.filter(({ op }) => op === '=').flatMap(spansOf);
    const usual = usualPeriod(this.timeline, kind);
    const asked = named[0]?.period ?? usual;
    // The trend of one month is told by its days, and "month on month in 2025" by its months.
    const isOneMonth = named.length === 1 && asked === 'month' && usual === 'month';
    let wanted = asked;
    if (kind === 'trend') wanted = isOneMonth ? 'day' : usual;
    if (kind === 'period_on_period' && asked === 'year') wanted = usual;
    const fitting = FINEST_FIRST.filter((period) => !isFiner(wanted, period) && !isFiner(period, grain));
    return fitting.findLast((period) => this.picksWhole(period)) ?? grain;
  }

  private picksWhole(period: Period): boolean {
    return this.picks.every((test) => {
      if (test.column.type === 'number') return !isFiner(this.timeline.grain, period);
      const bounds = spansOf(test).flatMap(({ start, end }) => {
        if (test.op === '>=' || test.op === '<') return [start];
        return test.op === '<=' || test.op === '>' ? [end] : [start, end];
      });
      return bounds.every((day) => FIRST_DAYS[period].test(day));
    });
  }
}

function spansOf({ values }: Condition): Span[] {
  return values.flatMap((value) => parseSpan(String(value)) ?? []);
}

/** Months, unless the dates are a year or a quarter apart, or a trend would have too few of them. */
export function usualPeriod({ column, grain }: Timeline, kind: StatisticsInput['kind']): Period {
  if (grain !== 'day') return grain;
  const ends = [column.min, column.max].map((end) => (end ?? '').slice(0, 10));
  const days = (Date.parse(ends[1]!) - Date.parse(ends[0]!)) / DAY_MS;
  const apart = days / (column.distinct - 1);
  const endOn = (days: RegExp): boolean => ends.every((end) => days.test(end));

  if (apart > 360 && endOn(/-(01-01|12-31)$/)) return 'year';
  if (apart > 88 && endOn(/-((01|04|07|10)-01|(03|12)-31|(06|09)-30)$/)) return 'quarter';
  return kind === 'trend' && days <= LONGEST_DAILY_TREND && apart < 28 ? 'day' : 'month';
}
