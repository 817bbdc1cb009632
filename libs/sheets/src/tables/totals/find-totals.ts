import type { CellReader } from '../../columns/cell-reader.js';
import type { ReadingNote } from '../../reading.contract.js';
import type { Layout, LayoutColumn, Section, TotalRow } from '../layout.js';
import { sampleOf, without } from '../region.js';
import { addUp, isNear } from './add-up.js';
import { type Candidate, findCandidates } from './candidates.js';
import { matchGrandTotal } from './grand-total.js';
import { isBareTotal, plainLabel } from './labels.js';
import { extendParts, markAccountTotals, markNumberedParents, markOutline, settleParts } from './parents.js';
import { markResults, matchSignedSums } from './statement.js';
import { areSummary, balanceRows, rowsAfterTotal } from './summary-rows.js';
import { Sums } from './sums.js';
import { TableRows } from './table-rows.js';
import {
  afterTotalNotes,
  doubtNotes,
  STATEMENT,
  tieOutNotes,
  totalColumnNotes,
  totalRowsNote,
} from './total-notes.js';

/** The digits that must agree in an unlabelled row when most rows like it add nothing up. */
const DIGITS_ALONE = 7;
const OTHER_STATISTIC =
  /^(max(imum)?|min(imum)?|median|count|std\.? ?dev\w*|最[高低]|.{0,4}(人数|率)|计数|占比|(%|share|percent) of total)$/;

/** What is known of some rows beforehand, by their places in the sheet. */
interface Known {
  kept: Set<number>;
  leftOut: Set<number>;
  /** Totals, whatever they look like. */
  declared: number[];
  headings: Section[];
  /** The tables that are stacked above this one. */
  above: Layout[];
}

interface Totals {
  totals: TotalRow[];
  /** The totals that are also the headings of their rows. */
  groups: Section[];
  notes: ReadingNote[];
}

/** Finds the rows that are computed from other rows, by their labels and their arithmetic together. */
export function findTotals(
  cells: CellReader,
  columns: LayoutColumn[],
  rows: Int32Array,
  known: Known,
): Totals {
  if (known.leftOut.size > 0) {
    // A total is still one when the user has left out a row that it counts.
    const rest = { ...known, leftOut: new Set<number>() };
    const before = findTotals(cells, columns, rows, rest);
    const declared = before.totals.map(({ row }) => row);
    return {
      ...findTotals(cells, columns, without(rows, known.leftOut), { ...rest, declared }),
      groups: before.groups,
    };
  }
  const table = new TableRows(cells, columns, rows);
  if (table.length < 2) return { totals: [], groups: [], notes: [] };
  if (table.amounts.length === 0) return findCount(table, known);

  let { candidates, groups, isStatement } = judge(table, known, 1);
  const gaps = candidates.filter(({ word, hasGap }) => hasGap && !word);
  const matched = gaps.filter(({ match }) => match);
  const digits = matched.reduce((sum, { match }) => sum + match!.fit.digits, 0);
  if (matched.length > 0 && (matched.length < gaps.length * 0.6 || digits < 3))
    ({ candidates, groups, isStatement } = judge(table, known, DIGITS_ALONE));

  const grandTotalNotes = matchGrandTotal(table, candidates, known.above);
  const out = candidates.filter(({ isOut }) => isOut);
  if (out.length === table.length) return { totals: [], groups: [], notes: [] };
  const rowOf = ({ at }: { at: number }): TotalRow => table.totalRow(at);
  const late = isStatement
    ? []
    : rowsAfterTotal(table, candidates).filter((at) => !known.kept.has(rows[at]!));
  const totals = out.map((total) => ({ ...rowOf(total), reach: total.match && rows[total.match.end] }));
  const notes = [
    ...(totals.length > 0 ? [totalRowsNote(totals)] : []),
    ...tieOutNotes(table, out),
    ...grandTotalNotes,
    ...(isStatement ? [STATEMENT] : []),
    ...doubtNotes(candidates.filter(isDoubtful).map(rowOf)),
    ...afterTotalNotes(late.map((at) => table.totalRow(at))),
    ...totalColumnNotes(table),
  ];
  return { totals, groups: groups.map((at) => rowOf({ at })), notes };
}

/** A list with no amounts may still end in `Total | 12 people`. */
function findCount(table: TableRows, known: Known): Totals {
  const at = table.length - 1;
  const last = table.totalRow(at);
  const word = table.words(at).slice(0, 1).find(isBareTotal);
  const isValue = (other: number): boolean => table.words(other)[0] === word;
  if (!word || known.kept.has(last.row) || sampleOf([...table.rows.keys()].slice(0, -1), 100).some(isValue))
    return { totals: [], groups: [], notes: [] };
  const isSure = table.blankLabels(at) > 0 || !/^total$/i.test(word) || known.declared.includes(last.row);
  return isSure
    ? { totals: [last], groups: [], notes: [totalRowsNote([last])] }
    : { totals: [], groups: [], notes: doubtNotes([last]) };
}

function judge(
  table: TableRows,
  known: Known,
  minDigits: number,
): { candidates: Candidate[]; groups: number[]; isStatement: boolean } {
  const byPlace = findCandidates(table);
  const inOrder = (): Candidate[] => {
    for (const row of known.kept)
      if (table.rows[placeOf(table, row)] === row) byPlace.delete(placeOf(table, row));
    return [...byPlace.values()].sort((a, b) => a.at - b.at);
  };
  const breaks = known.headings
    .map(({ row }) => placeOf(table, row))
    .filter((at) => at > 0 && at < table.length);
  const addUpBothWays = (): void => {
    const candidates = inOrder();
    const countOut = (): number => candidates.filter(({ isOut }) => isOut).length;
    for (const candidate of candidates) candidate.miss = undefined;
    addUp(table, candidates, breaks, 1, minDigits);
    const before = countOut();
    addUp(table, candidates, breaks, -1, minDigits);
    if (countOut() > before) addUp(table, candidates, breaks, 1, minDigits);
  };

  for (const candidate of byPlace.values())
    candidate.isOut = isOutByLabel(table, candidate, byPlace.get(candidate.at - 1));
  for (const at of known.declared
    .map((row) => placeOf(table, row))
    .filter((at, index) => table.rows[at] === known.declared[index]))
    byPlace.set(at, { at, word: byPlace.get(at)?.word ?? 'total', hasGap: true, isOut: true });
  const isStatement = markResults(table, byPlace);
  settleParts(table, byPlace);
  markNumberedParents(table, byPlace);
  addUpBothWays();

  const countOut = (): number => inOrder().filter(({ isOut }) => isOut).length;
  const before = countOut();
  extendParts(table, byPlace);
  const groups = markOutline(table, byPlace).filter((at) => !known.kept.has(table.rows[at]!));
  matchSignedSums(table, byPlace, isStatement);
  markBrokenTotals(table, inOrder(), known.headings, isStatement);
  markAccountTotals(table, inOrder());
  markNearSums(table, inOrder());
  if (countOut() > before) addUpBothWays();
  const withCategories = countOut();
  keepCategories(table, inOrder());
  // The other totals must count the rows that have turned out to be data.
  if (countOut() < withCategories)
    addUp(
      table,
      inOrder()
        .filter(({ isOut }) => isOut)
        .map(withoutMiss),
      breaks,
      1,
      minDigits,
    );
  markStatistics(table, byPlace);
  if (!isStatement) {
    const late = rowsAfterTotal(table, inOrder());
    const balances = balanceRows(table, inOrder());
    for (const at of [...(areSummary(table, late) ? late : []), ...balances])
      byPlace.set(at, { at, word: 'carried', hasGap: false, isOut: true });
    if (balances.length > 0) addUpBothWays();
  }
  return { candidates: inOrder(), groups, isStatement };
}

function withoutMiss(candidate: Candidate): Candidate {
  return Object.assign(candidate, { miss: undefined });
}

function isOutByLabel({ labels }: TableRows, { word, hasGap }: Candidate, above?: Candidate): boolean {
  if (word !== 'carried' && word !== 'statistic') return word === 'total';
  return hasGap || labels.length < 3 || above?.word === 'total';
}

/** "East total" is a total even if it does not add up, where it names its group or has the shape of one that does. */
function markBrokenTotals(
  table: TableRows,
  candidates: Candidate[],
  headings: Section[],
  isStatement: boolean,
): void {
  const hints = candidates.filter(({ word }) => word === 'hint');
  const proven = hints.filter(({ match }) => match);
  const hasProvenGap = proven.some(({ hasGap }) => hasGap);
  const names = new Set(headings.map(({ label }) => plainLabel(label)));
  for (const hint of hints.filter(({ isOut }) => !isOut)) {
    const label = table
      .words(hint.at)
      .map(plainLabel)
      .find((word) => /total|汇总/.test(word));
    if (!label) continue;
    const name = label.replace(/\s*(totals?|汇总)\s*/, '');
    const isClose = isNear(hint.miss, 0.1);
    const namesGroup =
      names.has(name) ||
      (hint.hasGap &&
        hint.at > 0 &&
        table
          .words(hint.at - 1)
          .map(plainLabel)
          .includes(name));
    const namesColumn = table.amounts.some((column) => plainLabel(column.name) === name);
    hint.isOut =
      isStatement ||
      namesGroup ||
      ((namesColumn || isNear(hint.miss, 0.1, 3)) && hint.at === table.length - 1) ||
      (hint.hasGap ? hasProvenGap || isClose : isClose && proven.length > 0);
  }
}

/** A first or last row that lacks a label, and is within 1% of many other rows together, is their stale total. */
function markNearSums(table: TableRows, candidates: Candidate[]): void {
  for (const candidate of candidates) {
    const { at, word, hasGap, isOut, miss } = candidate;
    if (word || isOut || !hasGap || (at > 0 && at < table.length - 1) || !isNear(miss, 0.01, 4)) continue;
    // Amounts of both signs can add up to the size of any one of them.
    const { differing } = miss!;
    if (differing.length > 0 && Sums.of(table, 0, table.length).columns.every(({ low }) => low >= 0))
      Object.assign(candidate, { word: 'hint', isOut: true });
  }
}

/** In rows as full as any other that mostly add nothing up, "Total" is a category or a company. */
function keepCategories(table: TableRows, candidates: Candidate[]): void {
  const full = candidates.filter(({ word, hasGap }) => word === 'total' && !hasGap);
  const isClose = ({ match, miss }: Candidate): boolean => match !== undefined || isNear(miss, 0.2, 2);
  if (table.labels.length < 2 || full.filter(isClose).length * 2 >= full.length) return;
  for (const candidate of full) {
    const isAtEnd = candidate.at === 0 || candidate.at === table.length - 1;
    const chinese = table.words(candidate.at).filter((word) => /[计計]$/.test(word));
    candidate.isOut =
      full.length <= 2 &&
      (chinese.some(isBareTotal) || (isAtEnd && (chinese.length > 0 || table.labels.length < 3)));
  }
}

/** Max is also a name and Average a grade, so they count only in a closing run with a row that is surely computed. */
function markStatistics(table: TableRows, byPlace: Map<number, Candidate>): void {
  const run: number[] = [];
  for (let at = table.length - 1; at > 0; at--) {
    const { isOut, word } = byPlace.get(at) ?? {};
    if (!isOut && word !== 'average' && !OTHER_STATISTIC.test(plainLabel(table.words(at)[0] ?? ''))) break;
    run.unshift(at);
  }
  const first = run.findIndex(
    (at) => byPlace.get(at)?.isOut || (byPlace.get(at)?.word === 'average' && byPlace.get(at)!.hasGap),
  );
  for (const at of first < 0 ? [] : run.slice(first))
    if (!byPlace.get(at)?.isOut) byPlace.set(at, { at, word: 'statistic', hasGap: false, isOut: true });
}

function isDoubtful({ isOut, word, hasGap, miss }: Candidate): boolean {
  if (isOut) return false;
  if (word === 'total' || (word === 'hint' && hasGap)) return true;
  return (
    miss !== undefined &&
    miss.agreeing > 0 &&
    miss.differing.length === 0 &&
    (miss.parts > 2 || miss.digits > 2)
  );
}

/** The place of the first row at or below this row of the sheet. */
function placeOf({ rows }: TableRows, row: number): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle]! < row) low = middle + 1;
    else high = middle;
  }
  return low;
}
