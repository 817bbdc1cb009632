import { type Grid, isFilled } from './grid.js';
import type { ReadingNote } from './reading.contract.js';

const MAX_EXAMPLES = 5;
const MAX_EXAMPLE_LENGTH = 120;

export function note(kind: string, en: string, zh: string): ReadingNote {
  return { kind, text: { en, zh } };
}

/** The first few different items. Notes go into prompts, so they stay short whatever the file holds. */
export function examples<Item>(items: Item[], show: (item: Item) => string = String): string {
  const shown = new Set<string>();
  for (const item of items) {
    const text = shorten(show(item));
    if (shown.size === MAX_EXAMPLES && !shown.has(text)) return [...shown, '…'].join(', ');
    shown.add(text);
  }
  return [...shown].join(', ');
}

export function rowNumbers(rows: number[]): string {
  return examples(rows, (row) => String(row + 1));
}

export function rowExamples(grid: Grid, rows: number[]): string {
  return examples(rows, (row) => `[${row + 1}] ${grid.rows[row]?.filter(isFilled).join(' | ')}`);
}

export function quoted(text: unknown): string {
  return `"${String(text)}"`;
}

function shorten(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  const characters = [...line];
  return characters.length > MAX_EXAMPLE_LENGTH
    ? `${characters.slice(0, MAX_EXAMPLE_LENGTH).join('')}…`
    : line;
}
