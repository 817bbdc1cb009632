import type { CellReader } from '../columns/cell-reader.js';
import { checkLimit } from '../limits.js';
import type { ReadingNote, TableCorrection } from '../reading.contract.js';
import { type Block, findBlocks } from './blocks.js';
import { correctedBlocks } from './corrections.js';
import { definedBlocks, withoutAreas } from './defined-tables.js';
import { layOut } from './lay-out.js';
import type { Layout } from './layout.js';
import { Merges } from './merges.js';
import { type Line, type Surroundings, surroundingsOf } from './outside-text.js';
import { overlap, wholeSheet } from './region.js';
import { readUnit, unitOfLine } from './units.js';

/** Finds a sheet's tables. It writes merged and grouped labels into the grid's rows as it goes. */
export function findTables(
  cells: CellReader,
  corrections: TableCorrection[],
): { tables: Layout[]; notes: ReadingNote[] } {
  const { grid } = cells;
  const merges = new Merges(cells);
  const corrected = correctedBlocks(cells, merges, corrections);
  const defined = definedBlocks(cells, merges);
  const others = withoutAreas(
    grid,
    defined.map(({ area }) => area),
    () => findBlocks(cells, merges, wholeSheet(grid), defined.length > 0),
  );
  checkLimit('tables', others.length);
  const found = [
    ...defined,
    ...others.filter(({ area }) => !defined.some((table) => overlap(table.area, area))),
  ];
  const blocks = [
    ...corrected,
    ...found.filter(({ area }) => !corrected.some((table) => overlap(table.area, area))),
  ].sort((a, b) => a.area.top - b.area.top || a.area.left - b.area.left);
  if (blocks.length === 0) return { tables: [], notes: [] };

  const { around, notes } = surroundingsOf(
    grid,
    blocks.map(({ area }) => area),
  );
  const units = around.map(
    ({ above, after }, at) =>
      unitInCorner(blocks[at]!) ?? unitIn(above.toReversed()) ?? unitIn(after.filter(isAboutUnits)),
  );
  const tables: Layout[] = [];
  for (const [at, block] of blocks.entries()) {
    // One unit line serves both halves of a balance sheet.
    const unit =
      units[at] ??
      units.find((other, index) => other && blocks[index]!.area.top === block.area.top) ??
      (units.slice(1, at).some((other) => other && other !== units[0])
        ? undefined
        : unitOfSheet(around[0]!, around[at]!));
    tables.push(layOut(block, merges, around[at]!, unit, tables));
  }
  return { tables, notes };
}

/** A unit at the top of a sheet serves the tables below, unless it is in the first one's title and they have their own. */
function unitOfSheet(first: Surroundings, { above }: Surroundings): string | undefined {
  const last = first.above.at(-1);
  const isOwnTitle = last && above.length > 0 && !isAboutUnits(last) && !last.texts.some(isOnlyUnit);
  return unitIn((isOwnTitle ? first.above.slice(0, -1) : first.above).toReversed());
}

function isOnlyUnit(text: string): boolean {
  return readUnit(text) !== undefined || /^\(|^(units?|currency) ?:/i.test(text);
}

/** `€ million` in place of a name for the column of labels. */
function unitInCorner({ region, area, headerRows }: Block): string | undefined {
  if (headerRows === 0 || region.holdsFigures(area.left, region.rowsBelow(area.top + headerRows - 1)))
    return undefined;
  const text = region.grid.text(area.top, area.left);
  return readUnit(text) && unitOfLine(text);
}

function unitIn(lines: Line[]): string | undefined {
  return lines.flatMap(({ texts }) => [...texts, texts.join(' ')].map(unitOfLine)).find(Boolean);
}

/** A footnote may mention a unit in passing. */
function isAboutUnits({ texts }: Line): boolean {
  return /单位|\b(amounts|figures|values) (are |shown |stated )*in\b/i.test(texts.join(' '));
}
