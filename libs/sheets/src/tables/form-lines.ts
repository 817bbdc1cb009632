import { hasStandIns, isLabelRow, namedFigures, recursBelow } from './header-row.js';
import { isFigure, type Region } from './region.js';
import { isFormKey, isKey } from './words.js';

const MAX_LINES = 6;
/** No form is answered with such a word, but a header in two languages has it in its first row. */
const COLUMN_NAME = /金额|数量|单价|合计|备注|^(amount|qty|quantity|price|total|value|score|age)\b/i;

/** `Customer | Acme | Invoice no | 1023` above a table: pairs with no colons, which can be as wide as its header. */
export function isFormLine(region: Region, row: number): boolean {
  if (!holdsPairs(region, row) || isRecord(region, row)) return false;
  const below = region.rowsBelow(row, MAX_LINES);
  const header = below.find(
    (other) => region.count(other) > 1 && !holdsPairs(region, other) && !region.texts(other).some(isKey),
  );
  return (
    header !== undefined &&
    region.count(header) >= region.count(row) - 1 &&
    isLabelRow(region, header) &&
    namedFigures(region, header).length > 0 &&
    !hasStandIns(region, header) &&
    !recursBelow(region, header)
  );
}

function holdsPairs(region: Region, row: number): boolean {
  const { cells, grid } = region;
  if (region.count(row) < 4 || region.count(row) % 2 === 1) return false;
  const keys = region.filled(row).filter((_, at) => at % 2 === 0);
  const values = region.filled(row).filter((_, at) => at % 2 === 1);
  const isKnown = (column: number): boolean => isFormKey(grid.text(row, column));
  if (keys.some((column) => cells.look(row, column) !== 'text') || values.some(isKnown)) return false;
  if (values.some((column) => COLUMN_NAME.test(grid.text(row, column)))) return false;
  // A header such as `Team | 2024 | Team | 2025` has figures too, but they are periods.
  const hasValue = values.some((column) => isFigure(cells.look(row, column))) && !isLabelRow(region, row);
  return (
    hasValue || keys.every(isKnown) || (keys.length > 2 && keys.filter(isKnown).length === keys.length - 1)
  );
}

/** `Ann | 12 | East | 3` over more rows of that shape starts a table with no header. */
function isRecord(region: Region, row: number): boolean {
  const shapeOf = (at: number): string =>
    region
      .filled(at)
      .map((column) => region.cells.look(at, column))
      .join();
  return (
    !region.texts(row).some(isFormKey) &&
    region.rowsBelow(row, 2).every((other) => shapeOf(other) === shapeOf(row))
  );
}
