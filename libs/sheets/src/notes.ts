import { clip } from '@app/core';
import type { ReadingNote } from './reading.contract.js';

const MAX_EXAMPLES = 5;
const MAX_EXAMPLE_LENGTH = 120;

export function note(kind: string, en: string, zh: string): ReadingNote {
  return { kind, text: { en, zh } };
}

/** The first few different items. Notes go into prompts, so they stay short whatever the file holds. */
export function examples<Item>(items: Iterable<Item>, show: (item: Item) => string = String): string {
  const shown = new Set<string>();
  for (const item of items) {
    const text = clip(show(item).replace(/\s+/g, ' '), MAX_EXAMPLE_LENGTH);
    if (shown.size === MAX_EXAMPLES && !shown.has(text)) return [...shown, '…'].join(', ');
    shown.add(text);
  }
  return [...shown].join(', ');
}

export function rowNumbers(rows: Iterable<number>): string {
  return examples(rows, (row) => String(row + 1));
}

export function quoted(text: unknown): string {
  return `"${String(text)}"`;
}
