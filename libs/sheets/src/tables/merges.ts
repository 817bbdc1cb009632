import type { CellReader } from '../columns/cell-reader.js';
import { type Area, areaAddress, cellAddress } from '../grid/area.js';
import type { Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';
import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { LayoutColumn } from './layout.js';
import { Region, wholeSheet } from './region.js';
import { namesThings } from './words.js';

/** A sheet's merged cells. Making one writes each merged label into its rows, and notes what a merge hides. */
export class Merges {
  /** By top row, then by left column. */
  private readonly areas = new Map<number, Map<number, Area>>();
  private readonly sheet: Region | undefined;

  constructor(private readonly cells: CellReader) {
    const { grid } = cells;
    const merges = soundMerges(grid);
    if (merges.length === 0) return;
    grid.notes.push(...hiddenValueNotes(grid, merges));
    for (const merge of merges) {
      clearCoveredCells(grid, merge);
      this.areas.set(
        merge.top,
        (this.areas.get(merge.top) ?? new Map<number, Area>()).set(merge.left, merge),
      );
    }
    this.sheet = new Region(cells, wholeSheet(grid));
    for (const merge of merges) if (cells.look(merge.top, merge.left) !== 'number') this.fill(merge);
  }

  startingAt(row: number, column: number): Area | undefined {
    return this.areas.get(row)?.get(column);
  }

  /** How many columns the cell spans. */
  width(row: number, column: number): number {
    return (this.startingAt(row, column)?.right ?? column) - column + 1;
  }

  /** A merged number is a label only under a header such as Year. Elsewhere it stays in its first row. */
  settle(rows: Int32Array, columns: LayoutColumn[]): ReadingNote[] {
    if (!this.sheet) return [];
    const names = new Map(columns.map(({ index, name }) => [index, name]));
    const merges: Area[] = [];
    for (const row of rows) {
      for (const merge of this.areas.get(row)?.values() ?? []) {
        const name = names.get(merge.left);
        const isNumber = this.cells.look(row, merge.left) === 'number';
        if (name === undefined || (merge.bottom === row && !isNumber)) continue;
        if (isNumber && namesThings(name)) this.fill(merge);
        merges.push(merge);
      }
    }
    if (merges.length === 0) return [];
    const list = examples(merges, areaAddress);
    const en = `Merged cells (${merges.length}): ${list}. A merged label fills each of its rows; a merged amount stands in its first cell only, so it counts once.`;
    const zh = `有 ${merges.length} 处合并单元格：${list}。合并的标签已填入所跨的每一行；合并的数值只保留在第一格，只计一次。`;
    return [note('merged_cells', en, zh)];
  }

  /** A row that holds nothing of its own only makes the row above it taller. */
  private fill({ top, left, bottom }: Area): void {
    const { grid } = this.cells;
    const kind = grid.kind(top, left);
    if (kind === Kind.Empty) return;
    for (let row = top + 1; row <= bottom; row++)
      if (this.sheet!.count(row) > 0) grid.set(row, left, kind, grid.value(top, left));
  }
}

/** Cut to the sheet, and without those that overlap an earlier one, as only a faulty writer saves them. */
function soundMerges({ merges, rowCount, columnCount }: Grid): Area[] {
  const freeFrom = new Int32Array(columnCount);
  return merges
    .filter(({ top, left }) => top < rowCount && left < columnCount)
    .map((merge) => ({
      ...merge,
      bottom: Math.min(merge.bottom, rowCount - 1),
      right: Math.min(merge.right, columnCount - 1),
    }))
    .sort((a, b) => a.top - b.top)
    .filter(({ top, left, bottom, right }) => {
      for (let column = left; column <= right; column++) if (freeFrom[column]! > top) return false;
      freeFrom.fill(bottom + 1, left, right + 1);
      return true;
    });
}

function hiddenValueNotes(grid: Grid, merges: Area[]): ReadingNote[] {
  const hidden: [row: number, column: number][] = [];
  for (const { top, left, bottom, right } of merges) {
    for (let column = left; column <= right; column++) {
      const { kinds, values } = grid.column(column);
      for (let row = top; row <= bottom && row < kinds.length; row++) {
        const isCopy = kinds[row] === grid.kind(top, left) && values[row] === grid.value(top, left);
        if (kinds[row] && !isCopy && grid.text(row, column) !== grid.text(top, left))
          hidden.push([row, column]);
      }
    }
  }
  if (hidden.length === 0) return [];
  const list = examples(hidden, (cell) => `${cellAddress(...cell)} ${quoted(grid.text(...cell))}`);
  const en = `Values hidden under a merged cell differ from the one that it shows, and are not counted (${hidden.length}): ${list}.`;
  const zh = `有 ${hidden.length} 个值被合并单元格遮住，且与显示的值不同，未计入：${list}。`;
  return [note('hidden_by_merge', en, zh)];
}

/** A merge may cover values that the sheet no longer shows, such as copies of its amount. */
function clearCoveredCells(grid: Grid, { top, left, bottom, right }: Area): void {
  for (let column = left; column <= right; column++)
    grid.column(column).kinds.fill(Kind.Empty, column === left ? top + 1 : top, bottom + 1);
}
