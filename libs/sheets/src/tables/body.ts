import { Kind } from '../grid/kind.js';
import { Footers } from './footer.js';
import { hasStandIns, isLabelRow, namedFigures, recursBelow } from './header-row.js';
import { findHeader, type Header } from './header.js';
import type { Merges } from './merges.js';
import type { Region } from './region.js';
import { totalWordsOf } from './totals/labels.js';
import { isClosingText, isKey, isPageMark } from './words.js';

const MAX_TITLE_LINES = 6;
/** More parts than this under one header, each with its own title, are sections of one table. */
const MAX_TITLED_PARTS = 12;
const LOOK_AHEAD = 5_000;
const MAX_PREAMBLE_ROWS = 5;

export interface Body {
  bottom: number;
  /** The header again, on later pages. */
  repeatedHeaders: number[];
  /** The titles and footers around those. */
  pageLines: number[];
  /** The titles among them that differ from page to page. */
  headings: number[];
}

/** Follows a table down from its header. With `lastRow` it runs to that row, whatever it meets. */
export function followBody(region: Region, merges: Merges, header: Header, lastRow?: number): Body {
  return new BodyScan(region, merges, header, lastRow).run();
}

class BodyScan {
  private readonly body: Body = { bottom: 0, repeatedHeaders: [], pageLines: [], headings: [] };
  private readonly firstRow: number;
  /** The fullest row of the header, by which a repeat is known. */
  private readonly keyRow: number;
  private readonly keyColumns: number[];
  private readonly titles: number[] = [];
  private footers: Footers | undefined;
  private hasManyParts: boolean | undefined;

  constructor(
    private readonly region: Region,
    private readonly merges: Merges,
    private readonly header: Header,
    private readonly lastRow: number | undefined,
  ) {
    this.firstRow = header.top + header.rows;
    this.keyRow = header.top;
    for (let row = header.top; row < this.firstRow; row++)
      if (region.count(row) >= region.count(this.keyRow)) this.keyRow = row;
    this.keyColumns = header.rows > 0 ? region.filled(this.keyRow) : [];
    for (let row = this.keyRow - 1; row >= Math.max(region.top, header.top - MAX_TITLE_LINES); row--) {
      if (
        row < header.top &&
        region.count(row) > 2 &&
        region.hasFigures(row) &&
        !region.texts(row).some(isKey)
      )
        break;
      if (region.count(row) > 0) this.titles.push(row);
    }
  }

  run(): Body {
    const { region, firstRow } = this;
    const mayEnd = this.lastRow === undefined;
    const end = Math.min(this.lastRow ?? Infinity, region.bottom);
    let width = Math.max(region.count(this.keyRow), region.count(region.next(firstRow - 1)));
    const key = region.grid.column(this.keyColumns[0] ?? -1);
    const keyValue = key.values[this.keyRow] ?? NaN;
    const opening = region.next(firstRow - 1);
    const labels = region.grid.column(region.filled(this.keyRow)[0] ?? -1);
    const { flags } = totalWordsOf(region.grid.texts);

    for (let row = opening + 1; row <= end; row++) {
      const count = region.count(row);
      if (count === 0) continue;
      const startsAlike = key.values[row] === keyValue && key.kinds[row] !== Kind.Empty;
      if (startsAlike && this.repeatsHeader(row)) {
        const last = this.skipPageBreak(row);
        if (last === undefined) return this.endAbove(row - (this.keyRow - this.header.top));
        row = last;
      } else if (mayEnd && count > 1) {
        const isEarly = this.header.rows === 0 && row - firstRow <= MAX_PREAMBLE_ROWS && count >= width;
        const followsTotal = labels.kinds[row - 1] === Kind.Text && flags[labels.values[row - 1]!] === 1;
        const mayOpen = region.count(row - 1) < 2 || followsTotal || count > width || startsAlike || isEarly;
        if (mayOpen && this.opensTable(row, width)) return this.endAbove(row);
        width = Math.max(width, count);
      }
    }
    return mayEnd ? this.endAbove(end + 1) : { ...this.body, bottom: end };
  }

  private repeatsHeader(row: number): boolean {
    const { grid } = this.region;
    return (
      this.keyColumns.length > 1 &&
      this.region.count(row) === this.keyColumns.length &&
      this.keyColumns.every(
        (column) =>
          grid.value(row, column) === grid.value(this.keyRow, column) &&
          grid.kind(row, column) === grid.kind(this.keyRow, column),
      )
    );
  }

  /** The last row of the repeated header, or undefined if a title of its own makes it another table's. */
  private skipPageBreak(keyRow: number): number | undefined {
    const { region, header, body } = this;
    const lineOf = (row: number): string =>
      region
        .texts(row)
        .filter((text) => !isPageMark(text))
        .join(' ')
        .replace(/\s*[(（](续.?|cont[^)]*)[)）]/i, '');
    const shift = keyRow - this.keyRow;
    let [top, bottom] = [keyRow, keyRow];
    while (top - shift > header.top && lineOf(top - 1) === lineOf(top - 1 - shift)) top--;
    while (bottom - shift < this.firstRow - 1 && lineOf(bottom + 1) === lineOf(bottom + 1 - shift)) bottom++;
    if (top - shift > header.top && this.lastRow === undefined && !region.hasFigures(top - 1))
      return undefined;

    const known = new Set(this.titles.map(lineOf));
    const footers = this.footersUpTo(top - 1);
    const lines: number[] = [];
    const floor = body.repeatedHeaders.at(-1) ?? this.firstRow;
    for (let row = top - 1; row > floor && lines.length < 2 * MAX_TITLE_LINES; row--) {
      if (region.count(row) === 0) continue;
      if (!known.has(lineOf(row)) && !footers.mayBeLine(row)) break;
      lines.unshift(row);
    }
    const isNew = (row: number): boolean =>
      lineOf(row) !== '' && !known.has(lineOf(row)) && !isClosingText(region.texts(row)[0]!);
    // With no title above the first page, a lone name above a later one is a row of data with no values.
    const heading = this.titles.length > 0 ? lines.findLast(isNew) : undefined;
    if (heading !== undefined) {
      if (this.lastRow === undefined && !(this.hasManyParts ??= this.countParts(keyRow) > MAX_TITLED_PARTS))
        return undefined;
      if (body.headings.length === 0)
        body.headings.push(this.titles[lines.length - 1 - lines.indexOf(heading)] ?? this.titles[0]!);
      body.headings.push(heading);
    }
    body.pageLines.push(...lines.filter((row) => this.titles.length > 0 || !isNew(row)));
    for (let row = top; row <= bottom; row++) body.repeatedHeaders.push(row);
    return bottom;
  }

  private countParts(from: number): number {
    return (
      1 + this.region.rowsBetween(from, from + LOOK_AHEAD).filter((row) => this.repeatsHeader(row)).length
    );
  }

  private opensTable(row: number, width: number): boolean {
    const { region } = this;
    if (!isLabelRow(region, row) || recursBelow(region, row) || this.isAmountLikeYear(row)) return false;
    const header = findHeader(region, this.merges, row, row);
    if (!header || header.rows === 0) return false;
    if (header.rows === 1 && region.count(row) <= width && hasStandIns(region, row)) return false;
    const last = row + header.rows - 1;
    const next = region.next(last);
    if (next > region.bottom || next > last + 2) return false;
    const count = region.count(last);
    if (namedFigures(region, last).length + namedFigures(region, row).length > 0)
      return (
        region.rowsBelow(last, 3).some((other) => region.hasFigures(other)) && count * 2 >= region.count(next)
      );

    // With no figures to go by, only a gap and another shape tell a new table.
    const hasGap =
      region.count(row - 1) === 0 ||
      (region.count(row - 1) === 1 && region.count(row - 2) === 0 && !region.hasFigures(row - 1));
    const hasWideGap = hasGap && region.count(row - 2) === 0;
    const isEven = region
      .rowsBelow(last, 2)
      .every((other) => region.count(other) === count && !region.hasFigures(other));
    return (
      hasGap &&
      isEven &&
      (count > width ||
        (hasWideGap &&
          (count < width ||
            (region.count(row - 1) === 1 && (this.titles.length > 0 || region.hasFigures(this.firstRow))))))
    );
  }

  /** `Rent | 2000` is a row of data, though `Team | 2024` may be a header. */
  private isAmountLikeYear(row: number): boolean {
    const { region, keyRow } = this;
    const columns = region.filled(row).filter((column) => region.cells.look(row, column) === 'number');
    const amounts = [...new Set(columns.map((column) => region.cells.amount(row, column)))];
    if (amounts.length === 0) return false;
    if (amounts.every((amount) => amount % 50 === 0)) return true;
    const standsApart = region.count(row - 1) === 0 || region.count(row - 2) === 0;
    const isLikeHeader = region.hasFigures(keyRow) || region.texts(row)[0] === region.texts(keyRow)[0];
    return amounts.length === 1 && !standsApart && !(this.header.rows > 0 && isLikeHeader);
  }

  private endAbove(row: number): Body {
    const { region, firstRow } = this;
    let above = row - 1;
    // A lone line that touches the next header is that table's title.
    if (row <= region.bottom && above > firstRow && region.count(above) === 1 && !region.hasFigures(above))
      above--;
    const bottom = this.footersUpTo(above).lastRowUpTo(above);
    return { ...this.body, bottom: Math.max(bottom, firstRow - 1, this.body.repeatedHeaders.at(-1) ?? 0) };
  }

  private footersUpTo(row: number): Footers {
    return (this.footers ??= new Footers(this.region, this.merges, this.firstRow, row));
  }
}
