import { isFigure, type Region } from './region.js';
import { isStandIn } from './words.js';

const MAX_YEARS_APART = 10;

/** Whether the row could name columns: it holds words, or figures that are periods or steps of a scale. */
export function isLabelRow(region: Region, row: number): boolean {
  const { cells } = region;
  const filled = region.filled(row);
  const figures = filled.filter((column) => isFigure(cells.look(row, column)));
  return figures.length === 0 || arePeriods(region, row, figures);
}

/** The first row of a table gets the benefit of more doubt than a row in the middle of one. */
export function isFirstHeaderRow(region: Region, row: number): boolean {
  if (isLabelRow(region, row)) return true;
  const figures = region.filled(row).filter((column) => isFigure(region.cells.look(row, column)));
  return (
    wordsOverFigures(region, row).length * 2 >= figures.length ||
    isScale(region, row, figures) ||
    areBands(region, row, figures)
  );
}

/** The columns in which the row has a word or a period, and the rows below have figures: the mark of a header. */
export function namedFigures(region: Region, row: number): number[] {
  const below = region.rowsBelow(row);
  return region
    .filled(row)
    .filter((column) => region.cells.look(row, column) !== 'missing' && region.holdsFigures(column, below))
    .filter((column) => !isStandIn(region.grid.text(row, column)));
}

/** Whether one of the row's texts stands again further down its column, as a value would and a name would not. */
export function recursBelow(region: Region, row: number): boolean {
  const { grid } = region;
  const below = region.rowsBelow(row, 4).filter((other) => region.hasFigures(other));
  return region
    .filled(row)
    .some(
      (column) =>
        region.cells.look(row, column) === 'text' &&
        below.some(
          (other) =>
            grid.kind(other, column) === grid.kind(row, column) &&
            grid.value(other, column) === grid.value(row, column),
        ),
    );
}

/** Whether the row has `n/a`, `absent` or one word throughout where the rows below have figures. */
export function hasStandIns(region: Region, row: number): boolean {
  const below = region.rowsBelow(row);
  const columns = region
    .filled(row)
    .slice(1)
    .filter((column) => region.holdsFigures(column, below));
  const texts = columns.map((column) => region.grid.text(row, column));
  return (
    columns.length > namedFigures(region, row).filter((column) => columns.includes(column)).length ||
    (texts.length > 1 && new Set(texts).size === 1)
  );
}

function wordsOverFigures(region: Region, row: number): number[] {
  return namedFigures(region, row).filter((column) => region.cells.look(row, column) === 'text');
}

function arePeriods(region: Region, row: number, figures: number[]): boolean {
  const { cells } = region;
  const yearAt = (at: number, column: number): number => yearOf(cells.amount(at, column));
  const isPeriod = (at: number, column: number): boolean =>
    cells.look(at, column) === 'date' || yearAt(at, column) > 0;
  if (!figures.every((column) => isPeriod(row, column))) return false;

  const years = figures.map((column) => yearAt(row, column)).filter(Boolean);
  if (years.some((year, at) => at > 0 && Math.abs(year - years[at - 1]!) > MAX_YEARS_APART)) return false;
  const below = region.rowsBelow(row);
  if (below.length === 0 || (figures[0] === region.columns[0] && figures.length === 1)) return false;
  // Amounts near 2,000 happen, but not in a row that counts up year by year.
  const isRun =
    years.length > 1 && years.every((year, at) => at === 0 || Math.abs(year - years[at - 1]!) === 1);
  const likeBelow = figures.filter((column) => below.some((other) => isPeriod(other, column)));
  if (likeBelow.length > 0 && !(isRun && figures.some((column) => !isPeriod(below[0]!, column))))
    return false;
  return figures.some((column) => below.some((other) => cells.look(other, column) === 'number'));
}

/** From 2025 or 202503, else 0. */
function yearOf(amount: number): number {
  const year = amount > 9999 && amount % 100 >= 1 && amount % 100 <= 12 ? Math.floor(amount / 100) : amount;
  return Number.isInteger(amount) && year >= 1900 && year <= 2100 ? year : 0;
}

/** 18岁, 25岁, 40岁: rising numbers with a word, over numbers without one. */
function areBands(region: Region, row: number, figures: number[]): boolean {
  const { cells, grid } = region;
  const below = region.rowsBelow(row);
  const hasWord = (at: number, column: number): boolean => /\p{L}$/u.test(grid.text(at, column));
  return (
    figures.length > 2 &&
    below.length > 0 &&
    figures.every(
      (column, at) =>
        hasWord(row, column) &&
        !below.some((other) => hasWord(other, column)) &&
        (at === 0 || cells.amount(row, column) > cells.amount(row, figures[at - 1]!)),
    )
  );
}

/** Months 1 to 12, sizes 36, 38, 40, or the 0, 1, 2 that a program gives to columns with no name. */
function isScale(region: Region, row: number, figures: number[]): boolean {
  const { cells } = region;
  const risesEvenly = (at: number): boolean => {
    const steps = figures
      .slice(1)
      .map((column, index) => cells.amount(at, column) - cells.amount(at, figures[index]!));
    return steps.every((step) => step > 0 && Math.abs(step - steps[0]!) < 1e-9);
  };
  const hasCorner = figures[0] !== region.columns[0] || cells.amount(row, figures[0]!) === 0;
  const next = region.next(row);
  return figures.length >= 3 && hasCorner && next <= region.bottom && risesEvenly(row) && !risesEvenly(next);
}
