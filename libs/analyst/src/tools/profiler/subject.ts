import type { Column } from '@app/sheets/reading.contract.js';
import type { Result } from '../../analyst.contract.js';
import { cellText, markdownTable } from '../../markdown.js';
import type { Rows } from '../../selection/select.js';
import type { Workbench } from '../../workbench.js';

export const SHOWN_COLUMNS = 20;
export const EXAMPLE_ROWS = 10;
const EXAMPLE_COLUMNS = 8;
const LONGEST_CELL = 40;

/** What the checks look at. */
export interface Subject extends Rows {
  bench: Workbench;
  columns: Column[];
  /** Whether the caller chose the columns. */
  isChosen: boolean;
  /** `FROM … WHERE …` */
  from: string;
}

/** The first rows and columns of a result, as they stand. A long text is left out whole, since part of one could mislead. */
export function examplesTable({ columns, rows }: Result): string {
  const cut = (cells: string[]): string[] =>
    cells.length > EXAMPLE_COLUMNS ? [...cells.slice(0, EXAMPLE_COLUMNS), '…'] : cells;
  const shown = rows
    .slice(0, EXAMPLE_ROWS)
    .map((row) => cut(row.map(cellText)).map((text) => (text.length > LONGEST_CELL ? '…' : text)));
  return markdownTable(cut(columns), shown);
}
