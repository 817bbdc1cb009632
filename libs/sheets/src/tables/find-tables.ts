import type { CellReader } from '../columns/cell-reader.js';
import { columnLetters } from '../grid/area.js';
import { uniqueName } from '../names.js';
import type { ReadingNote, TableCorrection } from '../reading.contract.js';
import type { Layout } from './layout.js';

/** Takes a sheet to hold one table, under a header in its first row. */
export function findTables(
  { grid }: CellReader,
  corrections: TableCorrection[],
): { tables: Layout[]; notes: ReadingNote[] } {
  if (grid.rowCount === 0) return { tables: [], notes: [] };
  const taken = new Set(['__row']);
  const columns = Array.from({ length: grid.columnCount }, (_, index) => ({
    index,
    name: uniqueName(grid.text(0, index) || `column_${columnLetters(index)}`, taken),
  }));
  const area = { top: 0, left: 0, bottom: grid.rowCount - 1, right: grid.columnCount - 1 };
  const rows = new Int32Array(area.bottom).map((_, at) => at + 1);
  const table = { area, headerRows: 1, columns, rows, totals: [], notes: [], correction: corrections[0] };
  return { tables: [table], notes: [] };
}
