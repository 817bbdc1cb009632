import type { ReadingNote } from '@app/sheets/reading.contract.js';
import type { CatalogColumn, CatalogTable } from '../catalog-table.js';
import type { StatedYear } from './table-time.js';
import type { WrittenPeriod } from './written-period.js';

/** What one table holds for one period. */
export interface Slice {
  table: CatalogTable;
  period: WrittenPeriod;
  yearFrom?: StatedYear['place'];
  /** The table's columns, under their names in the long table. */
  columns: Map<string, CatalogColumn>;
}

/** The periods that one table holds: several when they lie across its columns, and one when it is named after it. */
export interface Series {
  table: CatalogTable;
  isWide: boolean;
  /** The sheet's name without its period. Sheets that differ in it, such as 1月预算 and 2月实际, are not stacked. */
  subject: string;
  slices: Slice[];
  notes: ReadingNote[];
}

export function isEmpty({ distinct }: CatalogColumn): boolean {
  return distinct === 0;
}

/** Columns can be stacked when this is the same for all but the empty ones. */
export function kindOf({ type, unit }: CatalogColumn): string {
  return `${type === 'datetime' ? 'date' : type} ${unit ?? ''}`;
}

export function isChinese({ sheet, columns }: CatalogTable): boolean {
  return /\p{Script=Han}/u.test(sheet) || columns.some(({ name }) => /\p{Script=Han}/u.test(name));
}
