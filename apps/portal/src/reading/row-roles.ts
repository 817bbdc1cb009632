import { formatRows, parseRange, parseRows } from './range.js';
import type { TableDraft, TableFields } from './table-draft.js';

export type RowRole = 'header' | 'data' | 'total' | 'skipped' | 'leftOut';

/** Tells what each row is to a table, with the changes that have not been read yet. Rows outside it have no role. */
export function rowRoles(draft: TableDraft): (row: number) => RowRole | undefined {
  const range = parseRange(draft.range);
  const [leftOut, kept] = [new Set(parseRows(draft.leaveOut)), new Set(parseRows(draft.keep))];
  const readersRole = readersRoles(draft);

  return (row) => {
    if (!range || row < range.top || row > range.bottom) return undefined;
    if (row < range.top + draft.headerRows) return 'header';
    if (leftOut.has(row)) return 'leftOut';
    return kept.has(row) ? 'data' : readersRole(row);
  };
}

/** What the last reading made of a row by itself. A row that it did not judge is taken for data. */
function readersRoles({ table, saved }: TableDraft): (row: number) => RowRole {
  const firstRow = table ? parseRange(table.range)!.top + table.header_rows : 0;
  const [totals, nonData] = [new Set(table?.totals?.sheet_rows), new Set(table?.non_data_rows)];
  const leftOut = new Set(saved?.leave_out_rows);
  return (row) => {
    if (totals.has(row)) return 'total';
    return row >= firstRow && nonData.has(row) && !leftOut.has(row) ? 'skipped' : 'data';
  };
}

/** Takes back the user's own choice for a row. Without one, leaves out a row of data, and keeps any other. */
export function toggleRow(draft: TableDraft, row: number): Partial<TableFields> {
  const counts = rowRoles(draft)(row) === 'data';
  const [leftOut, kept] = [parseRows(draft.leaveOut) ?? [], parseRows(draft.keep) ?? []];
  const without = (rows: number[]): string => formatRows(rows.filter((other) => other !== row));
  if (leftOut.includes(row)) return { leaveOut: without(leftOut) };
  if (kept.includes(row)) return { keep: without(kept) };
  return counts ? { leaveOut: formatRows([...leftOut, row]) } : { keep: formatRows([...kept, row]) };
}
