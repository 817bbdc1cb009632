export type Cell = string | number | boolean | null;

/** Where the values in a result's column come from. */
export interface Origin {
  /** False when the column was not computed from the user's tables at all. */
  fromData: boolean;
  /** Constants in the code that can reach this column, as in `coalesce(sum(x), 500)`. They prove nothing. */
  typed: (string | number)[];
  /** What a 1 in the column stands for: 0.01 after multiplying by 100, and 10,000 for 万元. */
  scale: number;
  /** As the file states it, for as long as the values are still in it. */
  unit?: string;
  /** Set when values in these two units were added up or put in one column. Such a column proves nothing. */
  mixedUnits?: [string, string];
  isCount: boolean;
  /** The texts that its rows were picked by, as in `WHERE 区域 = '华东'`. */
  filters?: string[];
}

/** A computed result, as far as the writer of the text has seen it. */
export interface Evidence {
  id: string;
  columns: string[];
  rows: Cell[][];
  rowCount: number;
  origins: Origin[];
  rowCountFromData: boolean;
  /** The values of each text column that the code names, so that a label is known even if no result shows it. */
  domains?: string[][];
  /** The counts in its warnings, which a text may pass on. */
  noted?: number[];
}

export interface Grounds {
  results: Evidence[];
  question: string;
  /** Of files, sheets, tables and columns. The digits in "Plan 2025" or "Store 12" are no claim. */
  names: string[];
  /** The years that the data covers. */
  years: number[];
  /** The code that was run, which a text may quote. */
  code: string[];
}
