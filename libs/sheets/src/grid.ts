import type { ReadingNote } from './reading.contract.js';

/** Text is trimmed and never empty. A workbook's dates are ISO text, and its errors are text such as `#DIV/0!`. */
export type Value = string | number | boolean;
export type Cell = Value | undefined;

/** Counted from zero, with both ends included. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** One sheet as it was saved, whatever the format. */
export interface Grid {
  name: string;
  /** Indexed by place in the sheet. An empty row is a hole, and no row ends with an empty cell. */
  rows: (Cell[] | undefined)[];
  merges: Area[];
  notes: ReadingNote[];
}

export interface Workbook {
  format: string;
  reader: string;
  grids: Grid[];
  notes: ReadingNote[];
}

export function textCell(text: string): Cell {
  return text.trim().normalize() || undefined;
}

/** The row as a grid holds it. */
export function gridRow(cells: Cell[]): Cell[] | undefined {
  const width = cells.findLastIndex(isFilled) + 1;
  return width > 0 ? cells.slice(0, width) : undefined;
}

export function isFilled(cell: Cell): cell is Value {
  return cell !== undefined;
}

export function filledCount(cells: Cell[] = []): number {
  return cells.filter(isFilled).length;
}

export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnLetters(Math.floor(column / 26) - 1) + letter;
}

export function areaAddress({ top, left, bottom, right }: Area): string {
  return `${cellAddress(top, left)}:${cellAddress(bottom, right)}`;
}

export function cellAddress(row: number, column: number): string {
  return `${columnLetters(column)}${row + 1}`;
}
