import { type Area, parseArea } from '../../grid/area.js';
import type { Grid } from '../../grid/grid.js';
import { Kind } from '../../grid/kind.js';
import { checkLimit } from '../../limits.js';
import { damaged } from '../../refusals.js';
import { FormattedCells, GENERAL, type NumberFormat } from '../number-format.js';
import type { SheetSettings } from '../sheet-settings.js';
import { scanXml } from '../xml/scan-xml.js';
import { nameCode, type XmlScanner } from '../xml/xml-scanner.js';
import { NO_TEXT, XmlText } from '../xml/xml-text.js';
import { columnNumber, shortNumber, wholeNumber } from './digits.js';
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

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const ISO_MOMENT = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?(?:Z|[+-]\d\d:\d\d)?$/;

/** Reads one worksheet part into a grid. The stated dimension is often wrong, and is never looked at. */
export class SheetReader {
  private readonly cells: FormattedCells;
  private readonly text = new XmlText();
  private row = -1;
  private column = -1;
  private type = Type.Number;
  private format = GENERAL;
  private hasFormula = false;
  private hasValue = false;
  /** The cell's value if it is a short number. Otherwise NaN, and the value is in `text`. */
  private number = NaN;
  private readonly zeroFormulas: { row: number; column: number; format: NumberFormat }[] = [];
  private hasComputedFormula = false;

  constructor(
    private readonly grid: Grid,
    private readonly settings: SheetSettings,
    private readonly context: SheetContext,
  ) {
    this.cells = new FormattedCells(grid, context.date1904);
  }

  async read(chunks: AsyncIterable<Buffer>): Promise<void> {
    await scanXml(chunks, (xml) => this.readTags(xml));
    // Some libraries save 0 for every formula. Zeros are believed only beside a formula with another result.
    for (const { row, column, format } of this.zeroFormulas) {
      if (this.hasComputedFormula) this.cells.set(row, column, 0, format);
      else this.grid.unsavedFormulas.push({ row, column });
    }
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
        if (this.hasValue) this.text.clear();
        this.hasValue = false;
        this.type = Type.Text;
        this.text.append(xml.bytes, xml.textStart, xml.textEnd);
      } else if (xml.opens) {
        if (name === FORMULA) this.hasFormula = true;
        else if (name === ROW && xml.parent === SHEET_DATA) this.startRow(xml);
        else if (name === MERGE || name === COLUMN) this.readSetting(xml);
      }
    }
  }

  private startRow(xml: XmlScanner): void {
    const index = xml.find(ADDRESS);
    const stated = index < 0 ? 0 : wholeNumber(xml.bytes, xml.valueStarts[index]!, xml.valueEnds[index]!);
    this.row = stated > 0 ? stated - 1 : this.row + 1;
    this.column = -1;
    if (xml.find(HIDDEN) >= 0 && xml.flag('hidden')) {
      checkLimit('rows', this.settings.hiddenRows.push([this.row, this.row]));
    }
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
    if (opens) return;
    if (this.type === Type.Number || this.type === Type.Shared)
      this.number = shortNumber(bytes, textStart, textEnd);
    if (Number.isNaN(this.number)) {
      this.text.clear();
      this.text.append(bytes, textStart, textEnd);
    }
  }

  private endCell(): void {
    if (this.row < 0 || this.column < 0) throw damaged();
    if (this.type === Type.Text) {
      const id = this.text.addTo(this.grid.book);
      if (id !== NO_TEXT) this.setText(id);
      else if (!this.hasValue) this.setNothing();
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
    } else if (this.hasFormula && value === 0 && this.context.awaitsCalculation) {
      this.zeroFormulas.push({ row, column, format });
    } else {
      this.hasComputedFormula ||= this.hasFormula;
      this.cells.set(row, column, value, format);
    }
  }

  private setText(id: number | undefined): void {
    if (id === undefined) throw damaged();
    this.hasComputedFormula ||= this.hasFormula;
    if (id !== NO_TEXT) this.grid.set(this.row, this.column, Kind.Text, id);
  }

  private setNothing(): void {
    if (this.hasFormula) this.grid.unsavedFormulas.push({ row: this.row, column: this.column });
  }

  /** Any value but a text or a short number. One that does not fit its type is kept as text. */
  private setSpelledValue(value: string): void {
    const { grid, row, column, type } = this;
    if (value === '') this.setNothing();
    else if (type === Type.Error) grid.set(row, column, Kind.Error, grid.texts.add(value));
    else if (type === Type.Boolean) grid.set(row, column, Kind.Boolean, Number(!/^(0|false)$/i.test(value)));
    else if (type === Type.Date && ISO_MOMENT.test(value)) this.setIsoMoment(value);
    else if (isExactNumber(value)) this.setNumber(Number(value));
    else grid.setText(row, column, value);
  }

  private setIsoMoment(value: string): void {
    const { grid, row, column } = this;
    const [, date, time = '00:00'] = ISO_MOMENT.exec(value) ?? [];
    const ms = Date.parse(`${date ?? '1970-01-01'}T${time}Z`);
    if (Number.isNaN(ms)) grid.setText(row, column, value);
    else if (date) this.cells.setMoment(row, column, ms, this.format);
    else grid.set(row, column, Kind.Time, ms);
  }

  private readSetting(xml: XmlScanner): void {
    const area = xml.name === MERGE && mergedArea(xml.attribute('ref') ?? '');
    if (area) checkLimit('rows', this.settings.merges.push(area));
    const [first, last] =
      xml.name === COLUMN && xml.flag('hidden') ? [xml.attribute('min'), xml.attribute('max')] : [];
    if (Number(first) > 0) this.settings.hiddenColumns.push([Number(first) - 1, Number(last ?? first) - 1]);
  }
}

/** Libraries write an 18-digit id as a number, and only as text does it keep its last digits. */
function isExactNumber(text: string): boolean {
  const value = Number(text);
  return (
    NUMBER.test(text) &&
    (Math.abs(value) <= Number.MAX_SAFE_INTEGER || (Number.isFinite(value) && /\D/.test(text)))
  );
}

/** Also reads whole columns (`A:B`) and whole rows (`1:2`). */
function mergedArea(address: string): Area | undefined {
  return parseArea(
    address
      .replace(/^([A-Z]+):([A-Z]+)$/, (_, left, right) => `${left}1:${right}`)
      .replace(/^(\d+):(\d+)$/, 'A$1:XFD$2'),
  );
}
