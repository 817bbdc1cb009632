import type { Grid } from '../../grid/grid.js';
import { Kind } from '../../grid/kind.js';
import { note, rowNumbers } from '../../notes.js';
import type { ReadingNote } from '../../reading.contract.js';

/** The number of fields that accounts for the most delimiters, which a long preamble does not outweigh. */
export function usualWidth(widths: number[]): number {
  const rowsByWidth = new Map<number, number>();
  for (let from = 0, to = 0; from < widths.length; from = to) {
    const width = widths[from]!;
    while (to < widths.length && widths[to] === width) to++;
    rowsByWidth.set(width, (rowsByWidth.get(width) ?? 0) + to - from);
  }
  let usual = { width: 1, weight: 0 };
  for (const [width, rows] of rowsByWidth) {
    // One row sets no rule, however wide it is.
    const weight = rows > 1 ? rows * (width - 1) : Math.sign(width - 1) / 2;
    if (weight > usual.weight) usual = { width, weight };
  }
  return usual.width;
}

/**
 * An unquoted delimiter shifts a row's values, and a broken download cuts the last row short.
 * `widths` holds each row's number of fields, or zero for a row with no value.
 */
export function raggedNotes(grid: Grid, widths: number[]): ReadingNote[] {
  const ragged = blocksOf(widths).flatMap(([top, end]) => raggedRows(grid, top, widths.slice(top, end)));
  if (endsInFirstField(grid, widths)) ragged.push(widths.length - 1);
  if (ragged.length === 0) return [];
  const list = rowNumbers(ragged);
  const en = `Rows with more or fewer fields than those around them may have shifted or missing values (${ragged.length}): ${list}.`;
  const zh = `有 ${ragged.length} 行的字段数与前后各行不同，其中的值可能错位或缺失：第 ${list} 行。`;
  return [note('ragged_rows', en, zh)];
}

/** A last line such as `10` or `2025-0`, right under a full row, is no footnote. */
function endsInFirstField(grid: Grid, widths: number[]): boolean {
  const last = widths.length - 1;
  return (
    widths[last] === 1 &&
    (widths[last - 1] ?? 0) > 1 &&
    /^[A-Z]*[-\d/.: ]*\d[-/.:]?$/.test(grid.text(last, 0))
  );
}

/** Stacked tables each have their own width. One may start where two filled rows follow an empty one. */
function blocksOf(widths: number[]): [top: number, end: number][] {
  const tops = [0];
  for (let empty = widths.indexOf(0); empty >= 0; empty = widths.indexOf(0, empty + 1)) {
    if (widths[empty + 1] && widths[empty + 2]) tops.push(empty + 1);
  }
  return tops.map((top, index) => [top, tops[index + 1] ?? widths.length]);
}

function raggedRows(grid: Grid, top: number, widths: number[]): number[] {
  const usual = usualWidth(widths);
  // A line that was not split at all is a title, a heading or a footnote.
  const isOdd = (width: number): boolean => width > 1 && width !== usual;
  if (!widths.some(isOdd)) return [];

  const regular = [...widths.keys()].filter((index) => widths[index] === usual).map((index) => top + index);
  const filled = regular.map((row) => filledWidth(grid, row, usual));
  const mostFilled = filled.reduce((most, width) => Math.max(most, width));
  // Where the last field may be empty, a shifted row looks like one with a trailing delimiter.
  const mayEndEmpty = filled.some((width) => width < usual);
  const isSuspect = (row: number, width: number): boolean => {
    if (width < usual) return width < mostFilled;
    return filledWidth(grid, row, width) > (mayEndEmpty ? Math.min(mostFilled, usual - 1) : usual);
  };

  // What stands above the first regular row is a preamble, unless that row is data and so has a header.
  const first = regular[0]! - Number(holdsFigures(grid, regular[0]!, usual));
  return [...widths.keys()]
    .filter(
      (index) => top + index >= first && isOdd(widths[index]!) && isSuspect(top + index, widths[index]!),
    )
    .map((index) => top + index);
}

/** A row's width without its trailing empty fields. */
function filledWidth(grid: Grid, row: number, width: number): number {
  let filled = Math.min(width, grid.columnCount);
  while (filled > 0 && grid.kind(row, filled - 1) === Kind.Empty) filled--;
  return filled;
}

function holdsFigures(grid: Grid, row: number, width: number): boolean {
  for (let column = filledWidth(grid, row, width) - 1; column >= 0; column--) {
    if (grid.kind(row, column) > Kind.Text) return true;
  }
  return false;
}
