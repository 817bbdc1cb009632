import { type Language, type Phrase, sqlName } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Result } from '../../analyst.contract.js';
import { formatNumber } from '../../markdown.js';
import { type Condition, whereSql } from '../../selection/filters.js';
import { findColumn, type Rows, selectRows } from '../../selection/select.js';
import type { Period, StatisticsInput } from '../../tools.contract.js';
import { PERIOD_NAMES, quoted } from '../../wording.js';
import type { Workbench } from '../../workbench.js';
import { Calendar } from './calendar.js';
import { extentSql } from './extent.js';
import { chooseMeasure, type Measure } from './measure.js';
import { conditionsText, counted, noRows, scopeText, unsuitable } from './reply.js';
import { ROWS, selectList } from './select-list.js';
import { chooseTimeline, labelSql, type Timeline } from './timeline.js';

export const PERIOD: Phrase = { en: 'Period', zh: '期间' };
export const REMARKS = {
  missing: { en: 'no data', zh: '本期无数据' },
  unfinished: { en: 'unfinished period', zh: '本期不完整' },
  gaps: { en: 'some months have no data', zh: '本期有月份无数据' },
} satisfies Record<string, Phrase>;

/** A measure for every period of the calendar, and for every group of `by`. */
export class Series {
  readonly measure: Measure;
  readonly by: Column | undefined;
  readonly period: Period;
  readonly language: Language;
  private readonly timeline: Timeline;
  private readonly calendar: Calendar;
  private readonly rows: Rows;

  constructor(
    input: StatisticsInput,
    private readonly bench: Workbench,
  ) {
    const { table, conditions } = selectRows(input, bench.catalog);
    this.language = bench.task.language;
    this.timeline = chooseTimeline(input.date, table.columns, bench.catalog.longTablesOf(table));
    this.measure = chooseMeasure(input, table.columns);
    this.by = input.by ? findColumn(input.by, table.columns) : undefined;

    const isTime = (column?: Column): boolean =>
      !!column && (column === this.timeline.column || column === this.timeline.yearColumn);
    if (isTime(this.by)) {
      throw unsuitable({
        en: `${input.by} gives the periods, so it cannot be "by" as well. Use "period" to set their length.`,
        zh: `${input.by} 已用作期间，不能同时作为 by。期间长度请用 period 指定。`,
      });
    }
    const isPick = ({ column, values }: Condition): boolean => isTime(column) && values.length > 0;
    this.rows = { table, conditions: conditions.filter((condition) => !isPick(condition)) };
    this.calendar = new Calendar(input, this.timeline, conditions.filter(isPick));
    this.period = this.calendar.period;
  }

  /** Plain text, such as "Total Sales by month and Region". */
  get title(): Phrase {
    const { measure, by, period } = this;
    return {
      en: `${measure.title.en} by ${period}${by ? ` and ${by.name}` : ''}`,
      zh: `${by ? `各${by.name}的` : ''}${measure.title.zh}（按${PERIOD_NAMES[period].zh}）`,
    };
  }

  labelSql(day: string): string {
    return labelSql(day, this.period, this.timeline, this.language);
  }

  /** The select item for the group, if there are groups. */
  groupItems(sql: string): [string, string][] {
    return this.by ? [[sql, this.by.name]] : [];
  }

  /**
   * Defines `series`, with a row for every period and group, and `picked`, with those to report.
   * `more` names further measures, each over the rows that pass its test.
   */
  withSql(more: Record<string, string> = {}): string {
    const { period, measure, calendar } = this;
    const aggregate = `${measure.aggregate === 'mean' ? 'avg' : measure.aggregate}(amount)`;
    const others = Object.entries(more).map(
      ([name, test]) => `,\n    ${aggregate} FILTER (WHERE ${test}) AS ${name}`,
    );
    const step = `INTERVAL 1 ${period}`;
    const end = `start + ${step} - INTERVAL 1 day`;
    const monthsCovered = `date_diff('month', greatest(start, first_day), least(${end}, last_day)) + 1`;
    return `${this.factsSql()},
totals AS (
  SELECT date_trunc('${period}', day)::DATE AS began, part AS total_part,
    count(DISTINCT date_trunc('month', day)) AS months,
    ${aggregate} AS value${others.join('')}
  FROM facts, extent WHERE amount IS NOT NULL GROUP BY began, total_part),
calendar AS (
  SELECT start, row_number() OVER (ORDER BY start) AS place
  FROM (SELECT unnest(generate_series(date_trunc('${period}', first_date), last_date, ${step}))::DATE AS start FROM extent)),
series AS (
  SELECT start, place, part, ${['value', ...Object.keys(more)].join(', ')},
    start < first_day OR ${end} > last_day AS unfinished,
    months * months_apart < ${monthsCovered} AS has_gaps
  FROM calendar CROSS JOIN extent CROSS JOIN (SELECT DISTINCT part FROM facts) AS parts
  LEFT JOIN totals ON began = start AND total_part IS NOT DISTINCT FROM part),
picked AS (
  SELECT * FROM series WHERE start IN (SELECT start FROM calendar${calendar.pickSql}))`;
  }

  /** Says what was read and what was left out. Refuses when `answer` has nothing to report. */
  async coverage(answer: Result): Promise<(Phrase | false)[]> {
    const { rows, measure, timeline, calendar, language } = this;
    const day = (name: string): string =>
      timeline.hasYear ? `any_value(${name})` : this.labelSql(`any_value(${name})`);
    const list = selectList(
      language,
      ['count(*)', ROWS],
      ['count(*) - count(day)', { en: 'Rows with no date', zh: '无日期的行数' }],
      ['count(*) - count(amount)', { en: 'Empty values', zh: '空值个数' }],
      [day('first_day'), { en: 'Data from', zh: '数据起始' }],
      [day('last_day'), { en: 'Data to', zh: '数据截止' }],
    );
    const result = await this.bench.query(`${this.factsSql()}\nSELECT ${list}\nFROM facts, extent`, {
      title: { en: 'Rows and dates covered', zh: '所用的行与日期范围' }[language],
    });
    const [count, undated, empty, from, to] = result.rows[0] as [number, number, number, string, string];
    if (count === undated || count === empty) throw noRows(rows.conditions, result);

    const extent = { en: `The data runs from ${from} to ${to}.`, zh: `数据范围为 ${from} 至 ${to}。` };
    if (answer.row_count === 0) {
      throw noRows([...rows.conditions, ...calendar.picks], { ...answer, warnings: [extent[language]] });
    }
    const date = quoted(timeline.column.name);
    const scope = scopeText(rows, count);
    const picks = conditionsText(calendar.picks);
    return [
      {
        en: `Computed by calendar ${this.period} of ${date}, over ${scope.en}${picks.en && `, and reported for ${picks.en}`}.`,
        zh: `按${date}以自然${PERIOD_NAMES[this.period].zh}统计，基于${scope.zh}${picks.zh && `，只列出 ${picks.zh}`}。`,
      },
      extent,
      !timeline.hasYear && {
        en: `${date} names no year, so it is read as one calendar year.`,
        zh: `${date}不含年份，按同一自然年处理。`,
      },
      undated > 0 && {
        en: `Left out: ${counted(undated, 'row')} with no readable date.`,
        zh: `有 ${formatNumber(undated)} 行的日期为空或无法识别，未参与计算。`,
      },
      measure.emptyNote(empty),
    ];
  }

  /** The extent is that of the whole table: a region that sold nothing in the last week has no unfinished month. */
  private factsSql(): string {
    const { rows, measure, timeline, by } = this;
    const table = sqlName(rows.table.name);
    return `WITH facts AS (
  SELECT ${timeline.daySql} AS day, ${by ? sqlName(by.name) : 'NULL'} AS part, ${measure.cellSql} AS amount
  FROM ${table}${whereSql(rows.conditions)}),
${extentSql(table, timeline, measure.cellSql)}`;
  }
}
