import { Parser } from 'htmlparser2';
import type { Area } from '../../grid/area.js';
import { Book, Grid } from '../../grid/grid.js';
import { CURRENCIES, Kind } from '../../grid/kind.js';
import { checkLimit } from '../../limits.js';
import { damaged } from '../../refusals.js';
import { SheetSettings } from '../sheet-settings.js';

type Attributes = Record<string, string | undefined>;

const UNSEEN = new Set(['script', 'style', 'title', 'xml']);
const LINE_BREAKS = new Set(['br', 'p', 'div', 'li', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'caption']);
const TABLE_PARTS = new Set(['table', 'tr', 'td', 'th']);
const HIDDEN = /display\s*:\s*none/i;
/** HTML's own bound. */
const MAX_COLUMN_SPAN = 1000;

/**
 * Lays a page out on one sheet as Excel does: its tables one under another, and the text around them in
 * column A. Cells stay text, so ids keep every digit. SheetJS is not used here, as it leaves `&#21326;`
 * undecoded, joins cells whose end tag is left out, and takes quadratic time over merges.
 */
export function readHtmlTables(html: string, name: string): Grid[] {
  const page = new Page(name);
  const parser = new Parser({
    onopentag: (tag, attributes) => page.open(tag, attributes),
    ontext: (text) => page.addText(text),
    onclosetag: (tag) => page.close(tag),
  });
  parser.write(html);
  if (page.isInTable && !/<\/(table|body|html)>\s*$/i.test(html.slice(-100))) throw damaged();
  parser.end();
  return page.finish();
}

class Page {
  private readonly book = new Book();
  private readonly grids: Grid[] = [];
  private grid: Grid;
  private settings = new SheetSettings();
  private hasTable = false;
  private tableDepth = 0;
  /** How many tables are open inside one cell of data. They are read as its text. */
  private innerDepth = 0;
  private unseenDepth = 0;
  private text = '';
  private cell: Attributes | undefined;
  /** The row being filled, and the next free column in it. */
  private row = 0;
  private column = 0;
  private isInRow = false;
  private cellsInRow = 0;
  private cellsInRowAbove = 0;
  /** For each column, the first row that no cell above reaches down to. */
  private freeFrom: number[] = [];
  /** The spans of this table, which may state more rows than it has. */
  private spans: Area[] = [];

  constructor(private readonly name: string) {
    this.grid = new Grid(name, this.book);
  }

  get isInTable(): boolean {
    return this.tableDepth > 0;
  }

  open(tag: string, attributes: Attributes): void {
    if (tag === 'table' && (this.innerDepth > 0 || this.isInRecord)) this.innerDepth++;
    else if (this.innerDepth > 0 && TABLE_PARTS.has(tag)) this.text += ' ';
    else if (tag === 'td' || tag === 'th') this.startCell(attributes);
    else if (tag === 'tr') this.startRow(attributes);
    else if (tag === 'table') this.startTable();
    else if (UNSEEN.has(tag)) this.unseenDepth++;
    else if (LINE_BREAKS.has(tag)) this.text += '\n';
  }

  addText(text: string): void {
    if (this.unseenDepth === 0) this.text += text.replace(/[ \t\r\n]+/g, ' ');
  }

  close(tag: string): void {
    if (this.innerDepth > 0 && TABLE_PARTS.has(tag)) this.innerDepth -= Number(tag === 'table');
    else if (tag === 'td' || tag === 'th') this.endCell();
    else if (tag === 'tr') this.endRow();
    else if (tag === 'table') this.endTable();
    else if (tag === 'html' && this.hasTable) this.endSheet();
    else if (UNSEEN.has(tag)) this.unseenDepth--;
    else if (tag !== 'br' && LINE_BREAKS.has(tag)) this.text += '\n';
  }

  finish(): Grid[] {
    if (this.hasTable) this.endSheet();
    return this.grids;
  }

  /** Whether this is a later cell in a later row of data, and not part of the page's layout. */
  private get isInRecord(): boolean {
    return this.cell !== undefined && this.cellsInRowAbove > 1 && this.grid.rowCount > this.row;
  }

  private startTable(): void {
    // A table that only frames another one gives way to it.
    if (this.cell && this.text.trim() === '' && this.grid.rowCount <= this.row) {
      this.cell = undefined;
      this.isInRow = false;
    }
    this.endRow();
    this.placeLooseText();
    this.hasTable = true;
    this.tableDepth++;
    this.cellsInRow = 0;
    this.freeFrom = [];
  }

  private endTable(): void {
    this.endRow();
    this.tableDepth--;
    this.freeFrom = [];
    for (const area of this.spans)
      this.settings.merge({ ...area, bottom: Math.min(area.bottom, this.row - 1) });
    this.spans = [];
    // An empty row keeps this table apart from the next.
    this.row = Math.max(this.row, this.grid.rowCount && this.grid.rowCount + 1);
  }

  private startRow({ style = '' }: Attributes): void {
    this.endRow();
    this.placeLooseText();
    this.isInRow = true;
    this.cellsInRowAbove = this.cellsInRow;
    this.column = this.cellsInRow = 0;
    if (HIDDEN.test(style)) this.settings.hideRows(this.row);
  }

  private endRow(): void {
    this.endCell();
    if (this.isInRow) this.row++;
    this.isInRow = false;
  }

  private startCell(attributes: Attributes): void {
    this.endCell();
    if (!this.isInRow) this.startRow({});
    this.cell = attributes;
    this.cellsInRow++;
  }

  private endCell(): void {
    const { cell, row, freeFrom } = this;
    if (!cell) return;
    while ((freeFrom[this.column] ?? 0) > row) this.column++;
    const left = this.column;
    const right = left + Math.min(span(cell.colspan), MAX_COLUMN_SPAN) - 1;
    const bottom = row + span(cell.rowspan) - 1;
    checkLimit('columns', right + 1);
    for (; this.column <= right; this.column++) freeFrom[this.column] = bottom + 1;
    if (bottom > row || right > left) this.spans.push({ top: row, left, bottom, right });

    const text = this.takeText();
    const exact = savedAmount(cell, text);
    if (exact !== undefined) this.grid.set(row, left, kindOfAmount(text), exact);
    else this.grid.setText(row, left, /^="(.*)"$/s.exec(text)?.[1] ?? text);
    this.cell = undefined;
  }

  private placeLooseText(): void {
    for (const line of this.takeText().split('\n')) if (line.trim()) this.grid.setText(this.row++, 0, line);
  }

  /** Spaces around a text are the page's indentation, so losing them is no change to note. */
  private takeText(): string {
    const text = this.text
      .replace(/ {2,}/g, ' ')
      .replace(/ ?\n ?/g, '\n')
      .trim();
    this.text = '';
    return text;
  }

  private endSheet(): void {
    this.endRow();
    this.placeLooseText();
    this.settings.applyTo(this.grid);
    checkLimit('sheets', this.grids.push(this.grid));
    this.grid = new Grid(`${this.name} ${this.grids.length + 1}`, this.book);
    this.settings = new SheetSettings();
    this.hasTable = false;
    this.row = 0;
  }
}

function span(attribute = ''): number {
  return Math.max(1, parseInt(attribute) || 1);
}

/** Excel and WPS show an amount rounded, and keep the whole of it in `x:num`. So they do a date's serial. */
function savedAmount({ 'x:num': saved }: Attributes, shown: string): number | undefined {
  const isAmount = /^(#+|[-(¥$€£ ]*(?!0\d)[\d,]+(\.\d+)?(E[+-]\d+)?[%)]?)$/.test(shown);
  return saved && isAmount && Math.abs(Number(saved)) <= Number.MAX_SAFE_INTEGER ? Number(saved) : undefined;
}

function kindOfAmount(shown: string): number {
  const currency = CURRENCIES.findIndex((sign) => shown.includes(sign));
  if (currency >= 0) return Kind.Currency + currency;
  return shown.endsWith('%') ? Kind.Percent : Kind.Number;
}
