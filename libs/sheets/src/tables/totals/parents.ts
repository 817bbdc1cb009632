import type { Candidate } from './candidates.js';
import { plainLabel } from './labels.js';
import { type Fit, fitOf, Sums } from './sums.js';
import type { TableRows } from './table-rows.js';

const MAX_CHILDREN = 200;
const MAX_PARTS = 20;
const MAX_ROWS = 5_000;
const MAX_LEDGER_ROWS = 20_000;
const MAX_DEPTH = 3;
/** In the standard Chinese statements these follow an 其中 line, and only their indent says that they belong to it. */
const FURTHER_PARTS = /^(利息收入|永续债|以摊余成本计量的金融资产终止确认收益|应收股利|应付股利)$/;
/** The numbering of a Chinese report, from the outermost level. */
const NUMBERINGS = [/^[一二三四五六七八九十]+、/, /^[(（][一二三四五六七八九十]+[)）]/, /^\d+[.、．]\D/];

/** An "of which" repeats part of the row above it. If the parts make up all of that row, it is their total instead. */
export function settleParts(table: TableRows, candidates: Map<number, Candidate>): void {
  const parts = [...candidates.values()].filter(({ word, at }) => word === 'part' && at > 0);
  for (const part of parts) {
    part.isOut = true;
    const at = part.at + 1;
    if (at < table.length && FURTHER_PARTS.test(plainLabel(table.words(at)[0] ?? '')))
      candidates.set(at, { at, word: 'part', hasGap: false, isOut: true });
  }
  for (const part of parts.toReversed()) {
    const at = part.at - 1;
    const parent = candidates.get(at);
    if (parent?.word === 'part' || (parent?.word === 'total' && at > 0)) continue;
    const run: Candidate[] = [];
    for (
      let next = candidates.get(at + 1);
      next?.word === 'part' && run.length < MAX_PARTS;
      next = candidates.get(next.at + 1)
    )
      run.push(next);
    for (const each of run) each.isOut = false;
    const match = childrenOf(table, candidates, at, MAX_PARTS);
    if (match && (match.fit.digits >= 2 || parent?.word))
      candidates.set(at, { at, word: 'total', hasGap: false, isOut: true, match });
    else if (parent?.word !== 'total') for (const each of run) each.isOut = true;
  }
}

/** One 其中 may open several parts. They show as the rows after it by which the next total is exceeded. */
export function extendParts(table: TableRows, candidates: Map<number, Candidate>): void {
  if (table.length > MAX_ROWS) return;
  let parts: number[] = [];
  for (let at = 1; at < table.length; at++) {
    const { word, isOut, match, miss } = candidates.get(at) ?? {};
    if (word === 'part' && isOut) parts.push(at);
    if (word !== 'total') continue;
    const excess = match ? [] : (miss?.differing ?? []);
    const runs = excess.length > 0 ? parts.flatMap((part) => runsAfter(part, at)) : [];
    const found = runs.find((run) =>
      excess.every(({ column: { index, step }, stated, computed }) => {
        const sum = run.reduce(
          (total, each) => total + (table.cells.amount(table.rows[each]!, index) || 0),
          0,
        );
        return Math.abs(computed - sum - stated) < step / 2;
      }),
    );
    for (const each of found ?? [])
      candidates.set(each, { at: each, word: 'part', hasGap: false, isOut: true });
    parts = [];
  }
}

/** The row after `part`, that row and the next, and so on. */
function runsAfter(part: number, end: number): number[][] {
  const rows = Array.from({ length: Math.min(MAX_PARTS, end - part - 1) }, (_, index) => part + 1 + index);
  return rows.map((_, index) => rows.slice(0, index + 1));
}

/**
 * A ledger opens each account with a row that names it, and closes it with `Total` and that name. If some of those add
 * up, so are the others totals, though they hold a balance that is no sum.
 */
export function markAccountTotals(table: TableRows, candidates: Candidate[]): void {
  const hints = candidates.filter(({ word }) => word === 'hint');
  if (
    table.length > MAX_LEDGER_ROWS ||
    !hints.some(({ match }) => match) ||
    hints.every(({ isOut }) => isOut)
  )
    return;
  const firstWord = (at: number): string => table.words(at)[0] ?? '';
  const opened = new Map<string, number>();
  for (let at = hints.at(-1)!.at; at >= 0; at--) opened.set(`total ${firstWord(at)}`.toLowerCase(), at);
  const closers = hints.filter(({ at }) => (opened.get(firstWord(at).toLowerCase()) ?? at) < at);
  if (closers.some(({ match }) => match)) for (const closer of closers) closer.isOut = true;
}

/** Account 1002 over 100201 and 100202, or 一、 over 1. and 2., is a total if those rows add up to it. */
export function markNumberedParents(table: TableRows, candidates: Map<number, Candidate>): void {
  if (table.length > MAX_ROWS) return;
  const names = Array.from(table.rows, (_, at) => table.name(at));
  for (let at = table.length - 2; at >= 0; at--) {
    if (candidates.get(at)?.isOut) continue;
    let sums = Sums.none(table);
    let end = at;
    while (end + 1 < table.length && isUnder(names[end + 1]!, names[at]!))
      if (!candidates.get(++end)?.isOut) sums = sums.plusRow(table, end);
    if (end === at) continue;
    const fit = fitOf(table.amounts, table.values(at), sums);
    if ((isClean(fit) && fit.parts > 0) || fit.digits >= 6)
      candidates.set(at, { at, hasGap: false, isOut: true, match: { end, fit } });
  }
}

function isUnder(name: string, parent: string): boolean {
  if (/^\d[\d.-]*$/.test(parent))
    return (
      name.startsWith(parent) && (parent.length > 2 ? /^[\d.-]\d/ : /^\.\d/).test(name.slice(parent.length))
    );
  const level = NUMBERINGS.findIndex((numbering) => numbering.test(parent));
  return (
    level >= 0 &&
    (NUMBERINGS.findIndex((numbering) => numbering.test(name)) > level || /^[(（]\d+[)）]/.test(name))
  );
}

/**
 * An outline or a compact pivot table puts each group's sum in the row that names the group. Nothing marks such a
 * row, so the pattern must hold from the first row to the last. Returns the innermost groups' places.
 */
export function markOutline(table: TableRows, candidates: Map<number, Candidate>): number[] {
  if (table.length > MAX_ROWS || table.labels.length === 0) return [];
  const isOut = (at: number): boolean => candidates.get(at)?.isOut ?? false;
  const groups: { at: number; match: NonNullable<Candidate['match']> }[] = [];
  let loose = 0;
  for (let at = 0; at < table.length; at++) {
    if (isOut(at)) continue;
    const found = groupsFrom(table, candidates, at, MAX_DEPTH);
    if (found.length === 0 && ++loose > 1 + groups.length / 2) return [];
    groups.push(...found);
    at = found[0]?.match.end ?? at;
  }
  const telling = groups.filter(({ match }) => match.fit.parts > 1);
  const digits = telling.reduce((sum, { match }) => sum + match.fit.digits, 0);
  const hasTotal = [...candidates.values()].some(({ word, match }) => word === 'total' && !match);
  const isPattern = telling.length > 1 || (hasTotal && groups.length > 1 && digits >= 6);
  if (!isPattern || digits < (hasTotal ? 3 : 6) + loose * 3 || digits < telling.length * 1.5) return [];
  for (const { at, match } of groups) candidates.set(at, { at, hasGap: false, isOut: true, match });
  return groups.filter(({ at }, index) => groups[index + 1]?.at !== at + 1).map(({ at }) => at);
}

/** The group that the row heads, followed by the groups inside it. */
function groupsFrom(
  table: TableRows,
  candidates: Map<number, Candidate>,
  at: number,
  depth: number,
): { at: number; match: NonNullable<Candidate['match']> }[] {
  const values = table.values(at);
  const inner: ReturnType<typeof groupsFrom> = [];
  let sums = Sums.none(table);
  for (let child = at + 1; depth > 1 && child < table.length && inner.length < MAX_CHILDREN;) {
    const found = groupsFrom(table, candidates, child, depth - 1);
    if (found.length === 0) break;
    inner.push(...found);
    const fit = fitOf(table.amounts, values, (sums = sums.plusRow(table, child)));
    child = found[0]!.match.end + 1;
    if (isClean(fit)) return [{ at, match: { end: child - 1, fit } }, ...inner];
    if (isPast(fit)) break;
  }
  const match = childrenOf(table, candidates, at, MAX_CHILDREN);
  return match ? [{ at, match }] : [];
}

function childrenOf(
  table: TableRows,
  candidates: Map<number, Candidate>,
  at: number,
  most: number,
): Candidate['match'] {
  const values = table.values(at);
  let sums = Sums.none(table);
  for (let end = at + 1; end < table.length && end <= at + most; end++) {
    if (candidates.get(end)?.isOut) continue;
    const fit = fitOf(table.amounts, values, (sums = sums.plusRow(table, end)));
    if (isClean(fit)) return { end, fit };
    if (isPast(fit)) break;
  }
  return undefined;
}

function isClean({ agreeing, differing, rounded }: Fit): boolean {
  return agreeing > 0 && differing.length === 0 && rounded.every(({ column }) => column.step < 1);
}

/** The rows so far are already more than twice the number that they should make. */
function isPast({ differing }: Fit): boolean {
  return (
    differing.length > 0 &&
    differing.every(({ stated, computed }) => Math.abs(computed) > Math.abs(stated) * 2)
  );
}
