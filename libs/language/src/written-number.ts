import { Decimal } from 'decimal.js';

/** Wide enough for DuckDB's 38 digits. */
export const Exact = Decimal.clone({ precision: 60 });

/** A number as it stands in a text. In "1.25万" the value is 1.25, the step 0.01 and the multiplier 10,000. */
export interface WrittenNumber {
  text: string;
  offset: number;
  value: Decimal;
  /** The place of the last digit that was written. */
  step: Decimal;
  multiplier: number;
  inWords: boolean;
}
