import { type Area, columnLetters } from '../grid/area.js';
import type { Grid } from '../grid/grid.js';
import { checkLimit } from '../limits.js';
import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';

type Span = [first: number, last: number];

/** What a workbook says of a sheet besides its cells. It may reach far past them, to row 1,048,576. */
export class SheetSettings {
  private readonly merges: Area[] = [];
  private readonly hiddenRows: Span[] = [];
  private readonly hiddenColumns: Span[] = [];

  constructor(public isHidden = false) {}

  merge(area: Area): void {
    checkLimit('merges', this.merges.push(area));
  }

  hideRows(first: number, last = first): void {
    addSpan(this.hiddenRows, first, last);
  }

  hideColumns(first: number, last = first): void {
    addSpan(this.hiddenColumns, first, last);
  }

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

/** People hide all the unused rows of a sheet, so neighbours are joined. */
function addSpan(spans: Span[], first: number, last: number): void {
  const previous = spans.at(-1);
  if (previous?.[1] === first - 1) previous[1] = last;
  else checkLimit('rows', spans.push([first, last]));
}

function indexesBelow(count: number, spans: Span[]): number[] {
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
