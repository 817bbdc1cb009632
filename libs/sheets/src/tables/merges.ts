import { isNumeric } from '../columns/number-text.js';
import { type Area, areaAddress, type Grid } from '../grid.js';
import { examples, note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { Layout } from './find-table.js';

// Under these headers a number names something, and is no amount.
const LABEL_HEADER = /(\b|_)(id|no\.?|code)$|^(year|quarter|month|week|[年季月][份度]?)$|[号码#]$/i;

/** Writes a merged label into each of its rows. A merged amount stays in its first cell, and so counts once. */
export function spreadMerges(grid: Grid, { rows, columns }: Layout): ReadingNote[] {
  const labelColumns = new Set(
    columns.filter(({ name }) => LABEL_HEADER.test(name)).map(({ index }) => index),
  );
  const merges = grid.merges.filter(({ top }) => top >= rows[0]! && top <= rows.at(-1)!);

  for (const { top, left, bottom, right } of merges) {
    const value = grid.rows[top]?.[left];
    const isLabel = labelColumns.has(left) || !isNumeric(value);
    grid.rows.slice(top, bottom + 1).forEach((cells, at) => {
      // A merge may hide values that the sheet no longer shows.
      cells?.fill(undefined, left, right + 1);
      if (cells && (isLabel || at === 0)) cells[left] = value;
    });
  }
  return merges.length > 0 ? [mergesNote(merges)] : [];
}

function mergesNote(merges: Area[]): ReadingNote {
  const list = examples(merges, areaAddress);
  return note(
    'merged_cells',
    `Merged cells (${merges.length}): ${list}. A merged label fills each of its rows; a merged amount stands in its first row only, so it counts once.`,
    `有 ${merges.length} 处合并单元格：${list}。合并的标签已填入所跨的每一行；合并的数值只保留在第一行，只计一次。`,
  );
}
