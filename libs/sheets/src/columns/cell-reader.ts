import type { Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';
import { areCreditsNegative } from './credit-marks.js';
import { isDateText } from './date-text.js';
import { isErrorText, isMissingMarker } from './markers.js';
import { type DecimalMark, isCode, readNumber } from './number-text.js';

/** What a person would take a cell for. `missing` is a marker such as `N/A`, a dash or an error. */
export type Look = 'empty' | 'missing' | 'number' | 'code' | 'date' | 'boolean' | 'text';

const SAMPLE_ROWS = 200;
const SAMPLE_COLUMNS = 50;

/** Reads single cells of a sheet as a person would, before any column has a type. */
export class CellReader {
  /** The mark that the sheet's unmistakable numbers use. It settles a value such as 1.234. */
  readonly decimalMark: DecimalMark;
  private readonly looks = new Map<number, Look>();
  private readonly amounts = new Map<number, number>();
  /** The ids of texts that are marked CR, and the sign that they have in each column. */
  private readonly credits = new Set<number>();
  private readonly creditSigns: number[] = [];

  constructor(readonly grid: Grid) {
    this.decimalMark = guessDecimalMark(grid);
  }

  /** Quick for cells that are not text, and for a text that was seen before. */
  look(row: number, column: number): Look {
    const kind = this.grid.kind(row, column);
    if (kind >= Kind.Number) return 'number';
    if (kind >= Kind.Date) return 'date';
    if (kind === Kind.Text) return this.onceForText(this.looks, row, column, lookOfText);
    return kind === Kind.Empty ? 'empty' : kind === Kind.Error ? 'missing' : 'boolean';
  }

  /** The cell's number, however it is typed, or NaN. */
  amount(row: number, column: number): number {
    const kind = this.grid.kind(row, column);
    const parse = (text: string): number => {
      const number = readNumber(text, this.decimalMark) ?? readNumber(text, '.');
      if (number?.side === 'credit') this.credits.add(this.grid.value(row, column));
      return Number(number?.digits);
    };
    if (kind === Kind.Text)
      return this.onceForText(this.amounts, row, column, parse) * this.signOf(row, column);
    if (kind === Kind.Digits + 3 && this.decimalMark === ',') return parse(this.grid.text(row, column));
    return kind >= Kind.Number ? this.grid.value(row, column) : NaN;
  }

  private signOf(row: number, column: number): number {
    if (!this.credits.has(this.grid.value(row, column))) return 1;
    return (this.creditSigns[column] ??= areCreditsNegative(this.grid, column) ? -1 : 1);
  }

  private onceForText<Result>(
    known: Map<number, Result>,
    row: number,
    column: number,
    read: (text: string) => Result,
  ): Result {
    const id = this.grid.value(row, column);
    let result = known.get(id);
    if (result === undefined) known.set(id, (result = read(this.grid.texts.text(id))));
    return result;
  }
}

export function lookOfText(text: string): Look {
  if (isMissingMarker(text) || isErrorText(text)) return 'missing';
  if (isCode(text)) return 'code';
  if (readNumber(text, '.') ?? readNumber(text, ',')) return 'number';
  if (isDateText(text)) return 'date';
  return /^(true|false)$/i.test(text) ? 'boolean' : 'text';
}

function guessDecimalMark(grid: Grid): DecimalMark {
  const step = Math.ceil(grid.rowCount / SAMPLE_ROWS);
  let commaLead = 0;
  for (let column = 0; column < Math.min(grid.columnCount, SAMPLE_COLUMNS); column++) {
    for (let row = 0; row < grid.rowCount; row += step) {
      const kind = grid.kind(row, column);
      if (kind !== Kind.Text && kind < Kind.Digits) continue;
      const text = grid.text(row, column);
      commaLead += Number(Boolean(readNumber(text, ','))) - Number(Boolean(readNumber(text, '.')));
    }
  }
  return commaLead > 0 ? ',' : '.';
}
