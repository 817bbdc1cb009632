import { Kind } from '../../grid/kind.js';
import type { AmountColumn, TableRows } from './table-rows.js';

const MAX_ROUNDING_SHARE = 0.005;
const MAX_DIGITS = 8;

/** What some rows hold in one amount column. */
export interface Sum {
  total: number;
  /** How many numbers other than zero went into it. */
  count: number;
  low: number;
  high: number;
}

export const NO_SUM: Sum = { total: 0, count: 0, low: Infinity, high: -Infinity };

/** The sums of some rows, one for each amount column. */
export class Sums {
  constructor(readonly columns: Sum[]) {}

  static none({ amounts }: TableRows): Sums {
    return new Sums(amounts.map(() => NO_SUM));
  }

  /** Of the rows from `from` up to `to`. */
  static of(
    { amounts, cells, rows }: Pick<TableRows, 'amounts' | 'cells' | 'rows'>,
    from: number,
    to: number,
  ): Sums {
    const isPlain = cells.decimalMark === '.';
    return new Sums(
      amounts.map(({ index }) => {
        const { kinds, values } = cells.grid.column(index);
        let { total, count, low, high } = NO_SUM;
        for (let at = from; at < to; at++) {
          const row = rows[at]!;
          if (!kinds[row]) continue;
          const value = isPlain && kinds[row] >= Kind.Number ? values[row]! : cells.amount(row, index);
          if (value < low) low = value;
          if (value > high) high = value;
          if (!value) continue;
          total += value;
          count++;
        }
        return { total, count, low, high };
      }),
    );
  }

  plus(other: Sums): Sums {
    return new Sums(
      this.columns.map((sum, at) => {
        const { total, count, low, high } = other.columns[at]!;
        return {
          total: sum.total + total,
          count: sum.count + count,
          low: Math.min(sum.low, low),
          high: Math.max(sum.high, high),
        };
      }),
    );
  }

  plusRow(table: TableRows, at: number): Sums {
    return this.plus(Sums.of(table, at, at + 1));
  }
}

export interface Difference {
  column: AmountColumn;
  stated: number;
  computed: number;
  /** How many numbers went into `computed`. */
  count: number;
}

/** How a row's numbers stand to the sums of some other rows. */
export interface Fit {
  /** The columns that add up, exactly or but for rounding. */
  agreeing: number;
  rounded: Difference[];
  /** The columns that do not, leaving aside those that hold a rate or an average. */
  differing: Difference[];
  /** The columns that do not, and were let pass because a weighted average could give their figure. */
  unchecked: Difference[];
  /** The significant digits that agree, over two parts or more. Each makes chance ten times less likely. */
  digits: number;
  /** The most numbers that went into one agreeing sum. */
  parts: number;
}

export function fitOf(columns: AmountColumn[], values: number[], sums: Sums): Fit {
  const fit: Fit = { agreeing: 0, rounded: [], differing: [], unchecked: [], digits: 0, parts: 0 };
  const averages: Difference[] = [];
  columns.forEach((column, at) => {
    const stated = values[at]!;
    const { total: computed, count, low, high } = sums.columns[at]!;
    if (Number.isNaN(stated) || (stated === 0 && count === 0)) return;
    // A value such as 1e-15 is within reach of any other like it, and proves nothing.
    const shown = Math.round((stated / column.step) * 100);
    if (shown === 0 && stated !== 0 && Math.abs(computed) < column.step) return;
    const gap = Math.abs(stated - computed);
    const isExact = gap <= column.step / 100 + Math.abs(stated) * 1e-12;
    if (isExact || gap <= roundingOf(stated, column.step, count)) {
      fit.agreeing++;
      fit.parts = Math.max(fit.parts, count);
      if (count > 1) fit.digits += Math.max(0, digitsOf(shown) - (isExact ? 0 : 2));
      if (!isExact) fit.rounded.push({ column, stated, computed, count });
    } else if (!column.isRate) {
      const offMean = Math.abs(stated - computed / count);
      const isInRange = stated >= low && stated <= high;
      const isAverage =
        count > 1 && offMean < gap && (isInRange || offMean <= roundingOf(stated, column.step, 0));
      const difference = { column, stated, computed, count };
      (isAverage ? averages : fit.differing).push(difference);
      if (isAverage && offMean > Math.max(column.step / 2, Math.abs(stated) * MAX_ROUNDING_SHARE))
        fit.unchecked.push(difference);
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
