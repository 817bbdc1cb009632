import type { CellReader, Look } from '../columns/cell-reader.js';
import type { Area } from '../grid/area.js';
import type { Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';

const SAMPLE_ROWS = 8;

/** A part of a sheet, with the number of filled cells in each row. Most rows need no closer look than that. */
export class Region {
  readonly grid: Grid;
  /** The columns that hold anything. */
  readonly columns: number[] = [];
  readonly top: number;
  /** The last row that holds anything. */
  readonly bottom: number;
  private readonly counts: Uint16Array;

  constructor(
    readonly cells: CellReader,
    area: Area,
  ) {
    const { grid } = cells;
    const right = Math.min(area.right, grid.columnCount - 1);
    let end = area.top;
    for (let column = area.left; column <= right; column++) {
      const { kinds } = grid.column(column);
      let last = Math.min(area.bottom, grid.rowCount - 1, kinds.length - 1);
      while (last >= area.top && kinds[last] === Kind.Empty) last--;
      if (last < area.top) continue;
      this.columns.push(column);
      end = Math.max(end, last + 1);
    }
    this.grid = grid;
    this.top = area.top;
    this.bottom = end - 1;
    this.counts = new Uint16Array(end - area.top);
    for (const column of this.columns)
      countFilled(grid.column(column).kinds.subarray(area.top, end), this.counts);
  }

  count(row: number): number {
    return this.counts[row - this.top] ?? 0;
  }

  /** The first filled row below `row`. Past the last one, that is a row beyond `bottom`. */
  next(row: number): number {
    let next = row + 1;
    while (next <= this.bottom && this.count(next) === 0) next++;
    return next;
  }

  /** Up to `most` filled rows below `row`. */
  rowsBelow(row: number, most = SAMPLE_ROWS): number[] {
    const rows: number[] = [];
    for (let next = this.next(row); next <= this.bottom; next = this.next(next))
      if (rows.push(next) === most) break;
    return rows;
  }

  /** The filled rows from `top` to `bottom`. */
  rowsBetween(top: number, bottom: number): Int32Array {
    const rows = new Int32Array(Math.max(0, Math.min(bottom, this.bottom) - top + 1));
    let length = 0;
    for (let row = top; row < top + rows.length; row++) if (this.counts[row - this.top]) rows[length++] = row;
    return rows.subarray(0, length);
  }

  /** The columns in which the row is filled. */
  filled(row: number): number[] {
    const count = this.count(row);
    const filled: number[] = [];
    for (let at = 0; filled.length < count && at < this.columns.length; at++)
      if (this.grid.kind(row, this.columns[at]!) !== Kind.Empty) filled.push(this.columns[at]!);
    return filled;
  }

  texts(row: number): string[] {
    return this.filled(row).map((column) => this.grid.text(row, column));
  }

  hasFigures(row: number): boolean {
    return this.filled(row).some((column) => isFigure(this.cells.look(row, column)));
  }

  /** Whether the column holds more figures than words in these rows. In a tie the last decides, as words may be a header. */
  holdsFigures(column: number, rows: number[]): boolean {
    const looks = rows.map((row) => this.cells.look(row, column));
    const lead = looks.filter(isFigure).length - looks.filter((look) => look === 'text').length;
    return lead > 0 || (lead === 0 && isFigure(looks.at(-1) ?? 'empty'));
  }
}

/** A value of any type but text. */
export function isFigure(look: Look): boolean {
  return look !== 'text' && look !== 'empty' && look !== 'missing';
}

export function overlap(a: Area, b: Area): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

export function wholeSheet({ rowCount, columnCount }: Grid): Area {
  return { top: 0, left: 0, bottom: rowCount - 1, right: columnCount - 1 };
}

/** Up to `most` of the rows, evenly spread. */
export function sampleOf(rows: ArrayLike<number>, most: number): number[] {
  const length = Math.min(most, rows.length);
  return Array.from({ length }, (_, at) => rows[Math.floor((at * rows.length) / length)]!);
}

export function without(rows: Int32Array, unwanted: Iterable<number>): Int32Array {
  const set = new Set(unwanted);
  return set.size > 0 ? rows.filter((row) => !set.has(row)) : rows;
}

function countFilled(kinds: Uint8Array, counts: Uint16Array): void {
  // One for any kind but Empty, with no branch to mispredict.
  for (let at = 0; at < kinds.length; at++) counts[at]! += (kinds[at]! + 255) >> 8;
}
