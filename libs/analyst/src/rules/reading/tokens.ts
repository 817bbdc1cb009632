import type { CatalogTable } from '../../catalog.js';
import { isCalendar } from '../calendar.js';
import { atomsOf, withTotalsInFront } from '../names.js';
import type { Grammar, Role } from './grammar.js';
import type { Meaning } from './meaning.js';
import { type Findings, vocabulary } from './vocabulary.js';
import { readAmount } from './written-amounts.js';
import { readPeriod } from './written-periods.js';

// A larger number is more likely a year or an amount than a number of places.
const MOST_PLACES = 100;
const LONGEST_NAME_IN_ATOMS = 60;
const LONGEST_LITERAL_IN_ATOMS = 10;

export interface Token extends Meaning {
  text: string;
  /** The first atom that it covers, and how many. */
  at: number;
  length: number;
  /** The signs before it that are no atoms, such as the minus of -5 or the dash of 10-20. */
  gap: string;
}

/** For each atom of a question, the tokens that may start there: the longest first, and columns before words. */
export type Choices = Token[][];

export function is(token: Token | undefined, ...roles: readonly Role[]): boolean {
  return !!token && roles.includes(token.role);
}

export function has(tokens: Token[], ...roles: readonly Role[]): boolean {
  return tokens.some((token) => is(token, ...roles));
}

/** Whether it is a word such as "monthly", or the name of a column of dates or periods. */
export function namesTime({ grain, columns }: Token): boolean {
  return !!grain || !!columns?.some(isCalendar);
}

export function tokenChoices(
  question: string,
  table: CatalogTable,
  grammar: Grammar,
  findings: Findings,
  now: number,
): Choices {
  const known = vocabulary(table, grammar, findings);
  const hasCalendar = table.columns.some(isCalendar);
  const wording = withTotalsInFront(question, table);
  const atoms = atomsOf(wording);

  const literals = (text: string, key: string): Meaning[] => {
    const number = /^\d+$/.test(text) ? Number(text) : grammar.readNumber(key);
    const [period, amount] = [hasCalendar && readPeriod(text, now), readAmount(text)];
    return [
      ...(period ? [{ role: 'period' as const, period }] : []),
      ...(amount ? [{ role: 'amount' as const, amount }] : []),
      ...(number && number <= MOST_PLACES ? [{ role: 'number' as const, number }] : []),
    ];
  };

  return atoms.map((first, at) => {
    const gap = wording.slice(atoms[at - 1]?.end ?? 0, first.start);
    let key = '';
    const byLength = atoms.slice(at, at + LONGEST_NAME_IN_ATOMS).map((last, extra) => {
      key += last.text;
      const text = wording.slice(first.start, last.end);
      const meanings = [
        ...(known.get(key) ?? []),
        ...(extra < LONGEST_LITERAL_IN_ATOMS ? literals(text, key) : []),
      ];
      return meanings.map((meaning) => ({ ...meaning, text, at, length: extra + 1, gap }));
    });
    return byLength.reverse().flat();
  });
}

/** Every way to cover the whole question with tokens. There is none if a single word is unknown. */
export function segmentations(choices: Choices): Iterable<Token[]> {
  const reachesEnd = new Set([choices.length]);
  for (let at = choices.length - 1; at >= 0; at--) {
    if (choices[at]?.some(({ length }) => reachesEnd.has(at + length))) reachesEnd.add(at);
  }
  function* from(at: number, previous?: Token): Generator<Token[]> {
    if (at === choices.length) yield [];
    for (const token of choices[at] ?? []) {
      if (!reachesEnd.has(at + token.length) || splitsAWord(previous, token)) continue;
      for (const rest of from(at + token.length, token)) yield [token, ...rest];
    }
  }
  return from(0);
}

/** 3月 is never a 3 and a month, nor 2025年3月 two periods, nor 一万二 two numbers. */
function splitsAWord(previous: Token | undefined, token: Token): boolean {
  if (token.gap !== '' || !is(previous, 'amount', 'number', 'period')) return false;
  return is(token, 'amount', 'number', 'period') || (!is(previous, 'period') && !!token.grain);
}
