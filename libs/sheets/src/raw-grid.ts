import { clip } from '@app/core';
import type { Grid } from './grid/grid.js';
import type { RawGrid } from './reading.contract.js';
import type { Layout } from './tables/layout.js';

const MAX_COLUMNS = 60;
const MAX_CELL_LENGTH = 80;
const FIRST_ROWS = 40;
const LAST_ROWS = 5;

/**
 * Call this before the tables are found, since that fills in merged labels. The function that it returns
 * gives the rows in which a person would check those tables, as they were saved.
 */
export function rawGridOf(grid: Grid): (layouts: Layout[], maxCells: number) => RawGrid {
  const width = Math.min(grid.columnCount, MAX_COLUMNS);
  const savedKinds = Array.from({ length: width }, (_, column) =>
    grid.column(column).kinds.slice(0, grid.rowCount),
  );
  const cellsOf = (row: number): string[] => {
    const cells = savedKinds.map((kinds, column) =>
      kinds[row] ? clip(grid.text(row, column), MAX_CELL_LENGTH) : '',
    );
    return cells.slice(0, cells.findLastIndex(Boolean) + 1);
  };

  return (layouts, maxCells) => {
    const maxRows = Math.max(10, maxCells / Math.max(width, 20));
    const rows = new Set<number>();
    for (const [from, to] of placesOfInterest(grid, layouts)) {
      for (let row = Math.max(0, from); row <= to && row < grid.rowCount && rows.size < maxRows; row++)
        rows.add(row);
      if (rows.size >= maxRows) break;
    }
    return {
      sheet: grid.name,
      row_count: grid.rowCount,
      column_count: grid.columnCount,
      rows: [...rows].sort((a, b) => a - b).map((row) => ({ row: row + 1, cells: cellsOf(row) })),
    };
  };
}

/** First and last rows, the most telling first. */
function* placesOfInterest({ rowCount }: Grid, layouts: Layout[]): Generator<[number, number]> {
  for (const { area, headerRows } of layouts) {
    yield [area.top - 3, area.top + headerRows + 5];
    yield [area.bottom - 3, area.bottom + 3];
  }
  yield [0, FIRST_ROWS - 1];
  yield [rowCount - LAST_ROWS, rowCount];
  // Wherever the data skips a row, there is a total or something else that was left out.
  for (const { rows } of layouts) {
    for (let at = 1; at < rows.length; at++)
      if (rows[at]! > rows[at - 1]! + 1) yield [rows[at - 1]!, Math.min(rows[at]!, rows[at - 1]! + 5)];
  }
}
