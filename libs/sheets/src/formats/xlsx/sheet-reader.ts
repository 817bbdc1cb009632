import { type Area, parseArea } from '../../grid/area.js';
import type { Grid } from '../../grid/grid.js';
import { Kind } from '../../grid/kind.js';
import { damaged } from '../../refusals.js';
import { FormattedCells } from '../formatted-cells.js';
import { FormulaResults } from '../formula-results.js';
import { GENERAL, type NumberFormat } from '../number-format.js';
import type { SheetSettings } from '../sheet-settings.js';
import { exactNumber } from '../xml/exact-number.js';
import { scanXml } from '../xml/scan-xml.js';
import { nameCode, type XmlScanner } from '../xml/xml-scanner.js';
import { NO_TEXT, XmlText } from '../xml/xml-text.js';
import { columnNumber, shortNumber, wholeNumber } from './digits.js';
import { PlainCell } from './plain-cell.js';
import { endsRun } from './workbook-parts.js';

/** What the rest of the workbook says about the cells of its sheets. */
export interface SheetContext {
  sharedStrings: number[];
  styles: NumberFormat[];
  date1904: boolean;
  awaitsCalculation: boolean;
}

const SHEET_DATA = nameCode('sheetData');
const ROW = nameCode('row');
const CELL = nameCode('c');
const VALUE = nameCode('v');
const FORMULA = nameCode('f');
const MERGE = nameCode('mergeCell');
const COLUMN = nameCode('col');
const ADDRESS = nameCode('r');
const STYLE = nameCode('s');
const TYPE = nameCode('t');
const HIDDEN = nameCode('hidden');

/** A cell's type is known by the last letter of its name: n, s, str or inlineStr, b, e, d. */
const Type = { Number: 0x6e, Shared: 0x73, Text: 0x72, Boolean: 0x62, Error: 0x65, Date: 0x64 };

/** Reads one worksheet part into a grid. The stated dimension is often wrong, and is never looked at. */
export class SheetReader {
  private readonly cells: FormattedCells;
  private readonly formulas: FormulaResults;
  private readonly text = new XmlText();
  private readonly plain = new PlainCell();
  private row = -1;
  private column = -1;
  private type = Type.Number;
  private format = GENERAL;
  private hasFormula = false;
  private hasValue = false;
  /** The cell's value if it is a short number. Otherwise NaN, and the value is in `text`. */
  private number = NaN;

  constructor(
    private readonly grid: Grid,
    private readonly settings: SheetSettings,
    private readonly context: SheetContext,
  ) {
    this.cells = new FormattedCells(grid, context.date1904);
    this.formulas = new FormulaResults(grid, this.cells, context.awaitsCalculation);
  }

  async read(chunks: AsyncIterable<Buffer>): Promise<void> {
    await scanXml(chunks, (xml) => this.readTags(xml));
    this.formulas.settle();
    this.grid.notes.push(...this.cells.notes());
  }

  private readTags(xml: XmlScanner): void {
    while (xml.next()) {
      const { name } = xml;
      if (name === CELL) {
        if (xml.opens) this.startCell(xml);
        else this.endCell();
      } else if (name === VALUE) {
        if (xml.closes) this.readValue(xml);
      } else if (endsRun(xml)) {
        this.readRun(xml);
      } else if (xml.opens) {
        if (name === FORMULA) this.hasFormula = true;
        else if (name === ROW && xml.parent === SHEET_DATA) this.startRow(xml);
        else if (name === MERGE) this.readMerge(xml);
        else if (name === COLUMN) this.readColumn(xml);
      }
      if (name === ROW || (name === CELL && xml.closes)) this.readPlainCells(xml);
    }
  }

  private readPlainCells(xml: XmlScanner): void {
    const { plain } = this;
    while (plain.take(xml)) {
      this.row = plain.row;
      this.column = plain.column;
      this.type = plain.holds === 'text' ? Type.Text : plain.type;
      this.format = this.context.styles[plain.style] ?? GENERAL;
      this.hasFormula = plain.hasFormula;
      this.hasValue = plain.holds === 'value';
      if (plain.holds === 'nothing') {
        this.setNothing();
      } else {
        this.keepValue(xml.bytes, plain.start, plain.end);
        this.endCell();
      }
    }
  }

  private startRow(xml: XmlScanner): void {
    const index = xml.find(ADDRESS);
    const stated = index < 0 ? 0 : wholeNumber(xml.bytes, xml.valueStarts[index]!, xml.valueEnds[index]!);
    this.row = stated > 0 ? stated - 1 : this.row + 1;
    this.column = -1;
    if (xml.find(HIDDEN) >= 0 && xml.flag('hidden')) this.settings.hideRows(this.row);
  }

  private startCell(xml: XmlScanner): void {
    const { bytes } = xml;
    this.column++;
    this.type = Type.Number;
    this.format = this.context.styles[0] ?? GENERAL;
    this.hasFormula = this.hasValue = false;
    this.number = NaN;
    this.text.clear();

    for (let index = 0; index < xml.attributeCount; index++) {
      const name = xml.attributeNames[index];
      const start = xml.valueStarts[index]!;
      const end = xml.valueEnds[index]!;
      if (name === ADDRESS) {
        this.column = (columnNumber(bytes, start, end) || this.column + 1) - 1;
        this.row = (wholeNumber(bytes, start, end) || this.row + 1) - 1;
      } else if (name === STYLE) {
        this.format = this.context.styles[wholeNumber(bytes, start, end)] ?? GENERAL;
      } else if (name === TYPE && end > start) {
        this.type = bytes[end - 1]!;
      }
    }
  }

  private readValue({ bytes, textStart, textEnd, opens }: XmlScanner): void {
    this.hasValue = true;
    if (!opens) this.keepValue(bytes, textStart, textEnd);
  }

  private keepValue(bytes: Buffer, start: number, end: number): void {
    const isNumeric = this.type === Type.Number || this.type === Type.Shared || this.type === Type.Boolean;
    this.number = isNumeric ? shortNumber(bytes, start, end) : NaN;
    if (Number.isNaN(this.number)) {
      this.text.clear();
      this.text.append(bytes, start, end);
    }
  }

  /** Inline text replaces any value before it, whatever type the cell states. */
  private readRun({ bytes, textStart, textEnd }: XmlScanner): void {
    if (this.hasValue) this.text.clear();
    this.hasValue = false;
    this.type = Type.Text;
    this.text.append(bytes, textStart, textEnd);
  }

  private endCell(): void {
    if (this.row < 0 || this.column < 0) throw damaged();
    if (this.type === Type.Text) {
      const id = this.text.addTo(this.grid.book);
      if (id !== NO_TEXT || this.hasValue) this.setText(id);
      else this.setNothing();
    } else if (Number.isNaN(this.number)) {
      this.setSpelledValue(this.text.toString().trim());
    } else {
      this.setNumber(this.number);
    }
  }

  private setNumber(value: number): void {
    const { row, column, format } = this;
    if (this.type === Type.Shared) {
      this.setText(this.context.sharedStrings[value]);
    } else if (this.type === Type.Boolean) {
      this.grid.set(row, column, Kind.Boolean, Number(value !== 0));
    } else if (this.hasFormula && value === 0) {
      this.formulas.addZero(row, column, format);
    } else {
      if (this.hasFormula) this.formulas.addOther();
      this.cells.set(row, column, value, format);
    }
  }

  private setText(id: number | undefined): void {
    if (id === undefined) throw damaged();
    if (id !== NO_TEXT) this.grid.set(this.row, this.column, Kind.Text, id);
    if (!this.hasFormula) return;
    if (id === NO_TEXT) this.formulas.addEmptyText(this.row, this.column);
    else this.formulas.addOther();
  }

  private setNothing(): void {
    if (this.hasFormula) this.grid.unsavedFormulas.push({ row: this.row, column: this.column });
  }

  /** Any value but a text or a short number. One that does not fit its type is kept as text. */
  private setSpelledValue(value: string): void {
    const { grid, row, column, type } = this;
    const number = type === Type.Boolean ? undefined : exactNumber(value);
    if (value === '') this.setNothing();
    else if (type === Type.Error) grid.set(row, column, Kind.Error, grid.texts.add(value));
    else if (type === Type.Boolean) grid.set(row, column, Kind.Boolean, Number(!/^(0|false)$/i.test(value)));
    else if (number !== undefined) this.setNumber(number);
    else if (type === Type.Date) this.cells.setIso(row, column, value, this.format);
    else grid.setText(row, column, value);
    if (this.hasFormula && value !== '' && number !== 0) this.formulas.addOther();
  }

  private readMerge(xml: XmlScanner): void {
    const area = mergedArea(xml.attribute('ref') ?? '');
    if (area) this.settings.merge(area);
  }

  private readColumn(xml: XmlScanner): void {
    const first = Number(xml.attribute('min'));
    const last = Number(xml.attribute('max') ?? first);
    if (first > 0 && xml.flag('hidden')) this.settings.hideColumns(first - 1, last - 1);
  }
}

/** Also reads whole columns (`A:B`) and whole rows (`1:2`). */
function mergedArea(address: string): Area | undefined {
  return parseArea(
    address
      .replace(/^([A-Z]+):([A-Z]+)$/, (_, left, right) => `${left}1:${right}`)
      .replace(/^(\d+):(\d+)$/, 'A$1:XFD$2'),
  );
}
