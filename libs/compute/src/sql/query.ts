import type { Cell, Origin } from '@app/figures';

/** The rows that one stored table gives to a table that is queried. */
export interface TablePart {
  parquetPath: string;
  /** For each column of the queried table: the stored column that fills it, or one value for all these rows. */
  cells: ({ column: string } | { text: string | null } | { date: string })[];
}

export interface QueryTable {
  name: string;
  parts: TablePart[];
  /** Those that a query sees. `scale` is what a 1 stands for, such as 10,000 in a column of 万元. */
  columns: { name: string; scale: number; unit?: string }[];
}

export interface QueryJob {
  sql: string;
  tables: QueryTable[];
  maxRows: number;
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
  /** The values of the text columns that the query names, where they are few. */
  domains?: string[][];
}
