import { countTokens } from '@app/llm';
import type { Field, Row } from '../../nova/portal.js';

const CHUNK_LENGTH = 28_000;

export interface Chunk {
  rows: Row[];
  /** One record a line, as JSON, so that no text can pass for the end of its record. */
  text: string;
}

/** Whole records. One that is too long for a chunk gets one to itself. */
export function chunksOf(rows: Row[], fields: Field[], maxTokens: number): Chunk[] {
  const chunks: (Chunk & { tokens: number })[] = [];
  for (const row of rows) {
    const line = JSON.stringify(recordOf(row, fields));
    const tokens = countTokens(line) + 1;
    const last = chunks.at(-1);
    if (last && last.text.length + line.length < CHUNK_LENGTH && last.tokens + tokens <= maxTokens) {
      last.rows.push(row);
      last.text += `\n${line}`;
      last.tokens += tokens;
    } else chunks.push({ rows: [row], text: line, tokens });
  }
  return chunks;
}

/** Whether a record has every word of a name, so that "Ravi" is not found in "Ravindran". */
export function mentions({ title, cells }: Row, name: string): boolean {
  const text = [title, ...Object.values(cells)].join(' ');
  const words = new Set(wordsOf(text));
  const sought = wordsOf(name);
  const isThere = (word: string): boolean =>
    /\p{Script=Han}/u.test(word) ? text.includes(word) : words.has(word);
  return sought.length > 0 && sought.every(isThere);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function recordOf({ id, cells }: Row, fields: Field[]): object {
  const filled = fields.filter(({ name }) => name !== 'id' && (cells[name] ?? '') !== '');
  return { id, ...Object.fromEntries(filled.map(({ name }) => [name, cells[name]])) };
}
