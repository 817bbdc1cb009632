import type { Column } from '../reading.contract.js';
import type { Remark } from './remarks.js';

/** The most digits that a column's values have before and after the point. Measured values are `float`. */
export type NumberShape = { whole: number; scale: number } | 'float';

export interface TypedValues {
  type: Column['type'];
  /** In one spelling for each type: `-1234.5`, `2025-03-01`, `2025-03-01 09:30:00`, `09:30:00`, `true`. */
  values: (string | null)[];
  shape?: NumberShape;
  unit?: string;
  remarks: Remark[];
}

export interface TypedColumn extends TypedValues {
  name: string;
}
