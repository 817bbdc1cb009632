import type { CellReader } from '../columns/cell-reader.js';
import type { Area } from '../grid/area.js';
import type { DefinedTable, Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';
import { checkLimit } from '../limits.js';
import { type Block, blockOf } from './blocks.js';
import { followBody } from './body.js';
import type { Merges } from './merges.js';
import { overlap, Region } from './region.js';

/** The tables that the workbook defines, each with whatever was typed on to its edges later. */
export function definedBlocks(cells: CellReader, merges: Merges): Block[] {
  const { definedTables } = cells.grid;
  checkLimit('tables', definedTables.length);
  const blocks: Block[] = [];
  for (const table of definedTables) {
    if (blocks.some(({ area }) => overlap(area, table.area))) continue;
    const others = definedTables.filter((other) => other !== table).map(({ area }) => area);
    const area = grown(cells, table, others);
    const region = new Region(cells, area);
    if (region.columns.length === 0) continue;
    const header = { top: area.top, rows: table.headerRows };
    const totalRows = region.bottom === table.area.bottom ? table.totalRows : 0;
    blocks.push({ ...blockOf(region, header, followBody(region, merges, header, area.bottom)), totalRows });
  }
  return blocks;
}

/** Runs `look` on the sheet as it would be without these areas. */
export function withoutAreas<Result>(grid: Grid, areas: Area[], look: () => Result): Result {
  const hidden = areas.flatMap(({ top, left, bottom, right }) =>
    Array.from({ length: right - left + 1 }, (_, at) => {
      const kinds = grid.column(left + at).kinds.subarray(top, bottom + 1);
      return { kinds, saved: kinds.slice() };
    }),
  );
  for (const { kinds } of hidden) kinds.fill(Kind.Empty);
  const result = look();
  for (const { kinds, saved } of hidden) kinds.set(saved);
  return result;
}

function grown(cells: CellReader, table: DefinedTable, others: Area[]): Area {
  const { grid } = cells;
  const area = { ...table.area, right: Math.min(table.area.right, grid.columnCount - 1) };
  const isFree = (added: Area): boolean => !others.some((other) => overlap(other, added));
  while (
    table.headerRows > 0 &&
    grid.kind(area.top, area.right + 1) !== Kind.Empty &&
    isFree({ ...area, right: area.right + 1 })
  )
    area.right++;

  const below = others.filter((other) => overlap(other, { ...area, bottom: Infinity }));
  const end = Math.min(grid.rowCount, ...below.map(({ top }) => top));
  const hasNumber = (row: number): boolean => {
    for (let column = area.left; column <= area.right; column++)
      if (cells.look(row, column) === 'number') return true;
    return false;
  };
  while (table.totalRows === 0 && area.bottom + 1 < end && hasNumber(area.bottom + 1)) area.bottom++;
  return area;
}
