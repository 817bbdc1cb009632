import { type Language, sqlName } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { CatalogColumn, CatalogTable } from '../../catalog.js';
import { isDate } from '../../column-roles.js';
import { checkGrain, FINEST_FIRST, periodSql } from '../../selection/periods.js';
import { findColumn } from '../../selection/select.js';
import type { Period } from '../../tools.contract.js';
import { unsuitable } from './reply.js';
import { formOf, monthSql, namesTime, yearSql } from './written-periods.js';

const OTHER_YEAR = /出生|成立|入职|birth|born|built|found|model/i;
// Months that name no year are placed in this one, which no reply shows.
const ANY_YEAR = 2001;

/** Where a table's rows stand in time. */
export interface Timeline {
  column: Column;
  /** Gives the year when `column` holds only months or quarters. */
  yearColumn?: Column;
  hasYear: boolean;
  /** The shortest period that the column can tell apart. */
  grain: Period;
  /** A row's date, or the first day of its period. */
  daySql: string;
}

/** Amounts can lie around 2000 too, so numbers count only under a name that speaks of time. */
export function isTimeColumn(column: Column): boolean {
  return isDate(column) || (!!formOf(column) && (column.type === 'text' || namesTime(column)));
}

/** The columns that tell the time best: dates, or else the shortest periods. */
export function bestTimeColumns(columns: Column[]): Column[] {
  const candidates = columns.filter(isTimeColumn);
  const rank = (column: Column): number => {
    const form = formOf(column);
    return form ? FINEST_FIRST.indexOf(form.grain) + (form.hasYear ? 0 : 0.5) : 0;
  };
  const best = Math.min(...candidates.map(rank));
  return candidates.filter((column) => rank(column) === best);
}

/** `longTables` are offered when there is no such column. */
export function chooseTimeline(
  wanted: string | undefined,
  columns: CatalogColumn[],
  longTables: CatalogTable[] = [],
): Timeline {
  const candidates = wanted ? [findColumn(wanted, columns)] : bestTimeColumns(columns);
  if (candidates.length === 1) return timelineOf(candidates[0]!, columns);
  if (candidates.length === 0) {
    const others = longTables.map(({ name }) => name).join(', ');
    throw unsuitable({
      en: `This table has no column of dates or periods.${others && ` The same data has one in: ${others}.`}`,
      zh: `这张表没有日期或期间列。${others && `可改用同一数据的长表：${others}。`}`,
    });
  }
  const names = candidates.map(({ name }) => name).join(', ');
  throw unsuitable({
    en: `Several columns hold dates. Name one in "date": ${names}.`,
    zh: `有多个日期列，请用 date 指明其中一个：${names}。`,
  });
}

function timelineOf(column: CatalogColumn, columns: Column[]): Timeline {
  if (isDate(column))
    return { column, hasYear: true, grain: column.grain ?? 'day', daySql: `${sqlName(column.name)}::DATE` };
  const form = formOf(column);
  if (!form) {
    throw unsuitable({
      en: `${column.name} holds neither dates nor periods such as 2025, 2025Q1 or 2025-03.`,
      zh: `${column.name} 既不是日期，也不是 2025、2025Q1 或 2025年3月 这样的期间。`,
    });
  }
  const yearColumn = form.hasYear ? undefined : yearColumnFor(column, columns);
  const dated = form.hasYear ? column : yearColumn;
  const year = dated ? yearSql(dated, formOf(dated)!) : ANY_YEAR;
  const daySql = `make_date(${year}, ${monthSql(column, form)}, 1)`;
  return { column, yearColumn, hasYear: !!dated, grain: form.grain, daySql };
}

/** Refuses where the Januaries of several years might be added up. */
function yearColumnFor({ name }: Column, columns: Column[]): Column | undefined {
  const dated = columns.filter(
    (column) => isTimeColumn(column) && formOf(column)?.hasYear !== false && !OTHER_YEAR.test(column.name),
  );
  const years = dated.filter((column) => formOf(column)?.grain === 'year');
  if (years.length === 1 || dated.length === 0) return years[0];
  const names = dated.map((column) => column.name).join(', ');
  throw unsuitable({
    en: `${name} names no year. Use one of these as "date": ${names}.`,
    zh: `${name} 不含年份，请改用以下列之一作为 date：${names}。`,
  });
}

/** The name of the period that `day` lies in. */
export function labelSql(day: string, period: Period, { hasYear }: Timeline, language: Language): string {
  if (hasYear) return periodSql(day, period);
  if (period === 'quarter') return `'Q' || quarter(${day})`;
  return `strftime(${day}, '${{ en: '%b', zh: '%-m月' }[language]}')`;
}

export function checkPeriod(period: Period, { column, grain, hasYear }: Timeline): void {
  checkGrain({ ...column, grain }, period);
  if (period === 'year' && !hasYear) {
    throw unsuitable({
      en: `${column.name} names no year, so years cannot be told apart. Put the year in its cells, or in the sheet's or file's name for periods across columns.`,
      zh: `${column.name} 不含年份，无法区分不同年度。请在单元格中写明年份；期间横排时，也可写在工作表名或文件名中。`,
    });
  }
}
