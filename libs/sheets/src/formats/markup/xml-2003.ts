import { Book, Grid } from '../../grid/grid.js';
import { Kind } from '../../grid/kind.js';
import { checkLimit } from '../../limits.js';
import { FormattedCells } from '../formatted-cells.js';
import { FormulaResults } from '../formula-results.js';
import { GENERAL, type NumberFormat, parseNumberFormat } from '../number-format.js';
import { SheetSettings } from '../sheet-settings.js';
import { forEachTag } from '../xml/scan-xml.js';
import { exactNumber } from '../xml/exact-number.js';
import { nameCode, type XmlScanner } from '../xml/xml-scanner.js';
import { XmlText } from '../xml/xml-text.js';

const WORKSHEET = nameCode('Worksheet');
const TABLE = nameCode('Table');
const COLUMN = nameCode('Column');
const ROW = nameCode('Row');
const CELL = nameCode('Cell');
const DATA = nameCode('Data');
const VISIBLE = nameCode('Visible');

const NAMED_FORMATS = new Map([
  ['General Date', 'y-m-d'],
  ['Long Date', 'y-m-d'],
  ['Medium Date', 'y-m-d'],
  ['Short Date', 'y-m-d'],
  ['Long Time', 'h:mm'],
  ['Medium Time', 'h:mm'],
  ['Short Time', 'h:mm'],
  ['Percent', '0%'],
  ['Euro Currency', '€0'],
]);
/** Such as `Fixed`, `Currency` or `Yes/No`. Their letters are not those of a date. */
const OTHER_NAMED_FORMAT = /^(General|Currency|Fixed|Standard|Scientific|Yes|True|On)\b/;

type Styles = Map<string | undefined, NumberFormat>;

/**
 * Reads Excel's XML of 2003. SheetJS is not used here: it shifts the cells after an empty merged one, takes an
 * empty number for 0, and drops a cell whose attributes are in single quotes.
 */
export async function readXml2003(utf8: Buffer): Promise<Grid[]> {
  const book = new Book();
  const styles: Styles = new Map();
  const grids: Grid[] = [];
  let style: string | undefined;
  let sheet: Sheet | undefined;
  let date1904 = false;

  await forEachTag([utf8], (tag) => {
    if (tag.name === WORKSHEET) {
      if (tag.opens) {
        const grid = new Grid(tag.attribute('Name') || `Sheet${grids.length + 1}`, book);
        checkLimit('sheets', grids.push(grid));
        sheet = new Sheet(grid, styles, date1904);
      }
      if (tag.closes) sheet?.finish();
    } else if (tag.isInside(WORKSHEET)) sheet?.visit(tag);
    else if (tag.starts('Date1904')) date1904 = true;
    else if (tag.starts('NumberFormat')) styles.set(style, formatOf(tag.attribute('Format') ?? ''));
    else if (tag.starts('Style')) {
      style = tag.attribute('ID');
      styles.set(style, styles.get(tag.attribute('Parent')) ?? GENERAL);
    }
  });
  return grids;
}

function formatOf(code: string): NumberFormat {
  return parseNumberFormat(NAMED_FORMATS.get(code) ?? (OTHER_NAMED_FORMAT.test(code) ? '' : code));
}

class Sheet {
  private readonly settings = new SheetSettings();
  private readonly cells: FormattedCells;
  private readonly formulas: FormulaResults;
  private readonly text = new XmlText();
  private readonly columnFormats: (NumberFormat | undefined)[] = [];
  private rowFormat: NumberFormat | undefined;
  /** The last row and column that are taken. */
  private row = -1;
  private column = -1;
  private cell = { column: 0, format: GENERAL, hasFormula: false, type: '' };
  private isInValue = false;

  constructor(
    private readonly grid: Grid,
    private readonly styles: Styles,
    date1904: boolean,
  ) {
    this.cells = new FormattedCells(grid, date1904);
    this.formulas = new FormulaResults(grid, this.cells, false);
  }

  visit(tag: XmlScanner): void {
    const { name, parent } = tag;
    // Rich text has tags of its own inside the value.
    if (this.isInValue) this.text.append(tag.bytes, tag.textStart, tag.textEnd);
    if (name === DATA && parent === CELL) {
      this.isInValue = !tag.closes;
      if (tag.opens) this.cell.type = tag.attribute('Type') ?? 'String';
    } else if (name === CELL && parent === ROW) {
      if (tag.opens) this.startCell(tag);
      if (tag.closes) this.endCell();
    } else if (tag.opens && parent === TABLE) {
      if (name === ROW) this.startRow(tag);
      if (name === COLUMN) this.addColumn(tag);
    } else if (name === VISIBLE && tag.closes) {
      this.settings.isHidden = tag.bytes.toString('latin1', tag.textStart, tag.textEnd).includes('Hidden');
    }
  }

  finish(): void {
    this.formulas.settle();
    this.grid.notes.push(...this.cells.notes());
    this.settings.applyTo(this.grid);
  }

  private addColumn(tag: XmlScanner): void {
    const first = place(tag, this.columnFormats.length - 1);
    const end = first + count(tag, 'Span') + 1;
    checkLimit('columns', end);
    this.columnFormats.length = end;
    this.columnFormats.fill(this.styleOf(tag), first);
    if (tag.flag('Hidden')) this.settings.hideColumns(first, end - 1);
  }

  private startRow(tag: XmlScanner): void {
    const first = place(tag, this.row);
    this.row = first + count(tag, 'Span');
    this.column = -1;
    this.rowFormat = this.styleOf(tag);
    if (tag.flag('Hidden')) this.settings.hideRows(first, this.row);
  }

  private startCell(tag: XmlScanner): void {
    const { row } = this;
    const column = place(tag, this.column);
    const [bottom, right] = [row + count(tag, 'MergeDown'), column + count(tag, 'MergeAcross')];
    if (bottom > row || right > column) this.settings.merge({ top: row, left: column, bottom, right });
    const format = this.styleOf(tag) ?? this.rowFormat ?? this.columnFormats[column] ?? GENERAL;
    this.cell = { column, format, hasFormula: Boolean(tag.attribute('Formula')), type: '' };
    this.column = right;
    this.text.clear();
  }

  private endCell(): void {
    const { grid, row, formulas } = this;
    const { column, format, hasFormula, type } = this.cell;
    const value = this.text.toString().trim();
    if (!hasFormula) this.setValue(value);
    else if (value === '' && type === 'String') formulas.addEmptyText(row, column);
    else if (value === '') grid.unsavedFormulas.push({ row, column });
    else if (type === 'Number' && Number(value) === 0) formulas.addZero(row, column, format);
    else {
      formulas.addOther();
      this.setValue(value);
    }
  }

  /** A value that does not fit its type is kept as text. */
  private setValue(value: string): void {
    const { grid, row } = this;
    const { column, format, type } = this.cell;
    const number = type === 'Number' ? exactNumber(value) : undefined;
    if (value === '') return;
    if (number !== undefined) this.cells.set(row, column, number, format);
    else if (type === 'DateTime') this.cells.setIso(row, column, value, format);
    else if (type === 'Error') grid.set(row, column, Kind.Error, grid.texts.add(value));
    else if (type === 'Boolean') grid.set(row, column, Kind.Boolean, Number(!/^(0|false)$/i.test(value)));
    else grid.setText(row, column, this.text.toString());
  }

  private styleOf(tag: XmlScanner): NumberFormat | undefined {
    const id = tag.attribute('StyleID');
    return id === undefined ? undefined : this.styles.get(id);
  }
}

/** A row, column or cell follows the one before it, unless it states its index. */
function place(tag: XmlScanner, previous: number): number {
  return (count(tag, 'Index') || previous + 2) - 1;
}

function count(tag: XmlScanner, attribute: string): number {
  return Math.max(0, parseInt(tag.attribute(attribute) ?? '') || 0);
}
