import { guessDecimalMark, readNumber } from '../columns/number-text.js';
import { type Cell, filledCount, type Grid } from '../grid.js';
import { note, rowExamples } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';

const MENTIONS_TOTAL = /total|summe|gesamt|^sum\b|[合总小共總]\s*[计計]|[汇匯]总|总和/i;
const SAYS_ONLY_TOTAL =
  /^((grand |sub[ -]?)?totals?|sum|summe|gesamt|[合总小共總]\s*[计計]|汇总|总和)\s*[:：]?$/i;
const ROUNDING = 0.0051;

/** Sums by column, and how many rows went into them. */
interface Tally {
  sums: number[];
  rows: number;
}

/**
 * Leaves out a row whose label and arithmetic both say that it totals the rows above. With only one of
 * the two, it stays and gets a warning: a supplier may be named "Total".
 */
export function setTotalsAside(grid: Grid, rows: number[]): { rows: number[]; notes: ReadingNote[] } {
  const labelled = new Set(rows.filter((row) => hasLabel(grid.rows[row]!, MENTIONS_TOTAL)));
  const last = rows.at(-1);
  const lastHasGaps = rows.length > 3 && filledCount(grid.rows[last!]) < filledCount(grid.rows[rows.at(-2)!]);
  if (labelled.size === 0 && !lastHasGaps) return { rows, notes: [] };

  const mark = guessDecimalMark(grid);
  const totals = new Set<number>();
  const suspects: number[] = [];
  const all: Tally = { sums: [], rows: 0 };
  let group: Tally = { sums: [], rows: 0 };

  for (const row of rows) {
    const cells = grid.rows[row]!;
    const amounts = cells.map((cell) => Number(readNumber(cell, mark)?.digits ?? 0));
    const plainly = labelled.has(row) && hasLabel(cells, SAYS_ONLY_TOTAL);
    const addsUp =
      (labelled.has(row) || row === last) && [group, all].some((tally) => tiesOut(amounts, tally, plainly));

    if (addsUp && labelled.has(row)) {
      totals.add(row);
      group = { sums: [], rows: 0 };
    } else {
      if (addsUp || plainly || (labelled.has(row) && row === last)) suspects.push(row);
      add(group, amounts);
      add(all, amounts);
    }
  }

  const notes = totals.size > 0 ? [totalsNote(grid, [...totals])] : [];
  if (suspects.length > 0) notes.push(suspectsNote(grid, suspects));
  return { rows: rows.filter((row) => !totals.has(row)), notes };
}

function hasLabel(cells: Cell[], label: RegExp): boolean {
  return cells.some((cell) => typeof cell === 'string' && label.test(cell));
}

/** A plain total of several rows may hold prices and rates that do not add up. Otherwise every amount must. */
function tiesOut(amounts: number[], { sums, rows }: Tally, plainly: boolean): boolean {
  const filled = amounts.filter((amount) => amount !== 0).length;
  const tied = amounts.filter(
    (amount, column) => amount !== 0 && Math.abs(amount - (sums[column] ?? 0)) < ROUNDING,
  ).length;
  if (tied === 0) return false;
  return rows > 1 ? plainly || tied === filled : plainly && tied === filled;
}

function add(tally: Tally, amounts: number[]): void {
  amounts.forEach((amount, column) => (tally.sums[column] = (tally.sums[column] ?? 0) + amount));
  tally.rows++;
}

function totalsNote(grid: Grid, rows: number[]): ReadingNote {
  const list = rowExamples(grid, rows);
  return note(
    'total_rows',
    `Rows that total the rows above them are left out, so that nothing counts twice (${rows.length}): ${list}`,
    `有 ${rows.length} 行是上方各行的合计，为避免重复计算，未计入数据：${list}`,
  );
}

function suspectsNote(grid: Grid, rows: number[]): ReadingNote {
  const list = rowExamples(grid, rows);
  return note(
    'possible_total_rows',
    `Rows that may be totals are kept as data, so sums may count them twice (${rows.length}): ${list}`,
    `有 ${rows.length} 行可能是合计行，但仍按数据保留，求和时可能重复计算：${list}`,
  );
}
