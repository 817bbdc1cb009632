import type { CellObject, WorkSheet } from 'xlsx';
import type { Grid } from '../../grid/grid.js';
import { Kind } from '../../grid/kind.js';
import { FormattedCells } from '../formatted-cells.js';
import { FormulaResults } from '../formula-results.js';
import { type NumberFormat, parseNumberFormat } from '../number-format.js';

/** Moves the cells of a SheetJS sheet into a grid. */
export function copyCells(sheet: WorkSheet, grid: Grid, date1904: boolean): void {
  const cells = new FormattedCells(grid, date1904);
  const formulas = new FormulaResults(grid, cells, false);
  const formats = new Map<string, NumberFormat>();

  const formatOf = (cell: CellObject): NumberFormat => {
    const code = formatCode(cell);
    if (!formats.has(code)) formats.set(code, parseNumberFormat(code));
    return formats.get(code)!;
  };
  const copyValue = (row: number, column: number, cell: CellObject): void => {
    const { t: type, v: value, w: shown } = cell;
    // The value of an error cell is a numeric code.
    if (type === 'e') grid.set(row, column, Kind.Error, grid.texts.add(shown?.trim() || '#VALUE!'));
    else if (typeof value === 'string') grid.setText(row, column, value);
    else if (typeof value === 'boolean') grid.set(row, column, Kind.Boolean, Number(value));
    else if (Number.isFinite(value)) cells.set(row, column, Number(value), formatOf(cell));
    else if (type !== 'z') grid.set(row, column, Kind.Error, grid.texts.add('#NUM!'));
  };
  const copyResult = (row: number, column: number, cell: CellObject): void => {
    const { t: type, v: value } = cell;
    if (type === 'z' || Number.isNaN(value)) grid.unsavedFormulas.push({ row, column });
    else if (type === 'n' && value === 0) formulas.addZero(row, column, formatOf(cell));
    else if (value === '') formulas.addEmptyText(row, column);
    else {
      formulas.addOther();
      copyValue(row, column, cell);
    }
  };

  const rows = (sheet['!data'] ?? []) as (CellObject[] | undefined)[];
  rows.forEach((sourceRow, row) => {
    sourceRow?.forEach((cell, column) => (cell.f ? copyResult : copyValue)(row, column, cell));
    // A large sheet does not fit in memory twice.
    rows[row] = undefined;
  });
  formulas.settle();
  grid.notes.push(...cells.notes());
}

/** Built-in East Asian formats come with no code, so only the shown text tells of them. */
function formatCode({ z: code, w: shown = '' }: CellObject): string {
  if (typeof code === 'string') return code;
  return /\d\/\d+\/\d/.test(shown) ? 'y-m-d' : /\d:\d/.test(shown) ? 'h:mm' : '';
}
