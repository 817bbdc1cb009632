import type { Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';
import { readNumber, type WrittenNumber } from './number-text.js';

const read = (text: string): WrittenNumber | undefined => readNumber(text, '.') ?? readNumber(text, ',');

/**
 * A bank's statement has credits positive and debits negative. But where only credits are marked, as on a card's
 * statement, they are the opposite of the plain amounts. The sheet's whole column decides, so that totals agree.
 */
export function areCreditsNegative(grid: Grid, column: number): boolean {
  const { kinds, values } = grid.column(column);
  let hasPlain = false;
  for (let row = 0; row < kinds.length; row++) {
    if (kinds[row]! >= Kind.Number) hasPlain ||= values[row] !== 0;
    if (kinds[row] !== Kind.Text) continue;
    const text = grid.text(row, column);
    if (/dr\.?$/i.test(text) && read(text)) return false;
    if (!/cr\.?$/i.test(text)) hasPlain ||= Boolean(Number(read(text)?.digits));
  }
  return hasPlain;
}

/** In India `1.2 Cr` is also 12 million, so it takes a `Dr` beside it to be a credit. */
export function possibleCrore(sample: string[]): string | undefined {
  const found = sample.find((text) => /[cC]r\.?$/.test(text) && read(text));
  return found && !sample.some((text) => read(text)?.side === 'debit') ? found : undefined;
}
