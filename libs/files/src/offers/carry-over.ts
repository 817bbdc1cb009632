import { type Area, areaAddress, parseArea } from '@app/sheets';
import type { Corrections, RawGrid, ReadingNote, TableCorrection } from '@app/sheets/reading.contract.js';
import type { ReadResult } from '../stored-reading.contract.js';
import { filledCells, findRow, type GridRow, rowAt, rowsLike } from './find-row.js';
import * as say from './offer-notes.js';

/** One sheet of a file, with the places of its tables. */
interface Sheet extends RawGrid {
  areas: Area[];
}

/**
 * Fits one file's corrections to another with the same layout. A row number means another row there,
 * so each row is found again by what it says. What cannot be is left out, and a note says so.
 */
export function carryOver(
  { encoding, tables }: Corrections,
  earlier: ReadResult,
  next: ReadResult,
): { corrections: Corrections; notes: ReadingNote[] } {
  const [earlierSheets, nextSheets] = [sheetsOf(earlier), sheetsOf(next)];
  const notes: ReadingNote[] = [];
  const carried = tables.flatMap((table) => {
    const index = earlierSheets.findIndex(({ sheet }) => sheet === table.sheet);
    const [from, to] = [earlierSheets[index], nextSheets[index]];
    const fitted = from && to && carryTable(table, from, to, notes);
    if (!fitted) notes.push(say.tableNotFound(table));
    return fitted ?? [];
  });
  return { corrections: { encoding, tables: carried }, notes };
}

function sheetsOf({ reading, grids }: ReadResult): Sheet[] {
  return grids.map((grid) => ({
    ...grid,
    areas: reading.tables.flatMap(({ sheet, range }) => (sheet === grid.sheet && parseArea(range)) || []),
  }));
}

function carryTable(
  table: TableCorrection,
  from: Sheet,
  to: Sheet,
  notes: ReadingNote[],
): TableCorrection | undefined {
  const area = parseArea(table.range);
  const first = area && firstRow(area, from, to);
  if (!area || !first) return undefined;

  const beneath = area.bottom === Infinity ? undefined : rowBeneath(area, from, to, first);
  if (area.bottom !== Infinity)
    notes.push(beneath ? say.endsAbove(beneath) : say.endLeftOpen(area.bottom + 1));
  const last = beneath ? beneath.row - 1 : Infinity;

  const carryRows = (fate: say.Fate): number[] | undefined => {
    const rows = (table[fate] ?? []).map((number) => {
      const found = findRow(number, from, to);
      return { number, found: found && found.row >= first && found.row <= last ? found : undefined };
    });
    const found = rows.flatMap((row) => row.found ?? []);
    const lost = rows
      .filter((row) => !row.found)
      .map(({ number }) => rowAt(from, number) ?? { row: number, cells: [] });
    if (found.length > 0) notes.push(say.rowsFound(fate, found));
    if (lost.length > 0) notes.push(say.rowsNotFound(fate, lost));
    return found.length > 0 ? found.map(({ row }) => row) : undefined;
  };

  return {
    ...table,
    sheet: to.sheet,
    range: areaAddress({ ...area, top: first - 1, bottom: last - 1 }).replace('Infinity', ''),
    leave_out_rows: carryRows('leave_out_rows'),
    keep_rows: carryRows('keep_rows'),
  };
}

/** Only a table above can push a table down. Then its first row has to be recognised. */
function firstRow(area: Area, from: Sheet, to: Sheet): number | undefined {
  const number = area.top + 1;
  if (number <= to.row_count && !from.areas.some(({ bottom }) => bottom < area.top)) return number;

  const row = rowAt(from, number);
  if (!row) return undefined;
  // Stacked tables often share a header, so the second of two is matched with the second of two.
  const [before, now] = [rowsLike(row, from), rowsLike(row, to)];
  return before.length === now.length ? now[before.indexOf(row)]?.row : undefined;
}

/** The row that the user's last row shut out, where it now stands. */
function rowBeneath(area: Area, from: Sheet, to: Sheet, first: number): GridRow | undefined {
  let number = area.bottom + 2;
  for (let row = rowAt(from, number); row && filledCells(row).length === 0; row = rowAt(from, number))
    number++;
  const found = findRow(number, from, to);
  if (!found || found.row <= first + 1) return undefined;
  // More rows beneath it than before are new data, unless they belong to another table.
  const startsTable = from.areas.some(({ top }) => top + 1 === number);
  return startsTable || to.row_count - found.row <= from.row_count - number ? found : undefined;
}
