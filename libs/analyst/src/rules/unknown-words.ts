import type { Column } from '@app/sheets/reading.contract.js';
import Fuse from 'fuse.js';
import type { Grammar } from './grammar.js';
import { atomsOf, type Atom } from './names.js';
import type { RuleTable } from './plan.js';
import { tokenChoices } from './tokens.js';

const MOST_PHRASES = 5;
const MOST_NEAR_COLUMNS = 3;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** What one table and one language make of a question that they cannot parse. */
export interface Attempt {
  table: RuleTable;
  unknown: Atom[];
  mentioned: Column[];
}

export function attempt(question: string, table: RuleTable, grammar: Grammar): Attempt {
  const choices = tokenChoices(question, table, grammar);
  const unknown: Atom[] = [];
  const mentioned: Column[] = [];
  let next = 0;
  for (const [at, atom] of atomsOf(question).entries()) {
    if (at < next) continue;
    const token = choices[at]?.[0];
    next = at + (token?.length ?? 1);
    // The number in "3月" or "5 stars" is part of what was not understood.
    if (!token || (token.role === 'number' && choices[next]?.length === 0)) unknown.push(atom);
    mentioned.push(...(token?.columns ?? []));
  }
  return { table, unknown, mentioned };
}

/** Widens unknown atoms to whole words (效 to 有效) and joins neighbours into phrases. */
export function unknownPhrases(question: string, unknown: Atom[]): string[] {
  const words = segmenter.segment(question);
  const spans: { start: number; end: number }[] = [];
  for (const atom of unknown) {
    const word = words.containing(atom.start);
    const start = word?.index ?? atom.start;
    const end = Math.max(atom.end, start + (word?.segment.length ?? 0));
    const last = spans.at(-1);
    if (last && /^[\s-]*$/.test(question.slice(last.end, start))) last.end = end;
    else spans.push({ start, end });
  }
  const phrases = new Set(spans.map(({ start, end }) => question.slice(start, end)));
  const worded = [...phrases].filter((phrase) => /[\p{L}\p{N}]/u.test(phrase));
  return (worded.length > 0 ? worded : [...phrases]).slice(0, MOST_PHRASES);
}

/** Only ever offered to the user: a near name is never used in place of the one that was written. */
export function nearColumns(phrases: string[], { columns }: RuleTable): Column[] {
  const fuse = new Fuse(columns, { keys: ['name'], threshold: 0.4, ignoreLocation: true });
  const found = phrases
    .filter((phrase) => /\p{Script=Han}{2}|\p{L}{3}/u.test(phrase))
    .flatMap((phrase) => fuse.search(phrase).map(({ item }) => item));
  return [...new Set(found)].slice(0, MOST_NEAR_COLUMNS);
}
