import type { FileDetail } from '@app/files/files.contract.js';
import type { ColumnCorrection, RawGrid, Table, TableCorrection } from '@app/sheets/reading.contract.js';
import { formatRange, formatRows, overlap, parseRange, parseRows, type Range } from './range.js';

/** A table's settings as the user types them, so any of them may be unfinished. */
export interface TableFields {
  range: string;
  headerRows: number;
  leaveOut: string;
  keep: string;
  columns: Record<string, ColumnCorrection>;
}

export interface TableDraft extends TableFields {
  sheet: string;
  /** As it was last read. A table that is being added has none yet. */
  table?: Table;
  /** The correction that it was last read with. */
  saved?: TableCorrection;
  isEdited: boolean;
}

/** A draft for each table, in the file's order, and for any correction that gave no table. */
export function draftsOf({ tables, corrections }: FileDetail): TableDraft[] {
  const unused = new Set(corrections.tables);
  const drafts = tables.map((table) => {
    const saved = [...unused].find(
      ({ sheet, range }) => sheet === table.sheet && overlap(parseRange(range), parseRange(table.range)),
    );
    if (saved) unused.delete(saved);
    return draftOf(table, table, saved);
  });
  return [...drafts, ...[...unused].map((saved) => draftOf(saved, undefined, saved))];
}

export function draftOf(place: Table | TableCorrection, table?: Table, saved?: TableCorrection): TableDraft {
  return {
    sheet: place.sheet,
    table,
    saved,
    isEdited: false,
    range: saved && hasLastRow(saved) ? saved.range : place.range,
    headerRows: place.header_rows ?? 1,
    leaveOut: formatRows(saved?.leave_out_rows),
    keep: formatRows(saved?.keep_rows),
    columns: saved?.columns ?? {},
  };
}

/** Proposes the first filled row beneath the sheet's tables, which is where a missed one usually is. */
export function newDraft({ sheet, rows, column_count }: RawGrid, drafts: TableDraft[]): TableDraft {
  const ends = drafts.map((draft) => (draft.sheet === sheet && parseRange(draft.range)?.bottom) || 0);
  const top = rows.find(({ row, cells }) => row > Math.max(0, ...ends) && cells.some(Boolean))?.row;
  const range = top ? formatRange({ top, left: 1, bottom: Infinity, right: column_count }) : '';
  return { ...draftOf({ sheet, range }), isEdited: true };
}

const hasLastRow = ({ range }: TableCorrection): boolean => /\d$/.test(range);

/** Undefined while a field cannot be understood. */
export function correctionOf(draft: TableDraft): TableCorrection | undefined {
  if (!draft.isEdited) return draft.saved;
  const [range, leaveOut, keep] = [parseRange(draft.range), parseRows(draft.leaveOut), parseRows(draft.keep)];
  if (!range || !leaveOut || !keep) return undefined;
  return {
    sheet: draft.sheet,
    range: formatRange(isLastRowChosen(draft, range) ? range : { ...range, bottom: Infinity }),
    header_rows: draft.headerRows,
    leave_out_rows: leaveOut.length > 0 ? leaveOut : undefined,
    keep_rows: keep.length > 0 ? keep : undefined,
    columns: Object.keys(draft.columns).length > 0 ? draft.columns : undefined,
  };
}

/** A last row that the reader found stays the reader's to find, so the correction also fits a longer file. */
function isLastRowChosen({ table, saved }: TableDraft, { bottom }: Range): boolean {
  return !table || (!!saved && hasLastRow(saved)) || bottom !== parseRange(table.range)?.bottom;
}
