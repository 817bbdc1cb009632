import { groupBy } from '@app/core';
import type { ReadingNote } from '@app/sheets/reading.contract.js';
import type { CatalogColumn, CatalogTable } from '../catalog-table.js';
import type { Period } from '../tools.contract.js';
import { nameGiver } from './collections.js';
import { columnsLeftOut, emptyPeriods, partialMeasures, unclearHeaders, unlikeColumns } from './notes.js';
import { isChinese, isEmpty, kindOf, type Series } from './series.js';
import { isYearHeader, periodOfTable, statedYear } from './table-time.js';
import { type findPeriod, lastDayOf, orderOf, turnOfYear, type WrittenPeriod } from './written-period.js';

const GRAINS: Period[] = ['month', 'quarter', 'day', 'year'];
const IDENTIFIER = /[编序工单账]号|[编代]码|^(?:no\.?|#)$|(?:^|[ _])(?:id|code|sku)$/i;
const TOTAL = /[合小总]计|\btotal\b/i;

interface Header {
  column: CatalogColumn;
  period: WrittenPeriod;
  measure: string;
}

/** The periods in a table's headers. With no slices, its notes say why they cannot be stacked. */
export function acrossColumns(table: CatalogTable, read: typeof findPeriod): Series | undefined {
  const { timed, others } = readHeaders(table, read);
  const headers = GRAINS.map((grain) => timed.filter(({ period }) => period.grain === grain)).find(
    (alike) => periodCount(alike) > 1,
  );
  if (!headers || onlyLookLikePeriods(headers, others)) return undefined;

  const subject = periodOfTable(table)?.rest ?? table.sheet;
  const series: Series = { table, isWide: true, subject, slices: [], notes: [] };
  if (areAmbiguous(headers, table)) return { ...series, notes: [unclearHeaders(table)] };

  const { measures, notes } = measuresOf(headers, table);
  const used = measures.flat();
  if (!used.some(({ column }) => column.type === 'number')) return { ...series, notes };

  const labels = others.filter(isLabel);
  const freeName = nameGiver();
  for (const { name } of labels) freeName(name);
  const names = new Map(measures.map(([first]) => [first!.measure, freeName(first!.measure)]));
  const kept = new Set([...labels, ...used.map(({ column }) => column)]);
  const periods = [...groupBy(used, ({ period }) => orderOf(period)).values()];
  const isFilled = (cells: Header[]): boolean => cells.some(({ column }) => !isEmpty(column));
  const stated = headers[0]!.period.year ? undefined : statedYear(table);
  const turn = headers[0]!.period.year ? -1 : turnOfYear(periods.map(([first]) => first!.period));

  const slices = periods.flatMap((cells, at) => {
    const columns = new Map([
      ...labels.map((column) => [column.name, column] as const),
      ...cells.map(({ measure, column }) => [names.get(measure)!, column] as const),
    ]);
    const { period } = cells[0]!;
    if (!isFilled(cells)) return [];
    return turn >= 0
      ? { table, columns, period: { ...period, isNextYear: at >= turn } }
      : { table, columns, period: { ...period, year: period.year ?? stated?.year }, yearFrom: stated?.place };
  });
  notes.push(
    ...columnsLeftOut(table.columns.filter((column) => !kept.has(column))),
    ...emptyPeriods(periods.filter((cells) => !isFilled(cells)).map(([first]) => first!.column)),
    ...partialMeasures(
      measures.filter(({ length }) => length < periods.length).map(([first]) => first!.measure),
    ),
  );
  return { ...series, slices, notes };
}

function readHeaders(
  table: CatalogTable,
  read: typeof findPeriod,
): { timed: Header[]; others: CatalogColumn[] } {
  const unnamed = isChinese(table) ? '数值' : 'Value';
  const timed: Header[] = [];
  const others: CatalogColumn[] = [];
  for (const column of table.columns) {
    const mention = read(column.name);
    if (!mention) others.push(column);
    if (typeof mention !== 'object') continue;
    const measure = mention.rest.replace(`(${column.unit})`, '').replace(/[ /]+$/, '') || unnamed;
    timed.push({ column, period: mention.period, measure });
  }
  return { timed: withDatedMonths(timed), others };
}

/** A header that shows as Jan-25 is stored as a date: the first day of its month, or the last. */
function withDatedMonths(headers: Header[]): Header[] {
  const days = headers.filter(({ period }) => period.grain === 'day').map(({ period }) => period);
  const months = new Set(days.map(({ year, month }) => year! * 12 + month));
  const areMonths =
    (days.every(({ day }) => day === 1) || days.every((period) => period.day === lastDayOf(period))) &&
    [...months].some((month) => months.has(month + 1));
  if (!areMonths) return headers;
  return headers.map((header) =>
    header.period.grain === 'day'
      ? { ...header, period: { ...header.period, grain: 'month', day: 1 } }
      : header,
  );
}

function onlyLookLikePeriods(headers: Header[], others: CatalogColumn[]): boolean {
  const periods = headers.map(({ period }) => period);
  const isSurvey = periods[0]!.grain === 'quarter' && others.some(({ name }) => /^q[5-9](?!\d)/i.test(name));
  // Beside "Item 2100", "Item 2000" is no year.
  const shapeOf = ({ name }: CatalogColumn): string => name.replace(/\d+/g, '0');
  const areNumbered =
    periods[0]!.grain === 'year' && others.some((column) => shapeOf(column) === shapeOf(headers[0]!.column));
  const areFiscalYears = periods.every(({ year = 0, month }) => month === (year + 1) % 100);
  // Jan-20 and Jan-21 are more likely two days than two Januaries.
  const years = new Set(periods.map(({ year }) => year));
  const areDays =
    /[a-z]-\d\d(?!\d)/i.test(headers[0]!.column.name) && (years.size - 1) * 6 >= periodCount(headers);
  return isSurvey || areNumbered || (periods[0]!.grain === 'month' && (areFiscalYears || areDays));
}

/** A period comes twice, as when the reader had to name a column 1月_2, or only some have a year. */
function areAmbiguous(headers: Header[], { notes }: CatalogTable): boolean {
  const renamed = new Set(notes.find(({ kind }) => kind === 'renamed_columns')?.columns);
  return (
    headers.some(({ column }) => renamed.has(column.name)) ||
    new Set(headers.map(({ period }) => period.year === undefined)).size > 1 ||
    new Set(headers.map(({ period, measure }) => `${orderOf(period)} ${measure}`)).size < headers.length
  );
}

/** The headers of each measure that runs over several periods in one type and unit. */
function measuresOf(headers: Header[], table: CatalogTable): { measures: Header[][]; notes: ReadingNote[] } {
  const measures: Header[][] = [];
  const notes: ReadingNote[] = [];
  for (const group of groupBy(headers, ({ measure }) => measure).values()) {
    const filled = group.map(({ column }) => column).filter((column) => !isEmpty(column));
    const odd = filled.find((column) => kindOf(column) !== kindOf(filled[0]!));
    if (odd) notes.push(unlikeColumns(table, filled[0]!, odd));
    else if (group.length > 1 && filled.length > 0) measures.push(group);
  }
  return { measures, notes };
}

/** Any other number, repeated for each period, would add up to a multiple of itself. */
function isLabel({ name, type }: CatalogColumn): boolean {
  return !TOTAL.test(name) && (type !== 'number' || IDENTIFIER.test(name) || isYearHeader(name));
}

function periodCount(headers: Header[]): number {
  return new Set(headers.map(({ period }) => orderOf(period))).size;
}
