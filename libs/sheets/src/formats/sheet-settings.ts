import { type Area, columnLetters } from '../grid/area.js';
import type { Grid } from '../grid/grid.js';
import { checkLimit } from '../limits.js';
import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';

/** What a workbook says of a sheet besides its cells. It may reach far past them, to row 1,048,576. */
export class SheetSettings {
  readonly merges: Area[] = [];
  /** Each is a first and a last index. */
  readonly hiddenRows: [number, number][] = [];
  readonly hiddenColumns: [number, number][] = [];

  constructor(private readonly isHidden = false) {}

  /** Gives a filled grid the part that bears on its cells. */
  applyTo(grid: Grid): void {
    this.addMerges(grid);
    for (const row of indexesBelow(grid.rowCount, this.hiddenRows)) grid.hiddenRows.push(row);
    const columns = indexesBelow(grid.columnCount, this.hiddenColumns).filter(
      (column) => grid.column(column).kinds.length > 0,
    );
    if (this.isHidden) grid.notes.push(HIDDEN_SHEET);
    if (columns.length > 0) grid.notes.push(hiddenColumnsNote(columns));
  }

  private addMerges(grid: Grid): void {
    let cells = 0;
    for (const { top, left, ...end } of this.merges) {
      const bottom = Math.min(end.bottom, grid.rowCount - 1);
      const right = Math.min(end.right, grid.columnCount - 1);
      if (bottom < top || right < left || (bottom === top && right === left)) continue;
      checkLimit('cells', (cells += (bottom - top + 1) * (right - left + 1)));
      grid.merges.push({ top, left, bottom, right });
    }
  }
}

function indexesBelow(count: number, spans: [number, number][]): number[] {
  const indexes: number[] = [];
  let next = 0;
  for (const [first, last] of spans.toSorted(([a], [b]) => a - b)) {
    for (next = Math.max(next, first); next <= last && next < count; next++) indexes.push(next);
  }
  return indexes;
}

const HIDDEN_SHEET = note(
  'hidden_sheet',
  'This sheet is hidden in the workbook.',
  '此工作表在工作簿中是隐藏的。',
);

function hiddenColumnsNote(columns: number[]): ReadingNote {
  const list = examples(columns, columnLetters);
  return note(
    'hidden_columns',
    `Columns that are hidden in the sheet are read like the others: ${list}.`,
    `工作表中隐藏的列已照常读取：${list}。`,
  );
}

export function chartSheetNotes(names: string[]): ReadingNote[] {
  if (names.length === 0) return [];
  const list = examples(names, quoted);
  return [
    note(
      'chart_sheets',
      `Sheets that hold only a chart or a macro are left out: ${list}.`,
      `以下工作表只有图表或宏，已略过：${list}。`,
    ),
  ];
}
