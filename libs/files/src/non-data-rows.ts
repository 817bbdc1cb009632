import { parseArea, type TypedRows } from '@app/sheets';
import type { RawGrid, Table } from '@app/sheets/reading.contract.js';

/** Lets a view of the raw grid say truly which of its rows count. */
export function nonDataRows(
  { sheet, range, sheetRows }: TypedRows & Pick<Table, 'sheet' | 'range'>,
  grids: RawGrid[],
): number[] {
  const { top, bottom } = parseArea(range)!;
  const shown = grids.find((grid) => grid.sheet === sheet)?.rows ?? [];
  // Both lists are in order, so one pass over the data is enough.
  let at = 0;
  return shown
    .map(({ row }) => row)
    .filter((row) => {
      while (at < sheetRows.length && sheetRows[at]! < row - 1) at++;
      return row > top && row <= bottom + 1 && sheetRows[at] !== row - 1;
    });
}
