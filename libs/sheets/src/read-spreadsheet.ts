import { guessDecimalMark } from './columns/number-text.js';
import { typeColumn } from './columns/type-column.js';
import { columnNotes } from './columns/remarks.js';
import type { TypedColumn } from './columns/typed-column.js';
import { openWorkbook } from './formats/open-workbook.js';
import { areaAddress, type Grid } from './grid.js';
import { checkLimit } from './limits.js';
import { tableName, uniqueName } from './names.js';
import { examples, note, quoted } from './notes.js';
import type { ReadingNote } from './reading.contract.js';
import { noData } from './refusals.js';
import { findTable, type Layout } from './tables/find-table.js';
import { spreadMerges } from './tables/merges.js';

export interface TypedTable {
  name: string;
  sheet: string;
  range: string;
  rows: number;
  columns: TypedColumn[];
  notes: ReadingNote[];
}

export interface Spreadsheet {
  format: string;
  reader: string;
  mergeCount: number;
  notes: ReadingNote[];
  tables: TypedTable[];
}

/** Bytes become a grid for each sheet, a grid becomes a table, and a table's columns get their types. */
export async function readSpreadsheet(bytes: Buffer, fileName: string): Promise<Spreadsheet> {
  const { format, reader, grids, notes } = await openWorkbook(bytes, fileName);
  const tables: TypedTable[] = [];
  const emptySheets: string[] = [];
  const names = new Set<string>();
  let cells = 0;

  for (const grid of grids) {
    const layout = findTable(grid);
    if (layout) {
      checkLimit('cells', (cells += layout.rows.length * layout.columns.length));
      tables.push(typeTable(uniqueName(tableName(grid.name), names), grid, layout));
    } else {
      emptySheets.push(grid.name);
    }
  }
  if (tables.length === 0) throw noData();
  if (emptySheets.length > 0) notes.push(emptySheetsNote(emptySheets));

  const mergeCount = grids.reduce((count, grid) => count + grid.merges.length, 0);
  return { format, reader, mergeCount, notes, tables };
}

function typeTable(name: string, grid: Grid, layout: Layout): TypedTable {
  const { area, rows, columns, notes } = layout;
  const mergeNotes = spreadMerges(grid, layout);
  const decimalMark = guessDecimalMark(grid);
  const typed = columns.map(({ name, index }) => {
    const cells = rows.map((row) => grid.rows[row]?.[index]);
    return { name, ...typeColumn(cells, decimalMark) };
  });
  return {
    name,
    sheet: grid.name,
    range: areaAddress(area),
    rows: rows.length,
    columns: typed,
    notes: [...grid.notes, ...notes, ...mergeNotes, ...columnNotes(typed)],
  };
}

function emptySheetsNote(sheets: string[]): ReadingNote {
  const list = examples(sheets, quoted);
  return note(
    'empty_sheets',
    `Sheets with no rows of data are left out: ${list}.`,
    `以下工作表没有数据行，已略过：${list}。`,
  );
}
