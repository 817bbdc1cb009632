import type { Phrase } from '@app/core';
import type { Currency, Entry } from '../../tenant/directory.js';

export interface Money {
  kind: 'money';
  yuan: string;
  foreign?: { amount: string; currency: Currency };
}

/** Days are ISO dates, and decimals are strings. Attachments and a row's type are references too. */
export type Value =
  | { kind: 'text'; text: string }
  | { kind: 'number'; number: string }
  | { kind: 'switch'; on: boolean }
  | Money
  | { kind: 'date'; day: string }
  | { kind: 'dateRange'; start: string; end: string }
  | { kind: 'reference'; entries: Entry[] };

/** Why words gave no value, and what they may have meant. */
export interface Doubt {
  reason: Phrase;
  candidates: Value[];
  /** The words in doubt. */
  words: string[];
}

export interface Reading {
  value?: Value;
  doubt?: Doubt;
}

export function doubtful(words: string, reason: Phrase, candidates: Value[] = []): Reading {
  return { doubt: { reason, candidates, words: [words] } };
}

export function entriesOf(value: Value | undefined): Entry[] {
  return value?.kind === 'reference' ? value.entries : [];
}

export function referenceTo(...entries: Entry[]): Value {
  return { kind: 'reference', entries };
}
