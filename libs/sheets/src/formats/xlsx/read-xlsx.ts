import { Book, Grid, type Workbook } from '../../grid/grid.js';
import { checkLimit } from '../../limits.js';
import { damaged } from '../../refusals.js';
import { chartSheetNotes, SheetSettings } from '../sheet-settings.js';
import type { ZipArchive } from '../zip-archive.js';
import { type SheetContext, SheetReader } from './sheet-reader.js';
import {
  readDefinedTable,
  readRelationships,
  readSharedStrings,
  readStyles,
  readWorkbookPart,
} from './workbook-parts.js';

/** Reads .xlsx and .xlsm as they are inflated, so that no part is ever whole in memory. */
export async function readXlsx(archive: ZipArchive, workbookPart: string): Promise<Workbook> {
  const { sheets, ...calculation } = await readWorkbookPart(archive.chunks(workbookPart));
  if (sheets.length === 0) throw damaged();
  const related = await readRelationships(archive, workbookPart);
  const sheetParts = sheets.map((sheet) => {
    // A module of macros, kept from Excel 95, is listed as a sheet with no part.
    if (sheet.id === '') return { ...sheet, type: 'module', part: '' };
    const relationship = related.find(({ id }) => id === sheet.id);
    if (!relationship) throw damaged();
    return { ...sheet, ...relationship };
  });
  const worksheets = sheetParts.filter(({ type }) => type === 'worksheet');
  // Several sheets may name one part, which the archive counted once.
  checkLimit('unpackedMb', archive.megabytes(worksheets.map(({ part }) => part)));

  const partOf = (type: string): string | undefined =>
    related.find((relationship) => relationship.type === type)?.part ??
    [`xl/${type}.xml`].find((usual) => archive.has(usual));
  const [strings, styles] = [partOf('sharedStrings'), partOf('styles')];
  const book = new Book();
  const context: SheetContext = {
    ...calculation,
    // Some writers list the strings though they save none. A cell that needs one is refused.
    sharedStrings:
      strings && archive.has(strings) ? await readSharedStrings(archive.chunks(strings), book) : [],
    styles: styles ? await readStyles(archive.chunks(styles)) : [],
  };

  const grids: Grid[] = [];
  for (const { name, part, isHidden } of worksheets) {
    const grid = new Grid(name, book);
    const settings = new SheetSettings(isHidden);
    await new SheetReader(grid, settings, context).read(archive.chunks(part));
    settings.applyTo(grid);
    await addDefinedTables(grid, archive, part);
    grids.push(grid);
  }
  const charts = sheetParts.filter(({ type }) => type !== 'worksheet').map(({ name }) => name);
  return { format: 'xlsx', reader: 'atrium', grids, notes: chartSheetNotes(charts) };
}

async function addDefinedTables(grid: Grid, archive: ZipArchive, sheetPart: string): Promise<void> {
  const related = await readRelationships(archive, sheetPart);
  for (const part of new Set(related.filter(({ type }) => type === 'table').map(({ part }) => part))) {
    const table = archive.has(part) ? await readDefinedTable(archive.chunks(part)) : undefined;
    if (!table || table.area.top >= grid.rowCount || table.area.left >= grid.columnCount) continue;
    const bottom = Math.min(table.area.bottom, grid.rowCount - 1);
    const totalRows = bottom < table.area.bottom ? 0 : table.totalRows;
    grid.definedTables.push({ ...table, area: { ...table.area, bottom }, totalRows });
  }
}
