import type { Cell, Origin } from '@app/figures';

/** The rows that one stored table gives to a table that is queried. */
export interface TablePart {
  parquetPath: string;
  /** For each column of the queried table: the stored column that fills it, or one value for all these rows. */
  cells: ({ column: string } | { text: string | null } | { date: string })[];
}

export type SqlType = 'VARCHAR' | 'BIGINT' | 'DOUBLE' | 'BOOLEAN' | 'DATE' | 'TIMESTAMP';

export interface QueryColumn {
  name: string;
  /** What a 1 stands for, such as 10,000 in a column of 万元. */
  scale: number;
  unit?: string;
  /** All the different values of a text column, where they are known without a query. */
  values?: string[];
}

export interface QueryTable {
  name: string;
  parts: TablePart[];
  /** In place of parts, for rows that are stored nowhere. There is a type for each column. */
  given?: { types: SqlType[]; rows: Cell[][] };
  /** Those that a query sees. */
  columns: QueryColumn[];
}

export interface SqlJob {
  sql: string;
  tables: QueryTable[];
  memoryMb: number;
}

export interface QueryJob extends SqlJob {
  maxRows: number;
  /** Of the rows as JSON. */
  maxLength?: number;
  /** When the process is killed. The probes end well before. */
  timeoutMs?: number;
}

/** Something that a query's filters or joins did, and that its author may not have meant. */
export type Finding =
  | { kind: 'no_value' | 'no_match'; condition: string; near: string[]; range?: [string, string] }
  | { kind: 'dropped' | 'repeated'; table: string; other: string; rows: number; count: number }
  | { kind: 'unchecked' };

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
  findings?: Finding[];
  /** The counts in the findings. */
  noted?: number[];
}

export interface SourcesJob extends SqlJob {
  /** The result's row that holds the figure, or the row count alone. */
  cells: Cell[];
  column: number | 'row_count';
  maxRows: number;
}

export type WhyUnknown =
  'combined' | 'several_tables' | 'repeated' | 'ambiguous' | 'not_repeatable' | 'too_large' | 'not_followed';

export type SourceRows =
  | { table: string; count: number; rows: { part: number; row: number; cells: Cell[] }[] }
  | { unknown: WhyUnknown };

export interface ExportJob {
  content: Pick<SqlJob, 'sql' | 'tables'> | { rows: Cell[][] };
  headers: string[];
  rowCount: number;
  format: 'xlsx' | 'csv';
  sheetName: string;
  path: string;
  memoryMb: number;
}

export type WorkerJob =
  ({ kind: 'query' } & QueryJob) | ({ kind: 'sources' } & SourcesJob) | ({ kind: 'export' } & ExportJob);
