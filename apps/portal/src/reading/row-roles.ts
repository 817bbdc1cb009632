import { formatRows, parseRange, parseRows } from './range.js';
import type { TableDraft, TableFields } from './table-draft.js';

export type RowRole = 'header' | 'data' | 'total' | 'leftOut';

/** Tells what each row is to a table, with the changes that have not been read yet. Rows outside it have no role. */
export function rowRoles(draft: TableDraft): (row: number) => RowRole | undefined {
  const range = parseRange(draft.range);
  const [leftOut, kept] = [new Set(parseRows(draft.leaveOut)), new Set(parseRows(draft.keep))];
  const totals = new Set(draft.table?.totals?.sheet_rows);

  return (row) => {
    if (!range || row < range.top || row > range.bottom) return undefined;
    if (row < range.top + draft.headerRows) return 'header';
    if (leftOut.has(row)) return 'leftOut';
    if (kept.has(row)) return 'data';
    return totals.has(row) ? 'total' : 'data';
  };
}

/** Takes back the user's own choice for a row. Without one, leaves out a row of data, and keeps any other. */
export function toggleRow(draft: TableDraft, row: number): Partial<TableFields> {
  const [leftOut, kept] = [parseRows(draft.leaveOut) ?? [], parseRows(draft.keep) ?? []];
  const without = (rows: number[]): string => formatRows(rows.filter((other) => other !== row));
  if (leftOut.includes(row)) return { leaveOut: without(leftOut) };
  if (kept.includes(row)) return { keep: without(kept) };
  return rowRoles(draft)(row) === 'data'
    ? { leaveOut: formatRows([...leftOut, row]) }
    : { keep: formatRows([...kept, row]) };
}
