import type { Merges } from './merges.js';
import { isFigure, type Region } from './region.js';
import { isClosingTotal, totalWordIn } from './totals/labels.js';
import { isClosingText, isKey, isRole, isSentence, isSigner, isSignOff, isStandIn } from './words.js';

const MAX_LINES = 60;
const MAX_SIGNATURE_LINES = 4;
const SAMPLE_ROWS = 20;

/** Tells a table's rows from the lines that follow them, by what its first rows look like. */
export class Footers {
  private readonly figureColumns: Set<number>;
  private readonly wordyColumns: Set<number>;
  /** The fewest cells that a row of the table is seen to have. */
  private readonly fewest: number;

  constructor(
    private readonly region: Region,
    private readonly merges: Merges,
    private readonly firstRow: number,
    lastRow: number,
  ) {
    const first = region.rowsBelow(firstRow - 1, SAMPLE_ROWS).filter((row) => row <= lastRow);
    // What follows an empty row may already be the footer.
    const gap = first.findIndex((row, at) => at > 1 && region.count(row - 1) === 0);
    const rows = gap < 0 ? first : first.slice(0, gap);
    const withFigures = rows.filter((row) => region.hasFigures(row) && !isClosingText(region.texts(row)[0]!));
    const sample = withFigures.length > 0 ? withFigures : rows.slice(0, Math.ceil(rows.length / 2));
    const isWordy = (text: string): boolean => isSentence(text) || isKey(text) || isClosingText(text);
    this.figureColumns = new Set(region.columns.filter((column) => region.holdsFigures(column, sample)));
    this.wordyColumns = new Set(
      region.columns.filter(
        (column) => sample.filter((row) => isWordy(region.grid.text(row, column))).length * 3 > sample.length,
      ),
    );
    this.fewest = Math.min(...sample.map((row) => region.count(row)));
  }

  /** The last row of the table at or above `row`. */
  lastRowUpTo(row: number): number {
    const { region } = this;
    let end = row + 1;
    let lines = 0;
    let top = row;
    for (; top > this.firstRow && lines < MAX_LINES; top--) {
      if (region.count(top) === 0) continue;
      if (!this.mayBeLine(top)) break;
      lines++;
      // A short line that touches the footnotes of a wide, full table is one of them.
      if (this.isClearlyLine(top) || (end === top + 1 && end <= row && this.fewest > 3)) end = top;
    }
    let last = end - 1;
    while (last >= this.firstRow && region.count(last) === 0) last--;
    return last;
  }

  mayBeLine(row: number): boolean {
    const { region } = this;
    const filled = region.filled(row);
    const texts = region.texts(row);
    const hasOwnFigures = this.hasOwnFigures(row);
    if (this.isOutOfColumns(row)) return true;
    if (hasOwnFigures && texts.some(totalWordIn)) return false;
    if (
      this.isRemark(row) &&
      (!hasOwnFigures || filled.length < this.fewest || (isClosingText(texts[0]!) && isKey(texts[0]!)))
    )
      return true;
    if (hasOwnFigures) return false;
    // `Exchange rate, 7.1` has its number where the table has words.
    const isPair = filled.length === 2 && region.cells.look(row, filled[1]!) === 'number';
    return filled.length === 1 || filled.length * 2 < this.fewest + Number(isPair);
  }

  private hasOwnFigures(row: number): boolean {
    const { region } = this;
    return region
      .filled(row)
      .some((column) => this.figureColumns.has(column) && isFigure(region.cells.look(row, column)));
  }

  /** Signatures, or `In: | 80 | Out: | 34`, which put words where the table has figures. */
  private isOutOfColumns(row: number): boolean {
    const { region } = this;
    const texts = region.texts(row);
    const hasStrayWord = region
      .filled(row)
      .some(
        (column, at) =>
          this.figureColumns.has(column) &&
          region.cells.look(row, column) === 'text' &&
          !isStandIn(texts[at]!),
      );
    if (!hasStrayWord || texts.length < 2) return false;
    if (texts.length > 3 && texts.every((text, at) => at % 2 === 1 || /[:：]$/.test(text))) return true;
    const signers = texts.filter((text, at) => at % 2 === 0 && isSigner(text));
    return !this.hasOwnFigures(row) && (signers.length > 1 || this.followsTotal(row));
  }

  private followsTotal(row: number): boolean {
    const above = this.region
      .rowsBetween(Math.max(this.firstRow, row - 2 * MAX_SIGNATURE_LINES), row - 1)
      .findLast((other) => this.hasOwnFigures(other));
    return above !== undefined && this.region.texts(above).some(isClosingTotal);
  }

  /** A name such as `*Pen` or `Re: ink` with other values beside it, right under the row before. */
  private isOddName(row: number): boolean {
    const { region } = this;
    const texts = region.texts(row);
    if (texts.length < 2 || region.count(row - 1) < 2) return false;
    if (texts.some((text) => isSignOff(text) || /[:：]$/.test(text))) return false;
    if (texts.filter((text) => isKey(text) || isClosingText(text)).length > 1) return false;
    const isPlainTable = this.firstRow <= region.top + 1;
    return this.hasOwnFigures(row) || (isPlainTable && !/^(\P{L}+|\(.\))$/u.test(texts[0]!));
  }

  private isClearlyLine(row: number): boolean {
    const { region } = this;
    if (this.isRemark(row) || this.isOutOfColumns(row)) return true;
    if (this.fewest < 2) return false;
    const column = region.filled(row)[0]!;
    const text = region.grid.text(row, column);
    if (region.count(row - 1) === 0 || this.merges.width(row, column) > 1 || totalWordIn(text) === 'total')
      return true;
    if (this.figureColumns.has(column)) return this.fewest > 2 && region.cells.look(row, column) === 'text';
    return isSentence(text) && !this.wordyColumns.has(column);
  }

  private isRemark(row: number): boolean {
    const { region } = this;
    const texts = region.texts(row);
    if (texts.filter(isRole).length > 1 && !region.hasFigures(row) && this.figureColumns.size > 0)
      return true;
    if (this.wordyColumns.has(region.filled(row)[0]!) || this.isOddName(row)) return false;
    const keys = region
      .filled(row)
      .filter((column, at) => isKey(texts[at]!) && !this.wordyColumns.has(column));
    return isClosingText(texts[0]!) || keys.length * 2 >= texts.length;
  }
}
