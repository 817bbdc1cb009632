import type { RawGrid } from '@app/sheets/reading.contract.js';

export type GridRow = RawGrid['rows'][number];

/** Such as -1,234.50, (1.234,5) or ¥12, but no date. */
const AMOUNT = /^[^\p{L}\d]*(\d+|\d{1,3}([.,' ]\d{3})+)([.,]\d+)?[^\p{L}\d]*$/u;

export const rowAt = (grid: RawGrid, number: number): GridRow | undefined =>
  grid.rows.find(({ row }) => row === number);

export const filledCells = ({ cells }: GridRow): string[] => cells.map((cell) => cell.trim()).filter(Boolean);

/** What a row says apart from its amounts. The first cell always counts, as it may be an id, and so do bare numbers. */
function identity(row: GridRow): string {
  const cells = filledCells(row);
  const hasWords = cells.some((cell) => /\p{L}/u.test(cell));
  return cells.filter((cell, index) => index === 0 || !hasWords || !AMOUNT.test(cell)).join('\n');
}

/** An empty row is like no other. */
export function rowsLike(row: GridRow, grid: RawGrid): GridRow[] {
  const wanted = identity(row);
  return wanted ? grid.rows.filter((other) => identity(other) === wanted) : [];
}

/** The row of `next` that says what row `number` of `earlier` says, if there is no doubt which that is. */
export function findRow(number: number, earlier: RawGrid, next: RawGrid): GridRow | undefined {
  const row = rowAt(earlier, number);
  if (!row) return undefined;
  const [found, ...rivals] = rowsLike(row, next);
  if (!found || rivals.length > 0 || rowsLike(row, earlier).length > 1) return undefined;

  // An excerpt may hide more rows like it, so there it must also stand as far from the top or the bottom.
  const isInPlace = found.row === number || next.row_count - found.row === earlier.row_count - number;
  return isInPlace || (isWhole(earlier) && isWhole(next)) ? found : undefined;
}

const isWhole = ({ rows, row_count }: RawGrid): boolean => rows.length >= row_count;
