import type { Span } from '@app/language';
import type { Field } from '../tenant/template.js';
import type { Said } from './mapping.js';

/** Words of a sentence that look like the value of some field. */
export interface Clue extends Span {
  kind: 'money' | 'date' | 'number' | 'name' | 'switch' | 'text';
  words: string;
  /** For a field that takes less: the price of one unit, or the first day of a stay. */
  part?: string;
  /** For a name, the keys of the lists that it may be from. */
  sources?: string[];
  /** For a number, what it counts. */
  measure?: string;
  /** The user's own words, where `words` holds what they stand for. */
  alias?: string;
  /** Nothing marks it as a value, so it takes a label or the model to place it. */
  weak?: boolean;
  withdrawn?: boolean;
  /** Set once a label or the model has said where it belongs. */
  field?: Field;
}

const BREAK = /[，。；;！!？?\n]|[,.](?!\d)/;

/** What stands before and after a span in its clause. */
export function around(sentence: string, { start, end }: Span): { before: string; after: string } {
  return {
    before: sentence.slice(0, start).split(BREAK).at(-1)!,
    after: sentence.slice(end).split(BREAK)[0]!,
  };
}

/** What stands before a clue in its clause, since the last clue of its kind. People often part their items by spaces alone. */
export function leadOf(sentence: string, clue: Clue, clues: Clue[]): string {
  const earlier = clues.findLast(({ kind, end }) => kind === clue.kind && end <= clue.start);
  return sentence.slice(Math.max(earlier?.end ?? 0, clauseOf(sentence, clue).start), clue.start);
}

export function clauseOf(sentence: string, span: Span): Span {
  const { before, after } = around(sentence, span);
  return { start: span.start - before.length, end: span.end + after.length };
}

export function say(fields: Record<string, Said>, field: Field, words: string, alias?: string): void {
  const said = (fields[field.name] ??= { words: [], origin: 'words' });
  if (!said.words.includes(words)) said.words.push(words);
  if (alias) Object.assign(said, { origin: 'alias', alias });
}
