import { Kind } from '../../grid/kind.js';
import type { AmountColumn, TableRows } from './table-rows.js';

const MAX_ROUNDING_SHARE = 0.005;
const MAX_DIGITS = 8;

/** The sums of some rows, one for each amount column, and how many numbers other than zero went into each. */
export class Sums {
  constructor(
    readonly totals: number[],
    readonly counts: number[],
  ) {}

  static none({ amounts }: TableRows): Sums {
    return new Sums(
      amounts.map(() => 0),
      amounts.map(() => 0),
    );
  }

  /** With the rows from `from` up to `to` added. */
  plus({ amounts, cells, rows }: TableRows, from: number, to: number): Sums {
    const [totals, counts] = [[...this.totals], [...this.counts]];
    amounts.forEach(({ index }, column) => {
      const { kinds, values } = cells.grid.column(index);
      const isPlain = cells.decimalMark === '.';
      let [total, count] = [0, 0];
      for (let at = from; at < to; at++) {
        const row = rows[at]!;
        const value =
          isPlain && kinds[row]! >= Kind.Number ? values[row]! : kinds[row] ? cells.amount(row, index) : 0;
        if (!value) continue;
        total += value;
        count++;
      }
      totals[column]! += total;
      counts[column]! += count;
    });
    return new Sums(totals, counts);
  }

  minus(other: Sums): Sums {
    return new Sums(
      this.totals.map((total, column) => total - other.totals[column]!),
      this.counts.map((count, column) => count - other.counts[column]!),
    );
  }
}

export interface Difference {
  column: AmountColumn;
  stated: number;
  computed: number;
}

/** How a row's numbers stand to the sums of some other rows. */
export interface Fit {
  /** The columns that add up, exactly or but for rounding. */
  agreeing: number;
  rounded: Difference[];
  /** The columns that do not, leaving aside those that hold a rate or an average. */
  differing: Difference[];
  /** The significant digits that agree, over two parts or more. Each makes chance ten times less likely. */
  digits: number;
  /** The most numbers that went into one agreeing sum. */
  parts: number;
}

export function fitOf(columns: AmountColumn[], values: number[], { totals, counts }: Sums): Fit {
  const fit: Fit = { agreeing: 0, rounded: [], differing: [], digits: 0, parts: 0 };
  const averages: Difference[] = [];
  columns.forEach((column, at) => {
    const [stated, computed, count] = [values[at]!, totals[at]!, counts[at]!];
    if (Number.isNaN(stated) || (stated === 0 && count === 0)) return;
    const gap = Math.abs(stated - computed);
    const isExact = gap <= column.step / 100 + Math.abs(stated) * 1e-12;
    if (isExact || gap <= roundingOf(stated, column.step, count)) {
      fit.agreeing++;
      fit.parts = Math.max(fit.parts, count);
      if (count > 1) fit.digits += Math.max(0, digitsOf(stated) - (isExact ? 0 : 2));
      if (!isExact) fit.rounded.push({ column, stated, computed });
    } else if (!column.isRate) {
      const isNearerMean = count > 1 && Math.abs(stated - computed / count) < gap;
      (isNearerMean ? averages : fit.differing).push({ column, stated, computed });
    }
  });
  if (fit.agreeing === 0 && fit.differing.length === 0) fit.differing = averages;
  return fit;
}

/** How far a sum of `count` rounded numbers may lie from their rounded sum. */
export function roundingOf(stated: number, step: number, count: number): number {
  const ofParts = Math.min(
    Math.abs(stated) * MAX_ROUNDING_SHARE,
    count > 1 ? step * Math.sqrt(count) * 1.01 : 0,
  );
  // A total may also be written with fewer decimals than its parts.
  const decimals = Number.isInteger(stated) ? 0 : 2;
  const isShorter = step < 10 ** -decimals && Math.abs(stated - Number(stated.toFixed(decimals))) < 1e-9;
  return Math.max(
    ofParts,
    isShorter ? Math.min(0.5 * 10 ** -decimals, Math.abs(stated) * MAX_ROUNDING_SHARE) : 0,
  );
}

function digitsOf(value: number): number {
  return Math.abs(value)
    .toExponential(MAX_DIGITS - 1)
    .replace(/0*e.*|\./g, '').length;
}
