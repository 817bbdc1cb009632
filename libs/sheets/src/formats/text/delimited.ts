import { Grid } from '../../grid/grid.js';
import { checkLimit } from '../../limits.js';
import { note, rowNumbers } from '../../notes.js';
import type { ReadingNote } from '../../reading.contract.js';
import { unclosedQuote } from '../../refusals.js';
import { FieldScanner, QUOTE, Quoting } from './field-scanner.js';
import { guessDelimiter } from './guess-delimiter.js';
import { raggedNotes } from './ragged-rows.js';
import { storeField } from './store-field.js';

/** Excel obeys this first line and does not show it. Saving the file again may pad it with delimiters. */
const SEPARATOR_LINE = /^"?sep=([\t -~])"?[\t ,;|]*(?:\r\n|\n|\r)/i;
const MAX_SEPARATOR_LINE = 4096;
const SAMPLE_ROWS = 2000;

/** Reads valid UTF-8. Rows are numbered as Excel would: a blank line counts, and a quoted line break does not. */
export function readDelimited(utf8: Buffer, sheetName: string): Grid {
  const [line = '', stated] = SEPARATOR_LINE.exec(utf8.toString('latin1', 0, MAX_SEPARATOR_LINE)) ?? [];
  const body = utf8.subarray(line.length);
  const { delimiter, notes } = stated ? { delimiter: stated.charCodeAt(0), notes: [] } : guessDelimiter(body);

  const reader = new RowReader(new Grid(sheetName), body, delimiter);
  reader.readRows(SAMPLE_ROWS);
  reader.grid.reserve(reader.likelyRowCount());
  reader.readRows(Infinity);
  const { grid, widths, doubtfulQuotes } = reader;
  grid.notes.push(...notes, ...quoteNotes(doubtfulQuotes), ...raggedNotes(grid, widths));
  return grid;
}

class RowReader {
  /** Each row's number of fields, or zero for a row with no value. */
  readonly widths: number[] = [];
  /** The rows where a quote may have been meant otherwise than it was read. */
  readonly doubtfulQuotes = new Set<number>();
  private readonly fields: FieldScanner;
  private unquoted = Buffer.alloc(0);

  constructor(
    readonly grid: Grid,
    private readonly bytes: Buffer,
    private readonly delimiter: number,
  ) {
    this.fields = new FieldScanner(bytes, delimiter);
  }

  readRows(upTo: number): void {
    while (this.widths.length < upTo && this.readRow());
  }

  /** With a tenth to spare. Zero once the file has been read. */
  likelyRowCount(): number {
    const share = this.fields.position / this.bytes.length;
    return share < 1 ? Math.ceil((this.widths.length / share) * 1.1) : 0;
  }

  private readRow(): boolean {
    const { grid, bytes, fields, widths } = this;
    const row = widths.length;
    for (let column = 0; fields.next(); column++) {
      if (fields.quoting > Quoting.Quoted || fields.lineBreaks > 0) this.storeUnusual(row, column);
      else storeField(grid, row, column, bytes, fields.start, fields.end);
      if (!fields.endsRow) continue;
      checkLimit('rows', widths.push(grid.rowCount > row ? column + 1 : 0));
      return true;
    }
    return false;
  }

  private storeUnusual(row: number, column: number): void {
    const { quoting, start, end } = this.fields;
    if (quoting === Quoting.Unclosed) throw unclosedQuote(row + 1);
    if (quoting === Quoting.Stray || this.holdsWholeRows()) this.doubtfulQuotes.add(row);
    if (quoting !== Quoting.Doubled) return storeField(this.grid, row, column, this.bytes, start, end);
    const length = this.undouble(start, end);
    storeField(this.grid, row, column, this.unquoted, 0, length);
  }

  /** Two stray quotes in one column, such as ditto marks, make a valid field of everything between them. */
  private holdsWholeRows(): boolean {
    const { start, end, lineBreaks } = this.fields;
    const perRow = (this.widths.at(-1) ?? 0) - 1;
    if (lineBreaks === 0 || perRow < 1) return false;
    let delimiters = 0;
    for (let at = start; at < end; at++) if (this.bytes[at] === this.delimiter) delimiters++;
    return delimiters === lineBreaks * perRow;
  }

  /** Copies the text into `unquoted` with one quote for every two, and returns its length. */
  private undouble(start: number, end: number): number {
    if (this.unquoted.length < end - start) this.unquoted = Buffer.allocUnsafe((end - start) * 2);
    const { bytes, unquoted } = this;
    let length = 0;
    for (let at = start; at < end; at += bytes[at] === QUOTE ? 2 : 1) unquoted[length++] = bytes[at]!;
    return length;
  }
}

function quoteNotes(rows: Set<number>): ReadingNote[] {
  if (rows.size === 0) return [];
  const list = rowNumbers(rows);
  const en = `Rows with stray quotation marks may have been split wrongly (${rows.size}): ${list}.`;
  const zh = `有 ${rows.size} 行的引号不规范，拆分结果可能有误：第 ${list} 行。`;
  return [note('stray_quotes', en, zh)];
}
