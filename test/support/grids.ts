import { parseArea } from '@app/sheets/grid/area.js';
import { Grid } from '@app/sheets/grid/grid.js';
import { DAY_MS, Kind } from '@app/sheets/grid/kind.js';

export type Cell = string | number | boolean | Date | null | undefined;

/** A sheet as a workbook would hold these values. A Date is taken in UTC. */
export function gridOf(rows: Cell[][], merges: string[] = []) {
  const grid = new Grid('Sheet1');
  rows.forEach((cells, row) =>
    cells.forEach((cell, column) => {
      if (typeof cell === 'string') grid.setText(row, column, cell);
      else if (typeof cell === 'number') grid.set(row, column, Kind.Number, cell);
      else if (typeof cell === 'boolean') grid.set(row, column, Kind.Boolean, Number(cell));
      else if (cell) grid.set(row, column, Number(cell) % DAY_MS ? Kind.DateTime : Kind.Date, Number(cell));
    }),
  );
  grid.merges.push(...merges.map((range) => parseArea(range)!));
  return grid;
}

/** Every cell as text. */
export function textsOf(grid: Grid) {
  return Array.from({ length: grid.rowCount }, (_, row) =>
    Array.from({ length: grid.columnCount }, (_, column) => grid.text(row, column)),
  );
}
