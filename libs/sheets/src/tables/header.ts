import { isFormLine } from './form-lines.js';
import { isFirstHeaderRow, isLabelRow, namedFigures, recursBelow } from './header-row.js';
import type { Merges } from './merges.js';
import type { Region } from './region.js';
import { readUnit, unitOfLine } from './units.js';
import { isClosingText, isKey, isSentence } from './words.js';

const MAX_HEADER_ROWS = 8;
const LOOK_AHEAD = 30;
const WEEKDAY = /^((周|星期)?[一二三四五六日天]|mon?|tue?|wed?|thu?|fri?|sat?|sun?|[mtwfs])$/i;
const HAN = /\p{Script=Han}/u;

export interface Header {
  top: number;
  /** Zero for a table that starts with its data. */
  rows: number;
}

/** The first table at or below `from`, past any titles and preamble. */
export function findHeader(
  region: Region,
  merges: Merges,
  from: number,
  to = region.bottom,
): Header | undefined {
  for (let top = region.next(from - 1); top <= to; top = region.next(top)) {
    if (!isPreamble(region, merges, top)) return { top, rows: countHeaderRows(region, merges, top) };
  }
  return undefined;
}

export function countHeaderRows(region: Region, merges: Merges, top: number): number {
  if (!isFirstHeaderRow(region, top)) return 0;
  let bottom = top;
  const named = new Set<number>();
  for (let row = top; row <= bottom; row++) {
    for (const column of region.filled(row)) {
      named.add(column);
      const merged = merges.startingAt(row, column)?.bottom ?? row;
      if (merged - top < MAX_HEADER_ROWS && merged < region.bottom && isFirstHeaderRow(region, merged))
        bottom = Math.max(bottom, merged);
    }
    if (row === bottom && row + 1 - top < MAX_HEADER_ROWS && isNextLevel(region, merges, row, named))
      bottom++;
  }
  return bottom - top + 1;
}

export function isUnitsRow(region: Region, row: number): boolean {
  const texts = region.texts(row).filter((text) => !/^([-–—/]|单位|units?)$/i.test(text));
  const units = texts.filter((text) => readUnit(text) ?? /^[([（].*[)\]）]$/.test(text));
  return (
    units.length * 3 >= texts.length * 2 && namedFigures(region, row).length * 2 >= Math.max(1, texts.length)
  );
}

function isPreamble(region: Region, merges: Merges, row: number): boolean {
  const count = region.count(row);
  const texts = region.texts(row);
  if (count === 1) return !isLoneGroupName(region, merges, row) && !isLoneColumnName(region, row);

  const below = region.rowsBelow(row, LOOK_AHEAD);
  const [next] = below;
  if (next === undefined) return false;
  if (isFormLine(region, row)) return true;
  const isNarrow = below.some((other) => region.count(other) > count);
  const isHeader = (other: number): boolean =>
    region.count(other) > 1 && isLabelRow(region, other) && namedFigures(region, other).length > 0;
  const isKeyed = (other: number): boolean =>
    region.texts(other).filter(isKey).length * 2 >= region.count(other);
  const isComment = (other: number): boolean => /^#./.test(region.texts(other)[0]!);
  const isRemark = isKeyed(row) || (count < region.count(next) - 1 && isClosingText(texts[0]!));
  if (isRemark || (isComment(row) && (isComment(next) || count !== region.count(below.at(-1)!))))
    return (
      isNarrow ||
      isHeader(next) ||
      isHeader(below.find((other) => !isKeyed(other) && !isComment(other)) ?? next)
    );

  if (count >= region.count(next) || !isLabelRow(region, row) || !isFirstHeaderRow(region, next))
    return false;
  if (next === row + 1 && groupsColumns(region, merges, row)) return false;
  return isHeader(next)
    ? !recursBelow(region, next)
    : count * 2 < region.count(next) && region.filled(row)[0] === region.filled(next)[0];
}

/** One name over some of the columns is a level of the header. Over all of them it is a title. */
function isLoneGroupName(region: Region, merges: Merges, row: number): boolean {
  const column = region.filled(row)[0]!;
  const text = region.grid.text(row, column);
  if (region.count(row + 1) < 2 || isKey(text) || isSentence(text) || isClosingText(text)) return false;
  const lower = region.filled(row + 1);
  const first = Math.min(lower[0]!, region.filled(region.next(row + 1))[0] ?? Infinity);
  if (column <= first || column >= lower.at(-1)! || (unitOfLine(text) === readUnit(text) && readUnit(text)))
    return false;
  if (!isLabelRow(region, row + 1)) return false;
  return merges.width(row, column) > 1 || (column === lower[0] && namedFigures(region, row + 1).length > 0);
}

/** A table of labels and amounts may name only its amounts. */
function isLoneColumnName(region: Region, row: number): boolean {
  const text = region.texts(row)[0]!;
  if (region.columns.length !== 2 || isKey(text) || isSentence(text) || unitOfLine(text)) return false;
  const first = region.rowsBelow(row).find((other) => region.count(other) > 1);
  return (
    region.count(row + 1) > 0 &&
    first !== undefined &&
    !isFirstHeaderRow(region, first) &&
    !region.hasFigures(row) &&
    namedFigures(region, row)[0] === region.columns[1]
  );
}

/** Whether the row's cells each stand for some columns of the row below. */
function groupsColumns(region: Region, merges: Merges, row: number): boolean {
  const upper = region.filled(row);
  if (upper.some((column) => merges.startingAt(row, column))) return true;
  if (isPreamble(region, merges, row + 1)) return false;
  const lower = region.filled(row + 1);
  const standsAlone =
    new Set(region.texts(row + 1)).size === lower.length &&
    lower.length >= region.count(region.next(row + 1));
  return !standsAlone || upper.every((column, at) => (upper[at + 1] ?? lower.at(-1)! + 1) - column > 1);
}

/** Whether the row below `row` still belongs to the header, which has so far named the columns in `named`. */
function isNextLevel(region: Region, merges: Merges, row: number, named: Set<number>): boolean {
  const next = row + 1;
  if (region.count(next) === 0 || next >= region.bottom) return false;
  const upper = region.filled(row);
  const lower = region.filled(next);
  if (namesWeekdays(region, next)) return true;
  const lowerSet = new Set(lower);
  const splitsMerge = upper.some(
    (column) => merges.width(row, column) > 1 && lowerSet.has(column) && lowerSet.has(column + 1),
  );
  const fillsBlanks = lower.some((column) => !named.has(column));
  if (!(splitsMerge || fillsBlanks ? isFirstHeaderRow : isLabelRow)(region, next)) return false;
  if (splitsMerge || isUnitsRow(region, next)) return !recursBelow(region, next);

  const figures = namedFigures(region, next);
  if (figures.length === 0) return namesRowLabels(region, next, named);
  if (recursBelow(region, next)) return false;
  const texts = region.texts(row);
  const repeatsNames = texts.some((text, at) => text === texts[at - 1]);
  if (figures.some((column) => !named.has(column)) || (repeatsNames && figures.length > 1)) return true;
  // The same names again in another language, or as the codes of a database.
  const below = region.rowsBelow(next);
  const allFigures = region.columns.filter((column) => region.holdsFigures(column, below));
  const namesAll = figures.length === allFigures.length && new Set(region.texts(next)).size === lower.length;
  // Under the very first row of a sheet, a few words in place of figures are more likely an odd row of data.
  const [above, own] = [texts.join(), region.texts(next).join()];
  const mayRestate =
    row > region.top ||
    lower[0] !== upper[0] ||
    figures.length > 3 ||
    own.includes('_') ||
    HAN.test(above) !== HAN.test(own);
  return (
    figures.length > 1 &&
    ((namesAll && mayRestate) || (fillsBlanks && lower.length < region.count(below[0]!)))
  );
}

/** A pivot table names its label columns in a row of their own, below the names of its other columns. */
function namesRowLabels(region: Region, row: number, named: Set<number>): boolean {
  const lower = region.filled(row);
  return lower.length > 1 && lower.every((column) => !named.has(column));
}

/** A roster puts the days of the week under those of the month. */
function namesWeekdays(region: Region, row: number): boolean {
  const texts = region.texts(row);
  return (
    new Set(texts).size >= 4 &&
    texts.every((text) => WEEKDAY.test(text)) &&
    region.filled(row)[0] !== region.columns[0]
  );
}
