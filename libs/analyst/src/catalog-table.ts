import type { TablePart } from '@app/compute';
import type { Column, ReadingNote, TableContent } from '@app/sheets/reading.contract.js';
import type { Period } from './tools.contract.js';

export interface CatalogColumn extends Column {
  /** In a long table's date column: each date is the first day of such a period, and stands for all of it. */
  grain?: Period;
  /** Its cells were written as percentages, and hold fractions. */
  isPercentage?: boolean;
  /** Stacked columns may share values unseen, and `distinct` is then the fewest that there can be. */
  distinctAtLeast?: boolean;
}

export interface CatalogPart extends TablePart {
  fileName: string;
  sheet: string;
}

export interface CatalogTable extends TableContent {
  columns: CatalogColumn[];
  fileName: string;
  sheet: string;
  notes: ReadingNote[];
  /** The stored tables whose rows it has. */
  parts: CatalogPart[];
  /** The sheet's own subtotal and total rows. */
  totals?: CatalogTable;
}

/** Its `fileName` and `sheet` list those of its first sources, for people to read. Its parts have the exact ones. */
export interface LongTable extends CatalogTable {
  /** One of its columns: dates, or text that sorts by time when the year is unknown. */
  period: CatalogColumn;
  /** The tables that it shows in another shape. */
  sources: CatalogTable[];
}
