import type { Cell } from '@app/figures';
import { areaAddress, columnLetters } from '@app/sheets';
import type { TableCorrection } from '@app/sheets/reading.contract.js';

/** As many as a correction may name. */
const MAX_KEPT_ROWS = 10_000;
/** JSON has no exact decimals and no dates, so they travel as strings. */
const DECIMAL_OR_DATE = /^(-?(0|[1-9]\d*)\.\d+|\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?)$/;

/** Rows of JSON values, such as another program's result. */
export interface GivenTable {
  /** With no ending: `sales` becomes the file `sales.xlsx`, with the table `df_sales`. */
  name: string;
  columns: string[];
  rows: unknown[][];
}

/** A nested value becomes its JSON text. */
export function cellsOf({ columns, rows }: GivenTable): Cell[][] {
  return rows.map((row) =>
    columns.map((_, at) => {
      const value = row[at] ?? null;
      return value !== null && typeof value === 'object' ? JSON.stringify(value) : (value as Cell);
    }),
  );
}

/** Tells the reader what it would otherwise guess: where the table lies, and which columns are text. */
export function layoutOf(sheet: string, width: number, rows: Cell[][]): TableCorrection {
  const isText = (cell: Cell | undefined): boolean =>
    typeof cell === 'string' && cell !== '' && !DECIMAL_OR_DATE.test(cell);
  const textColumns = [...Array(width).keys()].filter((at) => rows.some((row) => isText(row[at])));
  // In a sheet, a row with one value is often a heading or a remark.
  const loneValues = rows.flatMap((row, at) =>
    row.filter((cell) => cell !== null).length === 1 ? at + 2 : [],
  );
  return {
    sheet,
    range: areaAddress({ top: 0, left: 0, bottom: rows.length, right: width - 1 }),
    header_rows: 1,
    keep_rows: loneValues.slice(0, MAX_KEPT_ROWS),
    columns: Object.fromEntries(textColumns.map((at) => [columnLetters(at), { type: 'text' }])),
  };
}
