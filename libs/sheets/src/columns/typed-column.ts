import type { TextPool } from '../grid/text-pool.js';
import type { ColumnCorrection } from '../reading.contract.js';
import type { Misfits } from './column-cells.js';
import type { DecimalMark } from './number-text.js';
import type { Remark } from './remarks.js';

/** What is known of a column before its cells are read. */
export interface ColumnContext extends ColumnCorrection {
  name: string;
  unit?: string;
  decimalMark: DecimalMark;
}

/** A column's values. An empty cell is NaN among numbers, null among bigints and -1 among ids. */
export type Values =
  | { form: 'text'; ids: Int32Array; texts: TextPool }
  /** Exact: whole numbers of 10^-scale, so 12.50 is 1250. */
  | { form: 'decimal'; numbers: Float64Array; scale: number }
  /** The same, for more digits than a float holds. */
  | { form: 'wide'; bigints: (bigint | null)[]; scale: number }
  /** A date counts days since 1970, a datetime microseconds since then, and a time those since midnight. */
  | { form: 'float' | 'date' | 'datetime' | 'time' | 'boolean'; numbers: Float64Array };

export interface TypedValues {
  values: Values;
  unit?: string;
  remarks: Remark[];
}

/** A column read as one type, which may or may not suit it. */
export interface Attempt extends TypedValues {
  /** How many cells have a value. */
  fitting: number;
  misfits: Misfits;
}

export interface TypedColumn extends TypedValues {
  name: string;
  /** Its place in the sheet, if it has one. */
  index?: number;
}
