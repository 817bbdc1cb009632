import type { Cell, Origin } from '@app/figures';

export const MAX_RESULT_ROWS = 1000;

export interface QueryTable {
  name: string;
  parquetPath: string;
  /** Those that a query sees. `scale` is what a 1 stands for, such as 10,000 in a column of 万元. */
  columns: { name: string; scale: number; unit?: string }[];
}

export interface QueryJob {
  sql: string;
  tables: QueryTable[];
  memoryMb: number;
}

export interface QueryResult {
  columns: string[];
  /** The first rows. */
  rows: Cell[][];
  rowCount: number;
  /** One for each column. */
  origins: Origin[];
  /** False when the query itself fixed the number of rows, as with LIMIT or VALUES. */
  rowCountFromData: boolean;
}
