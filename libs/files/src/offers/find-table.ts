import { parseArea } from '@app/sheets';
import type { RawGrid } from '@app/sheets/reading.contract.js';
import type { StoredTable } from '../stored-reading.contract.js';
import { AMOUNT, LETTER, rowAt, timeless } from './find-row.js';

/** One sheet in the corrected file, and its counterpart in the next. */
export interface SheetPair {
  from: RawGrid;
  to: RawGrid;
}

/** Sheets are paired by name, or by position once any has been renamed, as one named after its month is. */
export function pairSheet(sheet: string, earlier: RawGrid[], next: RawGrid[]): SheetPair | undefined {
  const named = (name: string): RawGrid | undefined => next.find((grid) => grid.sheet === name);
  const index = earlier.findIndex((grid) => grid.sheet === sheet);
  const from = earlier[index];
  const to = earlier.every((grid) => named(grid.sheet)) ? named(sheet) : next[index];
  return from && to && { from, to };
}

/**
 * How many rows further down a table starts in the next file, or undefined if it is not there.
 * This goes by the raw cells, since the reader may well misread the next file too, and in another way.
 */
export function findShift({ range, header_rows }: StoredTable, { from, to }: SheetPair): number | undefined {
  const { top, left, right } = parseArea(range)!;
  const start = top + 1;
  // One column more than the table has, to notice when it has grown.
  const cellsAt = (grid: RawGrid, number: number): string[] => {
    const cells = rowAt(grid, number)?.cells ?? [];
    return Array.from({ length: right - left + 2 }, (_, column) => cells[left + column]?.trim() ?? '');
  };
  if (!cellsAt(from, start).some(Boolean)) return undefined;

  if (header_rows === 0) {
    const [before, now] = [from, to].map((grid) => cellsAt(grid, start).map(kindOf).join());
    return before === now ? 0 : undefined;
  }

  const headerAt = (grid: RawGrid, number: number): string =>
    timeless(Array.from({ length: header_rows }, (_, row) => cellsAt(grid, number + row)).join('\n'));
  const header = headerAt(from, start);
  const startsIn = (grid: RawGrid): number[] =>
    grid.rows.map(({ row }) => row).filter((row) => headerAt(grid, row) === header);

  // Stacked tables often share a header, so the second of two is matched with the second of two.
  const [before, now] = [startsIn(from), startsIn(to)];
  const place = before.indexOf(start);
  const found = place === 0 || before.length === now.length ? now[place] : undefined;
  return found === undefined ? undefined : found - start;
}

function kindOf(cell: string): string {
  if (AMOUNT.test(cell)) return 'amount';
  return LETTER.test(cell) ? 'words' : timeless(cell);
}
