import type { Area } from '../grid/area.js';
import { isFirstHeaderRow } from './header-row.js';
import { findHeader, type Header } from './header.js';
import type { Merges } from './merges.js';
import { Region } from './region.js';
import { namesThings } from './words.js';

/** Two tables of more rows than this do not end in the same row by chance. */
const SHORT_TABLE = 30;
const LEFT_HALF = /^(资产|資產|收入|借方|assets?|income|receipts)/i;
const RIGHT_HALF = /^(负债|負債|支出|贷方|liabilit|equity|expen|payments)/i;

/** Neighbouring columns between empty ones. */
interface Strip {
  region: Region;
  rows: Int32Array;
  header: Header;
}

/** Cuts the region at each empty column that parts two tables, and not at one that only spaces out a table. */
export function partsSideBySide(region: Region, merges: Merges): Area[] {
  const { columns, top, bottom } = region;
  const areas: Area[] = [];
  for (const column of columns) {
    const last = areas.at(-1);
    if (last?.right === column - 1) last.right = column;
    else areas.push({ top, bottom, left: column, right: column });
  }
  if (areas.length < 2) return areas;

  const parts: Area[] = [];
  let main: Strip | undefined;
  for (const area of areas) {
    const strip = stripOf(new Region(region.cells, area), merges);
    const joins = main !== undefined && continues(main, strip);
    if (joins) parts.at(-1)!.right = area.right;
    else parts.push(area);
    if (!joins || (main!.region.columns.length === 1 && strip.rows.length * 2 > main!.rows.length))
      main = strip;
  }
  return parts;
}

/** A balance sheet's two halves, or a long list folded to fit a page, touch each other. Their headers repeat. */
export function foldedParts(region: Region, area: Area, headerRows: number): Area[] {
  if (headerRows === 0) return [area];
  const columns = region.filled(area.top + headerRows - 1);
  const names = region.texts(area.top + headerRows - 1).map((name) => name.replace(/\s/g, ''));
  const width = names.indexOf(names[1]!, 2) - 1;
  if (width < 2 || names.length % width > 0 || columns[0] !== area.left) return [area];
  const isTwoSided =
    names.length === 2 * width && LEFT_HALF.test(names[0]!) && RIGHT_HALF.test(names[width]!);
  const repeats = names.every((name, at) => name === names[at % width] || (isTwoSided && at === width));
  const hasLabels = columns
    .slice(0, width)
    .some((column) => !region.holdsFigures(column, region.rowsBelow(area.top + headerRows - 1)));
  if (!repeats || !hasLabels || (!isTwoSided && (width < 3 || headerRows > 1))) return [area];
  const lefts = columns.filter((_, at) => at % width === 0);
  return lefts.map((left, at) => ({ ...area, left, right: (lefts[at + 1] ?? area.right + 1) - 1 }));
}

function stripOf(region: Region, merges: Merges): Strip {
  const first = region.next(region.top - 1);
  const header = (region.columns.length > 1 ? findHeader(region, merges, first) : undefined) ?? {
    top: first,
    rows: Number(isFirstHeaderRow(region, first)),
  };
  return { region, header, rows: region.rowsBetween(header.top, region.bottom) };
}

function continues(left: Strip, right: Strip): boolean {
  const shared = right.rows.filter((row) => left.region.count(row) > 0).length;
  if (right.rows.length - shared > right.header.rows + Math.max(1, shared / 10) || shared === 0) return false;
  const fillsMostRows = shared * 2 > left.rows.length;
  if (left.region.columns.length === 1) return fillsMostRows || !hasLabels(right);

  const nameRow = right.header.top + Math.max(0, right.header.rows - 1);
  const isUnderHeader = nameRow >= left.header.top + left.header.rows;
  if (right.region.columns.length === 1)
    return (
      (!isUnderHeader &&
        right.header.top >= left.header.top - 1 &&
        (right.rows.length > 1 || nameRow >= left.header.top)) ||
      fillsMostRows
    );
  if (
    isUnderHeader &&
    right.header.rows > 0 &&
    left.region.hasFigures(nameRow) &&
    !isFirstHeaderRow(left.region, nameRow)
  )
    return false;
  // An export with no header may leave a field empty in every row.
  const isExport = right.header.rows === 0 && right.rows[0] === 0 && shared === left.rows.length;
  if (isExport || !hasLabels(right)) return true;
  if (right.header.rows > 0 && firstName(left) === firstName(right)) return false;

  const isUnbroken = right.rows.at(-1)! - right.rows[0]! < right.rows.length;
  const lastOfLeft = left.rows.findLast((row) => left.region.count(row) > 1) ?? left.region.bottom;
  if (!hasFigures(right)) return !isUnbroken || shared >= left.rows.length * 0.75;
  if (lastOfLeft !== right.region.bottom)
    return right.rows.length > SHORT_TABLE && shared > left.rows.length * 0.95;
  const labels = bodyOf(right).map((row) => right.region.grid.text(row, right.region.columns[0]!));
  return right.rows.length > SHORT_TABLE || !hasFigures(left) || new Set(labels).size < labels.length;
}

function bodyOf({ region, header }: Strip): number[] {
  return region.rowsBelow(header.top + header.rows - 1, SHORT_TABLE);
}

function firstName({ region, header }: Strip): string {
  return region.grid.text(header.top + Math.max(0, header.rows - 1), region.columns[0]!);
}

/** Whether its first column says what each row is, as a table of its own needs. */
function hasLabels(strip: Strip): boolean {
  const { cells, columns } = strip.region;
  const numbers = bodyOf(strip).filter((row) => cells.look(row, columns[0]!) === 'number');
  return columns.length > 1 && (numbers.length === 0 || namesThings(firstName(strip)));
}

function hasFigures(strip: Strip): boolean {
  const { region } = strip;
  return bodyOf(strip).some((row) =>
    region
      .filled(row)
      .slice(1)
      .some((column) => region.cells.look(row, column) === 'number'),
  );
}
