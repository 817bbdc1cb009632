import { isNumeric } from '../columns/number-text.js';
import { type Area, type Cell, type Grid, isFilled } from '../grid.js';
import { checkLimit } from '../limits.js';
import { note, rowExamples, rowNumbers } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import { findHeader, nameColumns } from './header.js';
import { setTotalsAside } from './total-rows.js';

const FOOTNOTE = /^([#*]|(notes?|sources?|注|备注|说明|(数据|资料)?来源|制表人?)\s*[:：])/i;

/** Where a table lies in its grid. Rows and columns are places in the sheet, counted from zero. */
export interface Layout {
  area: Area;
  rows: number[];
  columns: { name: string; index: number }[];
  notes: ReadingNote[];
}

/** Takes a sheet to hold one table, with one header row. */
export function findTable(grid: Grid): Layout | undefined {
  const filled: number[] = [];
  grid.rows.forEach((cells, row) => cells && filled.push(row));
  if (filled.length === 0) return undefined;

  const { top, header } = findHeader(grid, filled);
  const bottom = lastRow(grid, filled, top);
  const inside = filled.filter((row) => row >= top && row <= bottom);
  const outside = filled.filter((row) => row < top || row > bottom);
  const indexes = filledColumns(grid, inside);
  checkLimit('columns', indexes.length);

  const body = header ? inside.slice(1) : inside;
  const repeats = new Set(header ? body.filter((row) => areSame(grid.rows[row]!, header)) : []);
  const detail = setTotalsAside(
    grid,
    body.filter((row) => !repeats.has(row)),
  );
  if (detail.rows.length === 0) return undefined;
  const named = nameColumns(grid, header && top, indexes);

  const notes = [...named.notes, ...detail.notes];
  const gaps = inside.filter((row) => row > top && !grid.rows[row - 1]);
  if (outside.length > 0) notes.unshift(outsideNote(grid, outside));
  if (repeats.size > 0) notes.push(repeatedHeaderNote([...repeats]));
  if (gaps.length > 0) notes.push(emptyRowsNote(gaps));

  const area = { top, left: indexes[0]!, bottom, right: indexes.at(-1)! };
  return { area, rows: detail.rows, columns: named.columns, notes };
}

/** Footnotes are lone texts at the end, from an empty row, a merge across columns or a "Note:" onwards. */
function lastRow(grid: Grid, filled: number[], top: number): number {
  const isLoneText = (row: number): boolean => {
    const values = grid.rows[row]!.filter(isFilled);
    return values.length === 1 && !isNumeric(values[0]);
  };
  const isSetApart = (row: number): boolean =>
    !grid.rows[row - 1] ||
    FOOTNOTE.test(String(grid.rows[row]![0])) ||
    grid.merges.some((merge) => merge.top === row && merge.right > merge.left);

  if (isLoneText(top)) return filled.at(-1)!;
  const tail = filled.findLastIndex((row) => row === top || !isLoneText(row)) + 1;
  const footnote = filled.findIndex((row, at) => at >= tail && isSetApart(row));
  return footnote < 0 ? filled.at(-1)! : filled[footnote - 1]!;
}

function areSame(cells: Cell[], others: Cell[]): boolean {
  return cells.length === others.length && cells.every((cell, column) => cell === others[column]);
}

function filledColumns(grid: Grid, rows: number[]): number[] {
  const used: boolean[] = [];
  for (const row of rows) grid.rows[row]!.forEach((cell, column) => (used[column] ||= isFilled(cell)));
  return used.flatMap((isUsed, column) => (isUsed ? [column] : []));
}

function outsideNote(grid: Grid, rows: number[]): ReadingNote {
  const list = rowExamples(grid, rows);
  return note(
    'outside_rows',
    `Rows above or below the table are left out (${rows.length}): ${list}`,
    `表格上方或下方有 ${rows.length} 行未计入数据：${list}`,
  );
}

function repeatedHeaderNote(rows: number[]): ReadingNote {
  const list = rowNumbers(rows);
  return note(
    'repeated_header',
    `Rows that repeat the header are left out: ${list}.`,
    `第 ${list} 行与表头重复，未计入数据。`,
  );
}

function emptyRowsNote(rowsBelow: number[]): ReadingNote {
  const list = rowNumbers(rowsBelow);
  return note(
    'empty_rows',
    `Empty rows are skipped, and the same table is taken to go on at row ${list}. A second table belongs on a sheet of its own.`,
    `已跳过空行，第 ${list} 行起仍按同一张表读取。如果那是另一张表，请放到单独的工作表中。`,
  );
}
