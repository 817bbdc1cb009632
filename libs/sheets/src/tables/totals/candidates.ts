import { Kind } from '../../grid/kind.js';
import { sampleOf } from '../region.js';
import { isBareTotal, type TotalWord, totalWordIn, totalWordsOf } from './labels.js';
import type { Fit } from './sums.js';
import type { TableRows } from './table-rows.js';

/** Past this, rows with no telling label are added up only if their size gives them away. */
const LONG_TABLE = 1_000;
const MONTH =
  /^(\d{4}年)?[\d一二三四五六七八九十]{1,2}月份?$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b/i;
const LONGER_PERIOD = /季度$|[半全]年$|^(q[1-4]|h[12]|fy|ytd|full year)\b/i;

/** A row that may be computed from others. */
export interface Candidate {
  at: number;
  word?: TotalWord | 'result';
  /** It lacks a label that rows of data have. */
  hasGap: boolean;
  /** It stays out of the data. */
  isOut: boolean;
  /** The rows that it adds up, at either side of it: the far end of them, and how well they fit. */
  match?: { end: number; fit: Fit };
  /** For a total with no match: the nearest that its rows come. */
  miss?: Fit;
}

/** The rows with a telling label, with a blank one, or at either end of the table. By place, in order. */
export function findCandidates(table: TableRows): Map<number, Candidate> {
  const words = labelledRows(table);
  const isLong = table.length > LONG_TABLE;
  const gaps = gapRows(table);
  const sample = sampleOf(gaps, 50);
  const areGapsTelling =
    !isLong || sample.filter((at) => standsOut(table, at, 2)).length >= sample.length * 0.7;
  const ends = [0, table.length - 1].filter(
    (at) => !isLong || (table.blankLabels(at) > 0 && at > 0) || standsOut(table, at, 20),
  );
  for (const at of ends) {
    const word = table.words(at).map(totalWordIn).find(Boolean);
    if (word && !words.has(at)) words.set(at, word);
  }

  for (const at of isLong ? [] : periodRows(table)) if (!words.has(at)) words.set(at, 'hint');
  for (const at of isLong ? [] : hashRows(table)) words.set(at, 'part');
  for (const at of words.keys()) if (isOnlyRemark(table, at)) words.delete(at);

  const places = [...new Set([...words.keys(), ...(areGapsTelling ? gaps : []), ...ends])].sort(
    (a, b) => a - b,
  );
  return new Map(
    places.map((at) => [at, { at, word: words.get(at), hasGap: table.blankLabels(at) > 0, isOut: false }]),
  );
}

function labelledRows({ cells: { grid }, columns, rows }: TableRows): Map<number, TotalWord> {
  const labelled = new Map<number, TotalWord>();
  const words = totalWordsOf(grid.texts);
  if (words.ids.size === 0) return labelled;
  for (const { index } of columns) {
    const { kinds, values } = grid.column(index);
    if (!kinds.subarray(rows[0], rows.at(-1)! + 1).includes(Kind.Text)) continue;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at]!;
      if (kinds[row] !== Kind.Text || !words.flags[values[row]!]) continue;
      if (labelled.get(at) !== 'total') labelled.set(at, words.ids.get(values[row]!)!);
    }
  }
  return labelled;
}

/** A quarter or a year in a list of months. */
function periodRows(table: TableRows): number[] {
  const names = Array.from(table.rows, (_, at) => table.name(at));
  if (names.filter((name) => MONTH.test(name)).length * 2 <= names.length) return [];
  return [...names.keys()].filter((at) => LONGER_PERIOD.test(names[at]!));
}

/** A yearbook writes `#工业` for "of which". Unlike a hashtag, it is never more than the row that it is part of. */
function hashRows(table: TableRows): number[] {
  const isMarked = Array.from(table.rows, (_, at) => /^[#＃]\s*\p{Script=Han}[^#＃]*$/u.test(table.name(at)));
  const places = [...isMarked.keys()].filter((at) => isMarked[at]);
  const isPart = (at: number): boolean => {
    const whole = isMarked.lastIndexOf(false, at);
    const [own, above] = [table.values(at), whole < 0 ? undefined : table.values(whole)];
    return (
      above !== undefined && table.amounts.every(({ isRate }, each) => isRate || !(own[each]! > above[each]!))
    );
  };
  return places.every(isPart) ? places : [];
}

/** The row has a name of its own, and speaks of a total only in a remark after its amounts. */
function isOnlyRemark(table: TableRows, at: number): boolean {
  const { amounts, columns, labels, rows, cells } = table;
  const last = amounts.at(-1)!.index;
  if (columns.at(-1)!.index === last || !labels[0] || labels[0].index > last || !table.name(at)) return false;
  return !columns.some(({ index }) =>
    (index > last ? isBareTotal : totalWordIn)(cells.grid.text(rows[at]!, index)),
  );
}

function gapRows({ cells: { grid }, labels, rows }: TableRows): number[] {
  const hasGap = new Uint8Array(rows.length);
  for (const { index } of labels) {
    const { kinds } = grid.column(index);
    if (kinds.length > rows.at(-1)! && !kinds.subarray(rows[0], rows.at(-1)! + 1).includes(Kind.Empty))
      continue;
    for (let at = 0; at < rows.length; at++) if (!kinds[rows[at]!]) hasGap[at] = 1;
  }
  const gaps: number[] = [];
  for (let at = hasGap.indexOf(1); at >= 0; at = hasGap.indexOf(1, at + 1)) gaps.push(at);
  return gaps;
}

/** Whether the row is as large as its neighbours at one side together, in half of its columns. */
function standsOut(table: TableRows, at: number, neighbours: number): boolean {
  const values = table.values(at);
  return [-1, 1].some((step) => {
    const others = Array.from({ length: neighbours }, (_, index) => at + step * (index + 1))
      .filter((other) => other >= 0 && other < table.length)
      .map((other) => table.values(other));
    const large = values.filter(
      (value, column) =>
        Math.abs(value) >= others.reduce((sum, other) => sum + Math.abs(other[column]! || 0), 0) * 0.99,
    );
    return others.length > 0 && large.some(Boolean) && large.length * 2 >= values.filter(Boolean).length;
  });
}
