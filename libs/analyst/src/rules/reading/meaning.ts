import type { CatalogColumn } from '../../catalog.js';
import type { Period } from '../../tools.contract.js';
import type { Role } from './grammar.js';
import type { Value } from './values.js';
import type { WrittenAmount } from './written-amounts.js';
import type { WrittenPeriod } from './written-periods.js';

export interface Meaning {
  role: Role;
  /** Every column that the text fits equally well. "Month" may have none, and a `grain` of the dates instead. */
  columns?: CatalogColumn[];
  grain?: Period;
  /** Every cell that the text fits equally well. */
  values?: Value[];
  /** A value such as "A", "no" or "Total", which is one only where nothing else could stand. */
  isWeak?: boolean;
  number?: number;
  amount?: WrittenAmount;
  period?: WrittenPeriod;
}
