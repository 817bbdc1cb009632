import type { Corrections, RawGrid, ReadingNote, Table, TableContent } from '@app/sheets/reading.contract.js';

// These shapes are stored, so a change to them needs a migration.

/** Each Parquet file has the table's columns, and after them this one: the row's number in its sheet. */
export const SOURCE_ROW = '__row';

export interface StoredContent extends TableContent {
  /** The Parquet file's name within the reading's folder. */
  parquet: string;
}

export interface StoredTable
  extends StoredContent, Pick<Table, 'sheet' | 'range' | 'header_rows' | 'non_data_rows'> {
  notes: ReadingNote[];
  totals?: StoredContent & { sheet_rows: number[] };
}

export interface StoredReading {
  /** Told by the content: `xlsx`, `xls`, `csv`… */
  format: string;
  reader: string;
  encoding?: string;
  mergeCount: number;
  notes: ReadingNote[];
  tables: StoredTable[];
}

export interface ReadJob {
  path: string;
  /** The name that the user knows the file by. */
  name: string;
  corrections: Corrections;
  /** An existing, empty folder for the Parquet files. */
  outputFolder: string;
}

export interface ReadResult {
  reading: StoredReading;
  grids: RawGrid[];
}
