import { checkLimit } from '../limits.js';
import type { ReadingNote } from '../reading.contract.js';
import type { Area } from './area.js';
import { cellText, Kind } from './kind.js';
import { TextPool } from './text-pool.js';

/** A column's cells by row. The arrays may end before the grid does, or after. */
export interface GridColumn {
  kinds: Uint8Array;
  values: Float64Array;
}

/** A table that the workbook itself defines. */
export interface DefinedTable {
  area: Area;
  headerRows: number;
  totalRows: number;
}

const NO_CELLS: GridColumn = { kinds: new Uint8Array(0), values: new Float64Array(0) };
const FIRST_CAPACITY = 16;

/** One sheet as it was saved, whatever the format. Rows and columns are counted from zero. */
export class Grid {
  /** One past the last row that holds a value. */
  rowCount = 0;
  readonly merges: Area[] = [];
  readonly definedTables: DefinedTable[] = [];
  readonly hiddenRows: number[] = [];
  /** Formulas that were saved without a value. Their cells are empty. */
  readonly unsavedFormulas: { row: number; column: number }[] = [];
  /** About the whole sheet. Each of its tables repeats them. */
  readonly notes: ReadingNote[] = [];
  private readonly columns: GridColumn[] = [];

  constructor(
    readonly name: string,
    readonly book: Book = new Book(),
  ) {}

  get texts(): TextPool {
    return this.book.texts;
  }

  get columnCount(): number {
    return this.columns.length;
  }

  column(column: number): GridColumn {
    return this.columns[column] ?? NO_CELLS;
  }

  kind(row: number, column: number): number {
    return this.column(column).kinds[row] ?? Kind.Empty;
  }

  value(row: number, column: number): number {
    return this.column(column).values[row] ?? 0;
  }

  /** The cell as text, which is empty only for an empty cell. Too slow for every cell of a large sheet. */
  text(row: number, column: number): string {
    return cellText(this.kind(row, column), this.value(row, column), this.texts);
  }

  set(row: number, column: number, kind: number, value: number): void {
    let cells = this.columns[column];
    if (cells === undefined || row >= cells.kinds.length) cells = this.grow(row, column);
    cells.kinds[row] = kind;
    cells.values[row] = value;
    if (row >= this.rowCount) this.rowCount = row + 1;
  }

  /** Trims the text, and leaves the cell empty if nothing remains. */
  setText(row: number, column: number, text: string): void {
    const trimmed = text.trim();
    if (trimmed === '') return;
    if (trimmed.length < text.length) this.book.wasTrimmed = true;
    this.set(row, column, Kind.Text, this.texts.add(trimmed));
  }

  /** Makes room at once in the columns that are in use, which saves copying them as they grow. */
  reserve(rows: number): void {
    this.columns.forEach(({ kinds }, column) => {
      if (kinds.length > FIRST_CAPACITY && kinds.length < rows) this.resize(column, rows);
    });
  }

  private grow(row: number, column: number): GridColumn {
    checkLimit('columns', column + 1);
    checkLimit('rows', row + 1);
    while (this.columns.length <= column) this.columns.push(NO_CELLS);
    return this.resize(column, Math.max(FIRST_CAPACITY, row * 2));
  }

  private resize(column: number, capacity: number): GridColumn {
    const old = this.column(column);
    // Doubling can leave half of the room unused, so half of it counts.
    checkLimit('cells', (this.book.cells += (capacity - old.kinds.length) / 2));
    const cells = { kinds: new Uint8Array(capacity), values: new Float64Array(capacity) };
    cells.kinds.set(old.kinds);
    cells.values.set(old.values);
    return (this.columns[column] = cells);
  }
}

/** What the sheets of one file share. */
export class Book {
  readonly texts = new TextPool();
  /** The room taken so far, empty cells above a filled one included. */
  cells = 0;
  /** Whether any text lost the spaces around it. */
  wasTrimmed = false;
}

export interface Workbook {
  /** `xlsx`, `xls`, `csv`… */
  format: string;
  reader: string;
  /** For a text file, the encoding that it was read in. */
  encoding?: string;
  grids: Grid[];
  notes: ReadingNote[];
}
