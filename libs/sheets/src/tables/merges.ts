import { isNumeric } from '../columns/number-text.js';
import { type Area, cellAddress, type Grid } from '../grid.js';
import { examples, note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';

/** Writes a merged label into each of its rows. A merged amount stays in its first cell, and so counts once. */
export function spreadMerges(grid: Grid, rows: number[]): ReadingNote[] {
  const merges = grid.merges.filter(({ top }) => top >= rows[0]! && top <= rows.at(-1)!);
  for (const merge of merges) spread(grid, merge);
  return merges.length > 0 ? [mergesNote(merges)] : [];
}

function spread({ rows }: Grid, { top, left, bottom, right }: Area): void {
  const value = rows[top]?.[left];
  for (let row = top; row <= Math.min(bottom, rows.length - 1); row++) {
    // A merge may hide values that the sheet no longer shows.
    const cells = rows[row]?.fill(undefined, left, right + 1);
    if (cells && (row === top || !isNumeric(value))) cells[left] = value;
  }
}

function mergesNote(merges: Area[]): ReadingNote {
  const list = examples(
    merges,
    (at) => `${cellAddress(at.top, at.left)}:${cellAddress(at.bottom, at.right)}`,
  );
  return note(
    'merged_cells',
    `Merged cells (${merges.length}): ${list}. A merged label fills each of its rows; a merged number stands in its first row only, so it counts once.`,
    `有 ${merges.length} 处合并单元格：${list}。合并的文字已填入所跨的每一行；合并的数字只保留在第一行，只计一次。`,
  );
}
