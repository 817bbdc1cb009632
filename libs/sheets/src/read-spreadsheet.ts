import { AppError } from '@app/core';
import { CellReader } from './columns/cell-reader.js';
import { openWorkbook } from './formats/open-workbook.js';
import type { Grid, Workbook } from './grid/grid.js';
import { checkLimit } from './limits.js';
import { tableName, uniqueName } from './names.js';
import { examples, note, quoted } from './notes.js';
import { rawGridOf } from './raw-grid.js';
import type { Corrections, RawGrid, ReadingNote } from './reading.contract.js';
import { noData } from './refusals.js';
import { findTables } from './tables/find-tables.js';
import type { Layout } from './tables/layout.js';
import { type TypedTable, typeTable, typeTotals, unsavedFormulasNote } from './typed-table.js';

const RAW_CELLS = { file: 40_000, sheet: 4_000 };
const COVER_ROWS = 10;

export interface Spreadsheet extends Omit<Workbook, 'grids'> {
  mergeCount: number;
  tables: TypedTable[];
  grids: RawGrid[];
}

interface FoundTable {
  cells: CellReader;
  layout: Layout;
}

/** Bytes become a grid for each sheet, tables are found in each grid, and their columns get their types. */
export async function readSpreadsheet(
  bytes: Buffer,
  fileName: string,
  corrections: Corrections = { tables: [] },
): Promise<Spreadsheet> {
  const { grids, notes, ...file } = await openWorkbook(bytes, fileName, corrections.encoding);
  const stray = corrections.tables.find(({ sheet }) => !grids.some(({ name }) => name === sheet));
  if (stray)
    throw unknownSheet(
      stray.sheet,
      examples(grids, ({ name }) => quoted(name)),
    );

  const found: FoundTable[] = [];
  const rawGrids = grids.map((grid) => {
    const rawGrid = rawGridOf(grid);
    const cells = new CellReader(grid);
    const sheet = findTables(
      cells,
      corrections.tables.filter(({ sheet }) => sheet === grid.name),
    );
    found.push(...sheet.tables.map((layout) => ({ cells, layout })));
    notes.push(...sheet.notes);
    return rawGrid(sheet.tables, Math.min(RAW_CELLS.sheet, RAW_CELLS.file / grids.length));
  });
  if (found.length === 0) throw noData();

  // A cover sheet must not become the table that `df` stands for.
  const withRows = found.filter(
    ({ layout }) => layout.rows.length + layout.totals.length > 0 || layout.correction,
  );
  const kept = withRows.length > 0 ? withRows : found;
  notes.push(...leftOutNotes(grids, found, kept), ...(grids[0]?.book.wasTrimmed ? [TRIMMED] : []));

  const mergeCount = grids.reduce((count, { merges }) => count + merges.length, 0);
  return { ...file, notes, mergeCount, tables: coversLast(typeTables(kept)), grids: rawGrids };
}

function typeTables(found: FoundTable[]): TypedTable[] {
  checkLimit(
    'cells',
    found.reduce((sum, { layout }) => sum + layout.rows.length * layout.columns.length, 0),
  );
  const names = new Set<string>();
  const tables = found.map(({ cells, layout }) =>
    typeTable(uniqueName(tableName(cells.grid.name), names), cells, layout),
  );
  // Named last, so that a sheet which is itself called "Sales totals" keeps its name.
  return tables.map((table, at) => {
    const { cells, layout } = found[at]!;
    if (layout.totals.length === 0) return table;
    return {
      ...table,
      totals: typeTotals(uniqueName(`${table.name}_totals`, names), cells, layout, table.columns),
    };
  });
}

/** A few lines of text on a "Read me" sheet must not come before the data either. */
function coversLast(tables: TypedTable[]): TypedTable[] {
  const isCover = ({ columns, sheetRows }: TypedTable): boolean =>
    columns.length <= 2 &&
    sheetRows.length < COVER_ROWS &&
    columns.every(({ values }) => values.form === 'text');
  const first = tables.find((table) => !isCover(table));
  const covers = tables.slice(0, first && tables.findIndex(({ sheet }) => sheet === first.sheet));
  return [...tables.slice(covers.length), ...covers];
}

function leftOutNotes(grids: Grid[], found: FoundTable[], kept: FoundTable[]): ReadingNote[] {
  const withoutTables = grids.filter((grid) => !kept.some(({ cells }) => cells.grid === grid));
  const sheets = examples(withoutTables, ({ name }) => quoted(name));
  const texts = examples(
    found.filter((table) => !kept.includes(table)),
    ({ cells, layout }) => `${cells.grid.name}: ${layout.columns.map(({ name }) => name).join(' | ')}`,
  );
  return [
    ...(sheets
      ? [
          note(
            'empty_sheets',
            `Sheets with no rows of data are left out: ${sheets}.`,
            `以下工作表没有数据行，已略过：${sheets}。`,
          ),
        ]
      : []),
    ...(texts
      ? [
          note(
            'lone_text',
            `Text with no rows below it is left out: ${texts}`,
            `以下文字下方没有数据行，未计入：${texts}`,
          ),
        ]
      : []),
    ...withoutTables
      .filter((grid) => grid.unsavedFormulas.length > 0)
      .map((grid) => unsavedFormulasNote(grid.unsavedFormulas, grid.name)),
  ];
}

function unknownSheet(sheet: string, sheets: string): AppError {
  return new AppError('bad_input', 'INVALID_CORRECTION', {
    en: `The file has no sheet ${quoted(sheet)}. Its sheets are: ${sheets}.`,
    zh: `文件中没有工作表 ${quoted(sheet)}。现有的工作表：${sheets}。`,
  });
}

const TRIMMED = note('trimmed', 'Spaces before and after values are removed.', '已去除各值首尾的空格。');
