import { Kind } from '../../grid/kind.js';
import type { Candidate } from './candidates.js';
import { isClosingTotal, plainLabel } from './labels.js';
import type { TableRows } from './table-rows.js';

const MAX_SUMMARY_ROWS = 8;
const SUMMARY =
  /预算|目标|计划|结余|余额|剩余|差[额异]|超支|同期|[同环]比|增[长减幅]|率$|占比|人均|^[上去本][年月期]|\b(budget|target|goal|plan|forecast|remaining|left|balance|variance|difference|change|growth|cagr|(last|prior|previous) (year|month|period)|vs|per|rate)\b|%/;
const BALANCE =
  /^(期[初末]|[年月][初末])(余额|结存)$|^上[年月期](结转|结余|结存)$|^结转下[年月期]$|^(opening|closing|beginning|ending|starting|previous) balance\b|^balance [bc]\/[fd]$/;

/** The few rows of data below the table's last total, when that total is of the rows above it. */
export function rowsAfterTotal(table: TableRows, candidates: Candidate[]): number[] {
  const total = candidates.findLast(({ isOut, word }) => isOut && word === 'total');
  if (!total || total.at < 2 || table.length - 1 - total.at > MAX_SUMMARY_ROWS) return [];
  const isClosing = table.words(total.at).some(isClosingTotal);
  if (!isClosing || (total.match && total.match.end > total.at)) return [];
  const out = new Set(candidates.filter(({ isOut }) => isOut).map(({ at }) => at));
  return Array.from({ length: table.length - 1 - total.at }, (_, index) => total.at + 1 + index).filter(
    (at) => !out.has(at),
  );
}

/** `Budget` and `Remaining` below a total comment on it. Rows that were merely added later look like the others. */
export function areSummary(table: TableRows, places: number[]): boolean {
  const isSummary = (at: number): boolean =>
    hasSummaryWord(table, at) && (table.labels.length < 2 || table.blankLabels(at) > 0);
  return places.filter(isSummary).length * 2 >= places.length && !hasSummaryWord(table, 0);
}

/** The balance that an account opens or closes with, which is none of its entries. */
export function balanceRows(table: TableRows, candidates: Candidate[]): number[] {
  const out = new Set(candidates.filter(({ isOut }) => isOut).map(({ at }) => at));
  let last = table.length - 1;
  while (out.has(last)) last--;
  // A total that counts the balance says that it is meant as an entry.
  const isCounted = (at: number): boolean =>
    candidates.some(
      ({ at: total, isOut, match }) =>
        isOut &&
        match?.fit.differing.length === 0 &&
        (match.end - at) * (total - at) <= 0 &&
        table.amounts.some(({ index }) => addsUpWith(table, index, at, total, match.end)),
    );
  return [0, last].filter((at) => last > 1 && !out.has(at) && isLoneBalance(table, at) && !isCounted(at));
}

function hasSummaryWord(table: TableRows, at: number): boolean {
  return table.words(at).some((word) => SUMMARY.test(plainLabel(word)));
}

/** Where the label comes again, it is one measure among others, or each account has one. */
function isLoneBalance({ cells: { grid }, columns, rows }: TableRows, at: number): boolean {
  const row = rows[at]!;
  const column = columns.find(({ index }) => BALANCE.test(plainLabel(grid.text(row, index))));
  if (!column) return false;
  const { kinds, values } = grid.column(column.index);
  return !rows.some((other) => other !== row && kinds[other] === Kind.Text && values[other] === values[row]);
}

function addsUpWith(
  { cells, rows }: TableRows,
  column: number,
  at: number,
  total: number,
  end: number,
): boolean {
  const parts = end < total ? rows.subarray(end, total) : rows.subarray(total + 1, end + 1);
  const sum = parts.reduce((sum, row) => sum + (cells.amount(row, column) || 0), 0);
  return (
    Boolean(cells.amount(rows[at]!, column)) && Math.abs(sum - cells.amount(rows[total]!, column)) < 0.005
  );
}
