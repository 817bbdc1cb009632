import type { CellReader } from '../../columns/cell-reader.js';
import { Kind } from '../../grid/kind.js';
import type { LayoutColumn, TotalRow } from '../layout.js';
import { sampleOf } from '../region.js';
import { namesRates, namesThings } from '../words.js';

const SAMPLE_ROWS = 100;
const MAX_AMOUNT_COLUMNS = 60;
const MAX_DECIMALS = 6;
const MIN_SERIAL_ROWS = 5;

export interface AmountColumn extends LayoutColumn {
  /** The smallest step that its numbers show: 0.01 for cents. */
  step: number;
  isRate: boolean;
}

/** A table's rows as labels and amounts. `at` is a place among these rows, not in the sheet. */
export class TableRows {
  readonly amounts: AmountColumn[] = [];
  /** The columns that say what a row is, and that most rows fill. */
  readonly labels: LayoutColumn[] = [];

  constructor(
    readonly cells: CellReader,
    readonly columns: LayoutColumn[],
    readonly rows: Int32Array,
  ) {
    const sample = sampleOf(rows, SAMPLE_ROWS);
    for (const column of columns) {
      const looks = sample.map((row) => cells.look(row, column.index));
      const numbers = sample.filter((_, at) => looks[at] === 'number');
      const others = looks.filter((look) => !['number', 'empty', 'missing'].includes(look)).length;
      if (numbers.length <= others || namesThings(column.name)) {
        const filled = looks.filter((look) => look !== 'empty').length;
        if (numbers.length + others > 0 && filled * 2 > sample.length) this.labels.push(column);
      } else if (this.amounts.length < MAX_AMOUNT_COLUMNS && !this.countsRows(column)) {
        const decimals = Math.max(...numbers.map((row) => decimalsOf(cells.amount(row, column.index))));
        this.amounts.push({ ...column, step: 10 ** -decimals, isRate: namesRates(column.name) });
      }
    }
  }

  get length(): number {
    return this.rows.length;
  }

  /** One for each amount column: NaN where the row has none. */
  values(at: number): number[] {
    return this.amounts.map(({ index }) => this.cells.amount(this.rows[at]!, index));
  }

  words(at: number): string[] {
    const row = this.rows[at]!;
    return this.columns
      .filter(({ index }) => this.cells.look(row, index) === 'text')
      .map(({ index }) => this.cells.grid.text(row, index));
  }

  totalRow(at: number): TotalRow {
    return { row: this.rows[at]!, label: [...new Set(this.words(at))].join(' / ') };
  }

  /** The row's first label as it is written, even if that is a code or a month. */
  name(at: number): string {
    return this.labels[0] ? this.cells.grid.text(this.rows[at]!, this.labels[0].index) : '';
  }

  /** How many of the labels that other rows have are blank in this one. */
  blankLabels(at: number): number {
    return this.labels.filter(({ index }) => this.cells.grid.kind(this.rows[at]!, index) === Kind.Empty)
      .length;
  }

  /** A first column that counts up from 0 or 1 numbers the rows, whatever its name. */
  private countsRows(column: LayoutColumn): boolean {
    if (column !== this.columns[0] || this.columns.length < 3 || this.length <= MIN_SERIAL_ROWS) return false;
    const first = Array.from(this.rows.subarray(0, MIN_SERIAL_ROWS), (row) =>
      this.cells.amount(row, column.index),
    );
    return [0, 1].some((start) => first.every((number, at) => number === start + at));
  }
}

function decimalsOf(value: number): number {
  let decimals = 0;
  while (decimals < MAX_DECIMALS && Math.abs(value - Number(value.toFixed(decimals))) > 1e-9) decimals++;
  return decimals;
}
