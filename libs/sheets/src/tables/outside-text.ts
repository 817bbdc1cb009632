import { clip } from '@app/core';
import { type Area, cellAddress } from '../grid/area.js';
import type { Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';
import { note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import { isClosingText } from './words.js';

/** Further cells are only counted. */
const MAX_CELLS = 5_000;
const MAX_LINES = 8;
const MAX_LINE_LENGTH = 160;
const MAX_NOTE_LENGTH = 600;

export interface Line {
  row: number;
  column: number;
  texts: string[];
}

/** The lines around one table. */
export interface Surroundings {
  above: Line[];
  after: Line[];
}

/** Gives each filled cell outside the tables to the table that it most likely speaks of. */
export function surroundingsOf(grid: Grid, areas: Area[]): { around: Surroundings[]; notes: ReadingNote[] } {
  const around = areas.map((): Surroundings => ({ above: [], after: [] }));
  const { cells, count } = cellsOutside(grid, areas);
  for (const { row, column } of cells) {
    const text = grid.text(row, column);
    const owner = ownerOf(areas, row, column, isClosingText(text));
    const lines = around[owner]![row < areas[owner]!.top ? 'above' : 'after'];
    if (lines.at(-1)?.row === row) lines.at(-1)!.texts.push(text);
    else lines.push({ row, column, texts: [text] });
  }
  const en = `${count} filled cells of sheet "${grid.name}" lie outside its tables and are not counted.`;
  const zh = `工作表 "${grid.name}" 中有 ${count} 个非空单元格不在任何表格内，未计入。`;
  return { around, notes: count > cells.length ? [note('outside_cells', en, zh)] : [] };
}

export function surroundingNotes({ above, after }: Surroundings): ReadingNote[] {
  const notes: ReadingNote[] = [];
  if (above.length > 0) {
    const text = linesText(above);
    notes.push(
      note('text_above', `Above the table, not counted: ${text}`, `表格上方的内容，未计入数据：${text}`),
    );
  }
  if (after.length > 0) {
    const text = linesText(after);
    notes.push(
      note(
        'text_after',
        `Below or beside the table, not counted: ${text}`,
        `表格下方或旁边的内容，未计入数据：${text}`,
      ),
    );
  }
  return notes;
}

/** The first lines and the last, which stands nearest to the table or signs it. */
function linesText(lines: Line[]): string {
  const show = ({ row, column, texts }: Line, length: number): string =>
    `${cellAddress(row, column)} "${clip(
      texts
        .join(' | ')
        .replace(/\s+/g, ' ')
        .replace(/([-=_*])\1{3,}/g, '$1$1'),
      length,
    )}"`;
  const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 1), lines.at(-1)!] : lines;
  const length = Math.min(MAX_LINE_LENGTH, Math.floor(MAX_NOTE_LENGTH / shown.length));
  const texts = shown.map((line) => show(line, length));
  if (shown.length < lines.length) texts.splice(-1, 0, `… (+${lines.length - shown.length})`);
  return texts.join('; ');
}

function cellsOutside(
  grid: Grid,
  areas: Area[],
): { cells: { row: number; column: number }[]; count: number } {
  const cells: { row: number; column: number }[] = [];
  let count = 0;
  const fromTop = areas.toSorted((a, b) => a.top - b.top);
  for (let column = 0; column < grid.columnCount; column++) {
    const { kinds, values } = grid.column(column);
    let row = 0;
    const collectUpTo = (end: number): void => {
      for (; row < Math.min(end, kinds.length); row++) {
        // A merged title has been written into each of its rows.
        const isCopy =
          kinds[row] === Kind.Text && kinds[row - 1] === Kind.Text && values[row - 1] === values[row];
        if (kinds[row] !== Kind.Empty && !(isCopy && cells.at(-1)?.row === row - 1) && ++count <= MAX_CELLS)
          cells.push({ row, column });
      }
    };
    for (const { top, left, bottom, right } of fromTop) {
      if (column < left || column > right) continue;
      collectUpTo(top);
      row = Math.max(row, bottom + 1);
    }
    collectUpTo(grid.rowCount);
  }
  return { cells: cells.sort((a, b) => a.row - b.row || a.column - b.column), count };
}

/** The nearest table, leaning to the one below for a title and to the one above for a footnote. */
function ownerOf(areas: Area[], row: number, column: number, isClosing: boolean): number {
  let [owner, least] = [0, Infinity];
  areas.forEach(({ top, left, bottom, right }, at) => {
    const across = Math.max(0, left - column, column - right);
    const down =
      row < top ? (top - row) * (isClosing ? 10 : 1) : Math.max(0, row - bottom) * (isClosing ? 1 : 3.5);
    const distance = down + across * 2;
    if (distance < least) [owner, least] = [at, distance];
  });
  return owner;
}
