import type { Column } from '@app/sheets/reading.contract.js';
import Fuse from 'fuse.js';
import { atomsOf, type Atom } from '../names.js';
import type { CatalogTable } from '../../catalog.js';
import type { Choices, Token } from './tokens.js';

const MOST_PHRASES = 5;
const MOST_NEAR_COLUMNS = 3;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** What one table and one language make of a question that they cannot parse. */
export interface Attempt {
  table: CatalogTable;
  unknown: Atom[];
  /** The likeliest meaning of each word that is known. */
  known: Token[];
}

export function attempt(question: string, table: CatalogTable, choices: Choices): Attempt {
  const unknown: Atom[] = [];
  const known: Token[] = [];
  let next = 0;
  for (const [at, atom] of atomsOf(question).entries()) {
    if (at < next) continue;
    const token = choices[at]?.find(({ isWeak }) => !isWeak);
    next = at + (token?.length ?? 1);
    // The number in "5 stars" is part of what was not understood.
    const isNumber = token?.role === 'number' || token?.role === 'amount';
    if (!token || (isNumber && choices[next]?.length === 0)) unknown.push(atom);
    if (token) known.push(token);
  }
  return { table, unknown, known };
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
export function nearColumns(phrases: string[], { columns }: CatalogTable): Column[] {
  const fuse = new Fuse(columns, { keys: ['name'], threshold: 0.4, ignoreLocation: true });
  const found = phrases
    .filter((phrase) => /\p{Script=Han}{2}|\p{L}{3}/u.test(phrase))
    .flatMap((phrase) => fuse.search(phrase).map(({ item }) => item));
  return [...new Set(found)].slice(0, MOST_NEAR_COLUMNS);
}
