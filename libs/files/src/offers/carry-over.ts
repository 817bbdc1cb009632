import { type Area, areaAddress, parseArea } from '@app/sheets';
import type { Corrections, Encoding, ReadingNote, TableCorrection } from '@app/sheets/reading.contract.js';
import type { ReadResult, StoredReading, StoredTable } from '../stored-reading.contract.js';
import { filledCells, findRow, rowAt } from './find-row.js';
import { findShift, pairSheet, type SheetPair } from './find-table.js';
import * as say from './offer-notes.js';

interface Fitted<Correction> {
  corrections: Correction;
  /** What would change, and what could not be carried over. */
  notes: ReadingNote[];
}

/**
 * Fits one file's corrections to the next, or gives undefined when that has another layout.
 * A row number means another row there, so each table and row is found again by what it says.
 */
export function carryOver(
  { encoding, tables }: Corrections,
  earlier: ReadResult,
  next: ReadResult,
): Fitted<Corrections> | undefined {
  const locate = (table?: StoredTable): Located | undefined => {
    const sheets = table && pairSheet(table.sheet, earlier.grids, next.grids);
    const shift = sheets && findShift(table, sheets);
    return sheets && shift !== undefined ? { ...sheets, table, shift } : undefined;
  };
  const places = tables.map((correction) => locate(tableUnder(correction, earlier.reading)));
  const hasSameLayout = tables.length > 0 ? places.some(Boolean) : locate(earlier.reading.tables[0]);
  if (!hasSameLayout) return undefined;

  const fitted = tables.map((correction, index) => {
    const place = places[index];
    return place
      ? carryTable(correction, place, earlier.reading, next.reading)
      : { corrections: [], notes: [say.tableNotFound(correction)] };
  });
  const newEncoding = encoding && needsEncoding(encoding, next.reading) ? encoding : undefined;
  return {
    corrections: { encoding: newEncoding, tables: fitted.flatMap(({ corrections }) => corrections) },
    notes: [...(newEncoding ? [say.readAs(newEncoding)] : []), ...fitted.flatMap(({ notes }) => notes)],
  };
}

interface Located extends SheetPair {
  table: StoredTable;
  shift: number;
}

/** Text that was recognised as Unicode is no guess. */
const needsEncoding = (chosen: Encoding, { encoding }: StoredReading): boolean =>
  encoding !== undefined && encoding !== chosen && !encoding.startsWith('utf-');

/** The first table that a correction's range meets. */
function tableUnder({ sheet, range }: TableCorrection, { tables }: StoredReading): StoredTable | undefined {
  const { top, left, bottom, right } = parseArea(range)!;
  return tables.find((table) => {
    const area = parseArea(table.range)!;
    const overlaps = area.top <= bottom && top <= area.bottom && area.left <= right && left <= area.right;
    return table.sheet === sheet && overlaps;
  });
}

function carryTable(
  correction: TableCorrection,
  place: Located,
  earlier: StoredReading,
  next: StoredReading,
): Fitted<TableCorrection[]> {
  const { table, to, shift } = place;
  const chosen = parseArea(correction.range)!;
  const top = Math.max(0, chosen.top + shift);
  const bottom = chosen.bottom === Infinity ? Infinity : findBottom(chosen.bottom, top, place, earlier);
  const area = { ...chosen, top, bottom: bottom ?? Infinity };
  const leftOut = carryRows('leave_out_rows', correction, area, place);
  const kept = carryRows('keep_rows', correction, area, place);
  const fitted = {
    ...correction,
    sheet: to.sheet,
    range: areaAddress(area).replace('Infinity', ''),
    leave_out_rows: leftOut.corrections,
    keep_rows: kept.corrections,
  };

  const present = tableUnder(fitted, next);
  const isInPlace = present?.header_rows === table.header_rows && liesAt(present, area);
  const notes = [
    ...(isInPlace ? [] : [say.tableAt(fitted, table.header_rows)]),
    ...(bottom === undefined ? [say.endLeftOpen(chosen.bottom + 1)] : []),
    ...table.columns.flatMap(({ name, letter = '' }) => {
      const { type, date_order } = correction.columns?.[letter] ?? {};
      const hasType = isInPlace && present.columns.some((now) => now.letter === letter && now.type === type);
      return [type && !hasType && type, date_order].flatMap((way) =>
        way ? say.columnAs(letter, name, way) : [],
      );
    }),
    ...leftOut.notes,
    ...kept.notes,
  ];
  return { corrections: notes.some(say.isChange) ? [fitted] : [], notes };
}

function liesAt({ range }: StoredTable, area: Area): boolean {
  const { bottom } = parseArea(range)!;
  return range === areaAddress(area.bottom === Infinity ? { ...area, bottom } : area);
}

/** A chosen last row follows the row that it shut out, or else the end of the sheet. */
function findBottom(
  bottom: number,
  top: number,
  { from, to }: SheetPair,
  { tables }: StoredReading,
): number | undefined {
  if (bottom + 1 >= from.row_count) return to.row_count - 1;
  const beneath = from.rows.find((row) => row.row > bottom + 1 && filledCells(row).length > 0);
  const found = beneath && findRow(beneath.row, from, to);
  if (!found) return undefined;

  // More rows beneath it than before are new data, unless they belong to another table.
  const startsTable = tables.some(
    ({ sheet, range }) => sheet === from.sheet && parseArea(range)!.top >= beneath.row - 1,
  );
  const isLast = startsTable || to.row_count - found.row <= from.row_count - beneath.row;
  return isLast && found.row - 2 > top ? found.row - 2 : undefined;
}

function carryRows(
  fate: say.Fate,
  correction: TableCorrection,
  { top, bottom }: Area,
  { from, to }: SheetPair,
): Fitted<number[] | undefined> {
  const rows = (correction[fate] ?? []).map((number) => {
    const match = findRow(number, from, to);
    return { number, match: match && match.row > top && match.row <= bottom + 1 ? match : undefined };
  });
  const found = rows.flatMap(({ match }) => match ?? []);
  const lost = rows.flatMap(({ number, match }) =>
    match ? [] : (rowAt(from, number) ?? { row: number, cells: [] }),
  );
  return {
    corrections: found.length > 0 ? found.map(({ row }) => row) : undefined,
    notes: [
      ...(found.length > 0 ? [say.rowsFound(fate, found)] : []),
      ...(lost.length > 0 ? [say.rowsNotFound(fate, lost)] : []),
    ],
  };
}
