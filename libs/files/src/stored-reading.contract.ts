import type { Column, ReadingNote } from '@app/sheets/reading.contract.js';

// These shapes are stored in the database, so a change to them needs a migration.

export interface StoredTable {
  /** `df_<sheet>`, unique within its file whatever the case of its letters. */
  name: string;
  sheet: string;
  range: string;
  rows: number;
  /** The first rows, as text. */
  preview: (string | null)[][];
  /** Named exactly as in the Parquet file. */
  columns: Column[];
  notes: ReadingNote[];
  /** The Parquet file's name within the reading's folder. */
  parquet: string;
}

export interface StoredReading {
  /** Told by the content: `xlsx`, `xls`, `csv`… */
  format: string;
  reader: string;
  mergeCount: number;
  notes: ReadingNote[];
  tables: StoredTable[];
}

export interface ReadJob {
  path: string;
  /** The name that the user knows the file by. */
  name: string;
  /** An existing, empty folder for the Parquet files. */
  outputFolder: string;
}
