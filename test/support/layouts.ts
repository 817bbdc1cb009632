import { CellReader } from '@app/sheets/columns/cell-reader.js';
import { areaAddress } from '@app/sheets/grid/area.js';
import type { Grid } from '@app/sheets/grid/grid.js';
import { findTables } from '@app/sheets/tables/find-tables.js';
import { type Cell, gridOf } from './grids.js';

/** A sheet drawn as text, with `|` between cells. The first line is row 1 unless it is blank. */
export function sheetOf(drawing: string, merges: string[] = []) {
  const cellOf = (text: string): Cell => (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? Number(text) : text);
  const lines = drawing.replace(/^\n/, '').split('\n');
  return gridOf(
    lines.map((line) => line.split('|').map((text) => cellOf(text.trim()))),
    merges,
  );
}

/** The sheet's tables in a form that is easy to compare. Rows count from 1. */
export function tablesOf(sheet: Grid | string, corrections: object[] = []) {
  const grid = typeof sheet === 'string' ? sheetOf(sheet) : sheet;
  const complete: any[] = corrections.map((correction) => ({ sheet: grid.name, ...correction }));
  return findTables(new CellReader(grid), complete).tables.map((layout) => ({
    range: areaAddress(layout.area),
    names: layout.columns.map(({ name }) => name),
    units: layout.columns.map(({ unit }) => unit ?? ''),
    rows: Array.from(layout.rows, (row) => row + 1),
    totals: layout.totals.map(({ row }) => row + 1),
    labels: layout.totals.map(({ label }) => label),
    sections: layout.sections?.starts.map(({ label }) => label) ?? [],
    kinds: layout.notes.map(({ kind }) => kind),
    notes: Object.fromEntries(layout.notes.map(({ kind, text }) => [kind, text.en])),
    column: (at: number) => Array.from(layout.rows, (row) => grid.text(row, layout.columns[at]!.index)),
  }));
}

export function onlyTableOf(sheet: Grid | string, corrections: object[] = []) {
  const tables = tablesOf(sheet, corrections);
  if (tables.length !== 1) throw new Error(`Expected one table: ${tables.map(({ range }) => range).join()}`);
  return tables[0]!;
}
