import { sqlName } from '@app/core';
import type { CatalogColumn, CatalogTable } from '../../catalog.js';
import { isDate, wordsOf } from '../../column-roles.js';
import type { Condition } from '../../selection/filters.js';
import { checkGrain, parseSpan, type Span } from '../../selection/periods.js';
import type { Period } from '../../tools.contract.js';
import { grainOf, lacksYear, periodInCell, yearColumnOf } from '../calendar.js';
import { type Group, Refusal, type Setting } from '../plan.js';
import type { FilterPhrase } from '../reading/filter-phrases.js';
import { is, type Token } from '../reading/tokens.js';
import type { WrittenPeriod } from '../reading/written-periods.js';
import { reasons } from '../reasons.js';
import type { Chooser } from './chooser.js';
import type { Restriction } from './restriction.js';
import { withYears } from './years.js';

// Months that name no year are compared as those of a leap year.
const ANY_YEAR = 2000;
// Those who were hired in 2023 are not the staff of 2023.
const LIFE_EVENT =
  /入职|离职|转正|出生|生日|成立|\b(hired?|birth|birthday|dob|join(ed|ing)?|termination|founded)\b/;
const WHICH_DATES = { en: 'Which column of dates is meant?', zh: '要按哪一列的日期计算？' };

/** A table's dates, or else its columns such as Year and 月份. */
export class Timeline {
  private dates: CatalogColumn | undefined;

  constructor(
    private readonly table: CatalogTable,
    private readonly setting: Setting,
    private readonly chooser: Chooser,
    private readonly words: Token[],
  ) {}

  /** The column that tells periods of this length apart. With no length, the finest that there is. */
  async column(grain?: Period): Promise<CatalogColumn> {
    const { columns } = this.table;
    const named = this.words.flatMap((token) => token.columns ?? []);
    const dates =
      this.words.find((token) => is(token, 'dated'))?.columns ??
      columns.filter((one) => isDate(one) && (named.includes(one) || !LIFE_EVENT.test(wordsOf(one.name))));
    if (dates.length > 0) {
      const years = columns.filter((column) => grain === 'year' && grainOf(column) === 'year');
      this.dates ??= await this.chooser.column(WHICH_DATES, dates);
      // A fiscal year, or a year of birth, is not the year of the dates.
      return years[0] && (await this.differ(years[0], this.dates))
        ? this.chooser.column(WHICH_DATES, [this.dates, ...years])
        : this.dates;
    }
    const fitting = grain
      ? { day: ['day'], month: ['month'], quarter: ['quarter', 'month'], year: ['year', 'quarter', 'month'] }[
          grain
        ]
      : ['month', 'quarter', 'year'];
    const found = fitting
      .map((one) => columns.filter((column) => grainOf(column) === one))
      .find(({ length }) => length);
    const other = columns.find(isDate);
    if (!found) throw new Refusal(other ? reasons.otherDates(other) : reasons.noDates());
    return this.chooser.column(WHICH_DATES, found);
  }

  async group(period: Period): Promise<Group> {
    const column = await this.column(period);
    if (grainOf(column) === period) return { column };
    checkGrain(column, period);
    if (!isDate(column)) throw new Refusal(reasons.noDates());
    return { column, period };
  }

  async restrictions(phrases: FilterPhrase[]): Promise<Restriction[]> {
    const restrictions: Restriction[] = [];
    for (const phrase of withYears(phrases)) {
      const { column, periods } = await this.locate(phrase);
      const conditions = isDate(column)
        ? dateConditions(phrase.op, column, periods)
        : await this.cellConditions(phrase, column, periods);
      const isList = phrase.op === '=' && periods.length > 1;
      const apart = isDate(column) ? { column, period: periods[0]!.grain } : { column };
      restrictions.push({ phrase, conditions, apart: isList ? apart : undefined });
    }
    return restrictions;
  }

  /** The column that a phrase is about, and its periods with their year. */
  async locate(phrase: FilterPhrase): Promise<{ column: CatalogColumn; periods: WrittenPeriod[] }> {
    const periods = phrase.operands.map(({ period }) => period!);
    const column = phrase.column
      ? await this.chooser.columnOf(phrase.column)
      : await this.column(periods[0]!.grain);
    if (isDate(column)) this.dates ??= column;
    const year = periods[0]!.year ? undefined : await this.yearOf(phrase, column);
    return { column, periods: periods.map((period) => ({ ...period, year: period.year ?? year })) };
  }

  /** "Q2" is asked about when the data has several years. Undefined when it says no year at all. */
  private async yearOf({ operands }: FilterPhrase, column: CatalogColumn): Promise<number | undefined> {
    const source = lacksYear(column) ? yearColumnOf(this.table) : column;
    if (!source) return undefined;
    const cells = await this.cells(isDate(source) ? `year(${sqlName(source.name)})` : sqlName(source.name));
    const years = new Set(
      cells.map((cell) => (isDate(source) ? Number(cell) : periodInCell(cell, source)?.year)),
    );
    const { text } = operands[0]!;
    return this.chooser.choose(
      'year',
      {
        en: `The data has more than one year. Which year’s “${text}” do you mean?`,
        zh: `数据包含多个年份，“${text}”指的是哪一年？`,
      },
      [...years].flatMap((item) => (item ? { item, value: String(item) } : [])),
    );
  }

  /** Picks the cells, such as 3月 or 2024, that lie within the question's periods. */
  private async cellConditions(
    phrase: FilterPhrase,
    column: CatalogColumn,
    periods: WrittenPeriod[],
  ): Promise<Condition[]> {
    const { op } = phrase;
    const [year, otherYear] = new Set(periods.map((period) => period.year));
    const years = lacksYear(column) && year ? yearColumnOf(this.table) : undefined;
    const needsYears = lacksYear(column) && year !== undefined;
    if (needsYears && (!years || otherYear || !['=', 'between'].includes(op)) && years?.distinct !== 1)
      throw new Refusal(reasons.noYears(column));
    if (needsYears && otherYear) throw new Refusal(reasons.noYears(column));
    if (column.type === 'number' && grainOf(column) === 'year' && periods[0]!.grain === 'year')
      return dateConditions(op, column, periods);

    const wanted = spansFor(op, periods);
    const values = (await this.cells(sqlName(column.name))).filter((cell) => {
      const period = periodInCell(cell, column);
      if (!period) throw new Refusal(reasons.noDates());
      const [{ start, end }] = spansFor('between', [{ ...period, year: period.year ?? year }]) as [Stretch];
      const isInside = wanted.some((span) => span.start <= start && end <= span.end);
      if (!isInside && wanted.some((span) => span.start < end && start < span.end))
        throw new Refusal(reasons.noDates());
      return isInside;
    });
    if (values.length === 0) throw new Refusal(reasons.notInData(phrase.operands[0]!.text, column));
    const own: Condition = { column, op: op === '!=' ? op : '=', values };
    if (!years) return [own];
    const ofYear = { ...phrase, op: '=' as const };
    return [...(await this.cellConditions(ofYear, years, [{ grain: 'year', year, parts: [''] }])), own];
  }

  private async cells(sql: string): Promise<string[]> {
    const from = `FROM ${sqlName(this.table.name)} WHERE ${sql} IS NOT NULL`;
    return (await this.setting.lookUp(`SELECT DISTINCT ${sql} ${from} ORDER BY 1`)).map(([cell]) =>
      String(cell),
    );
  }

  private async differ(years: CatalogColumn, dates: CatalogColumn): Promise<boolean> {
    const same = `left(${sqlName(years.name)}::VARCHAR, 4) IS NOT DISTINCT FROM year(${sqlName(dates.name)})::VARCHAR`;
    return (await this.cells(`(${same})`)).includes('false');
  }
}

type Stretch = Pick<Span, 'start' | 'end'>;

function namesOf(periods: WrittenPeriod[]): string[] {
  const names = periods.flatMap(({ year = ANY_YEAR, parts }) => parts.map((part) => year + part));
  if (!names.every(parseSpan)) throw new Refusal(reasons.noSuchDay());
  return names;
}

function dateConditions(
  op: FilterPhrase['op'],
  column: CatalogColumn,
  periods: WrittenPeriod[],
): Condition[] {
  const names = namesOf(periods);
  const [first, last] = [names.slice(0, 1), names.slice(-1)];
  if (op === '=' || op === '!=') return [{ column, op, values: [...new Set(names)] }];
  if (op !== 'between') return [{ column, op, values: op === '>=' || op === '<' ? first : last }];
  if (parseSpan(first[0]!)!.start >= parseSpan(last[0]!)!.end) throw new Refusal(reasons.backwards());
  return [
    { column, op: '>=', values: first },
    { column, op: '<=', values: last },
  ];
}

export function spansFor(op: FilterPhrase['op'], periods: WrittenPeriod[]): Stretch[] {
  const spans = namesOf(periods).map((name) => parseSpan(name)!);
  if (op === '=' || op === '!=') return periods.flatMap((period) => spansFor('between', [period]));
  const [{ start }, { end }] = [spans[0]!, spans.at(-1)!];
  const open: Partial<Record<typeof op, Stretch>> = {
    '>': { start: end, end: '9999' },
    '>=': { start, end: '9999' },
    '<': { start: '', end: start },
    '<=': { start: '', end },
  };
  return [open[op] ?? { start, end }];
}
