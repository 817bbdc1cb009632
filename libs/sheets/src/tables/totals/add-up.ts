import type { Candidate } from './candidates.js';
import { type Fit, fitOf, roundingOf, Sums } from './sums.js';
import type { TableRows } from './table-rows.js';

/** How many earlier groups, and how many single rows, a total is tried against. */
const MAX_GROUPS = 100;
const MAX_ROWS = 30;
/** After this many labels in a row that add nothing up, they are tried against their own group only. */
const MAX_MISSES = 50;

/** Where a group of rows begins, and the sums of its data up to the next group. */
interface Start {
  at: number;
  sums: Sums;
}

/**
 * Walks the table downwards (1) or upwards (-1), and matches each candidate with the rows that it has just passed.
 * `breaks` are the places of rows that follow a heading. A row with no telling label needs `minDigits` to agree.
 */
export function addUp(
  table: TableRows,
  candidates: Candidate[],
  breaks: number[],
  step: 1 | -1,
  minDigits: number,
): void {
  const first = step > 0 ? 0 : table.length - 1;
  const stops = [
    ...breaks.map((at) => ({ at: step > 0 ? at : at - 1, candidate: undefined })),
    ...candidates.map((candidate) => ({ at: candidate.at, candidate })),
  ];
  stops.sort((a, b) => (a.at - b.at) * step);
  const isOpen = (candidate?: Candidate): boolean =>
    candidate !== undefined && !candidate.match && candidate.at !== first;
  stops.length = stops.findLastIndex(({ candidate }) => isOpen(candidate)) + 1;

  let sums = Sums.none(table);
  const starts: Start[] = [{ at: first, sums }];
  const addToGroup = (more: Sums): void => {
    starts.at(-1)!.sums = starts.at(-1)!.sums.plus(more);
  };
  let next = first;
  let misses = 0;
  for (const { at, candidate } of stops) {
    const passed = step > 0 ? Sums.of(table, next, at) : Sums.of(table, at + 1, next + 1);
    sums = sums.plus(passed);
    addToGroup(passed);
    next = at;
    if (candidate && isOpen(candidate)) {
      const isThorough = misses < MAX_MISSES && (candidate.word !== undefined || starts.at(-1)!.at === at);
      match(table, candidate, spansBefore(table, at, step, starts, sums, isThorough), step, minDigits);
      if (candidate.word) misses = candidate.match ? 0 : misses + 1;
    }
    if (candidate && !candidate.isOut) continue;
    if (candidate) next = at + step;
    const end = candidate?.match?.end;
    if (end !== undefined && (at - end) * step > 0)
      while ((starts.at(-1)!.at - end) * step > 0) addToGroup(starts.pop()!.sums);
    // An "of which" stands inside its group, and does not close it.
    if (candidate?.word !== 'part') starts.push({ at: next, sums: Sums.none(table) });
  }
}

function* spansBefore(
  table: TableRows,
  at: number,
  step: number,
  starts: Start[],
  sums: Sums,
  isThorough: boolean,
): Generator<[end: number, sums: Sums, isGroup: boolean]> {
  const recent = starts.slice(isThorough ? -MAX_GROUPS : -1).reverse();
  let groups = Sums.none(table);
  for (const start of recent) yield [start.at, (groups = groups.plus(start.sums)), true];
  if (recent.at(-1) !== starts[0]) yield [starts[0]!.at, sums, true];

  // A group has no known start if the rows before it have no total.
  let span = Sums.none(table);
  const length = isThorough ? Math.min(MAX_ROWS, (at - starts.at(-1)!.at) * step - 1) : 0;
  for (let count = 1; count <= length; count++) {
    const end = at - count * step;
    yield [end, (span = span.plusRow(table, end)), false];
  }
}

function match(
  table: TableRows,
  candidate: Candidate,
  spans: ReturnType<typeof spansBefore>,
  step: number,
  minDigits: number,
): void {
  if (candidate.word === 'part' || candidate.word === 'statistic') return;
  const values = table.values(candidate.at);
  let best: Candidate['match'];
  for (const [end, sums, isGroup] of spans) {
    if (!sums.columns.some(({ count }) => count > 0)) continue;
    const fit =
      candidate.word === 'average' ? fitOfMean(table, values, sums) : fitOf(table.amounts, values, sums);
    const isEnough = isGroup
      ? convinces(table, candidate, { end, fit }, step, minDigits)
      : (fit.differing.length === 0 && fit.digits >= (candidate.word === 'total' ? 1 : 3)) ||
        (candidate.word === 'total' && fit.agreeing > 0 && fit.differing.length === 0);
    if (isEnough && (!best || fit.differing.length < best.fit.differing.length)) best = { end, fit };
    if (best?.fit.differing.length === 0) break;
    if (isGroup && (!candidate.miss || distanceOf(fit) < distanceOf(candidate.miss))) candidate.miss = fit;
  }
  if (best) Object.assign(candidate, { match: best, isOut: true });
}

/** The less that a row's label and shape say, the more its numbers must. */
function convinces(
  table: TableRows,
  { at, word, hasGap, isOut }: Candidate,
  { end, fit }: NonNullable<Candidate['match']>,
  step: number,
  minDigits: number,
): boolean {
  const { agreeing, differing, digits, parts } = fit;
  if (agreeing === 0) return false;
  // A profit may equal the sum above it in one year by chance.
  if (word === 'result') return differing.length === 0;
  if (isOut || word === 'total') return digits >= 3 || agreeing >= differing.length;
  if (differing.length > agreeing && digits < 8) return false;
  if (word) return parts > 1 || (hasGap && step > 0 && differing.length === 0);

  const isAtEnd = at === (step > 0 ? table.length - 1 : 0);
  if (differing.length > 0 && digits < 6) return false;
  if (hasGap) {
    const isBare = table.blankLabels(at) === table.labels.length;
    const isOverAll = Math.abs(at - end) === table.length - 1;
    if (isOverAll) return digits >= 3 || (isBare && step > 0 && digits + parts >= 4);
    return (
      digits >= (isAtEnd ? Math.min(3, minDigits) : minDigits) ||
      (minDigits === 1 && step > 0 && isBare && differing.length === 0)
    );
  }
  return isAtEnd && digits >= (table.labels.length > 2 || parts < 3 ? 7 : parts < 5 ? 5 : 3);
}

function fitOfMean({ amounts }: TableRows, values: number[], { columns }: Sums): Fit {
  const counts = columns.map(({ count }) => count);
  const agrees = values.map((value, at) => {
    const gap = Math.abs(value - columns[at]!.total / counts[at]!);
    return gap <= Math.min(Math.abs(value) / 100, Math.max(amounts[at]!.step / 2, roundingOf(value, 0, 0)));
  });
  const agreeing = counts.some((count) => count > 1) ? agrees.filter(Boolean).length : 0;
  const isMost = agreeing * 2 >= values.filter(Boolean).length;
  return {
    agreeing: isMost ? agreeing : 0,
    rounded: [],
    unchecked: [],
    differing: [],
    digits: 0,
    parts: Math.max(...counts),
  };
}

/** Whether the row is the sum of at least `minParts` numbers, or off by less than this share. */
export function isNear(fit: Fit | undefined, share: number, minParts = 1): boolean {
  return (
    fit !== undefined &&
    Math.max(fit.parts, ...fit.differing.map(({ count }) => count)) >= minParts &&
    (fit.differing.length > 0 ? distanceOf(fit) < share : fit.agreeing > 0)
  );
}

/** How far the first column that differs is off, as a share. */
export function distanceOf(fit: Fit | undefined): number {
  const first = fit?.differing[0];
  if (!first) return fit?.agreeing ? 0 : Infinity;
  return Math.abs(first.stated - first.computed) / Math.max(Math.abs(first.stated), Math.abs(first.computed));
}
