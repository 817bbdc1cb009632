import type { CatalogColumn, CatalogTable } from '../catalog.js';
import { isDate, wordsOf } from '../column-roles.js';
import type { Period } from '../tools.contract.js';
import { readPeriod, type WrittenPeriod } from './reading/written-periods.js';

const NAMES: [Period, RegExp, suffix: string][] = [
  ['year', /^(year|yr|年|年份|年度)$/, '年'],
  ['quarter', /^(quarter|qtr|季|季度)$/, '季度'],
  ['month', /^(month|月|月份|月度)$/, '月'],
];

/** The period that a cell of a column such as Year or 月份 stands for. */
export function periodInCell(cell: string, { name }: CatalogColumn): WrittenPeriod | undefined {
  const suffix = /^\d+$/.test(cell) ? NAMES.find(([, named]) => named.test(wordsOf(name)))?.[2] : '';
  // A long table writes "01 Jan", which sorts by time.
  const text = cell.replace(/^\d\d (?=[a-z]{3}$)/i, '');
  return suffix === undefined ? undefined : readPeriod(text + suffix, 0);
}

/** For a column of numbers or text that names periods, which kind of period. */
export function grainOf(column: CatalogColumn): Period | undefined {
  if (column.type !== 'number' && column.type !== 'text') return undefined;
  const cells = [column.min, column.max, ...(column.samples ?? [])];
  const [grain, other] = new Set(cells.map((cell) => periodInCell(cell ?? '', column)?.grain ?? null));
  return other === undefined ? (grain ?? undefined) : undefined;
}

export function isCalendar(column: CatalogColumn): boolean {
  return isDate(column) || grainOf(column) !== undefined;
}

export function yearColumnOf({ columns }: CatalogTable): CatalogColumn | undefined {
  return columns.find((column) => grainOf(column) === 'year');
}

/** Whether its cells are months or quarters that do not say their year. */
export function lacksYear(column: CatalogColumn): boolean {
  return grainOf(column) !== undefined && periodInCell(column.min!, column)?.year === undefined;
}
