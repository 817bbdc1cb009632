import type { CellReader } from '../columns/cell-reader.js';
import type { Area } from '../grid/area.js';
import { Kind } from '../grid/kind.js';
import { checkLimit } from '../limits.js';
import type { TableCorrection } from '../reading.contract.js';
import { type Body, followBody } from './body.js';
import { isFirstHeaderRow } from './header-row.js';
import { findHeader, type Header } from './header.js';
import type { Merges } from './merges.js';
import { Region } from './region.js';
import { foldedParts, partsSideBySide } from './side-by-side.js';
import { isKey, isSigner } from './words.js';

/** How often a part of a sheet may be cut into tables side by side, and those again. */
const MAX_DEPTH = 3;
const MAX_PREAMBLE_ROWS = 25;
const MIN_LIST_ROWS = 10;

/** Where a table lies, before its rows are told apart. */
export interface Block extends Omit<Body, 'bottom'> {
  region: Region;
  area: Area;
  headerRows: number;
  /** How many of its last rows the workbook itself calls totals. */
  totalRows?: number;
  correction?: TableCorrection;
}

/** The tables in an area, without the blocks that only describe them. */
export function findBlocks(cells: CellReader, merges: Merges, area: Area, hasOthers: boolean): Block[] {
  const blocks = blocksIn(new Region(cells, area), merges, 0);
  const widest = blocks.reduce((most, block) => Math.max(most, widthOf(block)), hasOthers ? Infinity : 0);
  const tables = blocks.filter(
    (block, at) => isKeyTo(blocks[at - 1], block) || !isRemark(block, widest, blocks.length > 1),
  );
  return tables.length > 0 || hasOthers ? tables : blocks;
}

export function blockOf(region: Region, header: Header, { bottom, ...body }: Body): Block {
  const columns = columnsIn(region, header.top, bottom);
  const area = { top: header.top, left: columns[0] ?? 0, bottom, right: columns.at(-1) ?? 0 };
  return { region, area, headerRows: header.rows, ...body };
}

/** The columns that hold anything between these rows. */
export function columnsIn({ grid, columns }: Region, top: number, bottom: number): number[] {
  return columns.filter((column) =>
    grid
      .column(column)
      .kinds.subarray(top, bottom + 1)
      .some((kind) => kind !== Kind.Empty),
  );
}

function blocksIn(region: Region, merges: Merges, depth: number): Block[] {
  const inParts = (parts: Area[]): Block[] =>
    parts.flatMap((part) => blocksIn(new Region(region.cells, part), merges, depth + 1));
  const mayCut = depth < MAX_DEPTH;
  const parts = mayCut ? partsSideBySide(region, merges) : [];
  if (parts.length > 1) return inParts(parts);
  if (region.columns.length === 0) return [];
  if (isList(region)) return [listOf(region)];

  const blocks: Block[] = [];
  let from = region.top;
  for (let header; (header = findHeader(region, merges, from));) {
    const block = blockOf(region, header, followBody(region, merges, header));
    const { area } = block;
    const hasGap = columnsIn(region, area.top, area.bottom).length < widthOf(block);
    const isAll = from === region.top && area.bottom === region.bottom;
    let parts = mayCut && hasGap && !isAll ? partsSideBySide(new Region(region.cells, area), merges) : [];
    if (mayCut && parts.length < 2) parts = foldedParts(region, area, header.rows);
    blocks.push(...(parts.length > 1 ? inParts(parts) : [block]));
    checkLimit('tables', blocks.length);
    from = area.bottom + 1;
  }
  return blocks;
}

/** One column, perhaps with a remark beside it here and there. */
function isList(region: Region): boolean {
  let above = 2;
  for (let row = region.next(region.top - 1); row <= region.bottom; row = region.next(row)) {
    if (region.count(row) > 1 && above > 1) return false;
    above = region.count(row);
  }
  return true;
}

function listOf(region: Region): Block {
  const [first = region.top, second, third] = region.rowsBelow(region.top - 1, 3);
  const isWord = (row: number): boolean => !region.hasFigures(row);
  const hasTitle =
    third !== undefined &&
    isWord(first) &&
    isWord(second!) &&
    (!isWord(third) || (second! > first + 1 && third === second! + 1));
  const top = hasTitle ? second! : first;
  const body = { bottom: region.bottom, repeatedHeaders: [], pageLines: [], headings: [] };
  return blockOf(region, { top, rows: Number(isFirstHeaderRow(region, top)) }, body);
}

/** A short list whose header is in line with that of the table to its left. */
function isKeyTo(table: Block | undefined, { area, headerRows }: Block): boolean {
  return (
    table?.area.top === area.top &&
    table.headerRows > 0 &&
    headerRows > 0 &&
    area.right > area.left &&
    area.bottom - area.top > headerRows &&
    table.area.bottom > area.bottom
  );
}

/** Lines of text, or pairs such as `Account, 1234`, on a sheet that has a real table too. */
function isRemark(block: Block, widest: number, hasCompany: boolean): boolean {
  const { region, area, headerRows } = block;
  const rows = region
    .rowsBelow(area.top + headerRows - 1, MAX_PREAMBLE_ROWS + 1)
    .filter((row) => row <= area.bottom);
  if (rows.length > MAX_PREAMBLE_ROWS) return false;
  if (rows.length === 0) return true;
  if (hasCompany && [area.top, ...rows].every((row) => isSigner(region.texts(row)[0] ?? ''))) return true;
  const isAmounts = (column: number): boolean =>
    rows.filter((row) => region.cells.look(row, column) === 'number').length >=
    Math.max(2, rows.length * 0.7);
  const width = Math.max(region.count(area.top), ...rows.map((row) => region.count(row)));
  if (headerRows === 0 && rows.length <= 2 && (hasCompany || widest > width)) return true;
  if (width > 2 || width >= widest) return false;
  if (rows.every((row) => isKey(region.texts(row)[0]!))) return true;
  const hasAmounts = (headerRows > 0 || rows.length > 3) && (isAmounts(area.left) || isAmounts(area.right));
  return !hasAmounts && rows.length < MIN_LIST_ROWS;
}

function widthOf({ area }: Block): number {
  return area.right - area.left + 1;
}
