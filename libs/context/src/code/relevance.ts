import { setImmediate } from 'node:timers/promises';
import { keywordsOf } from '@app/language';
import type { Roots } from '../roots/roots.service.js';
import { type Candidate, isGenerated } from './ranking.js';

const MAX_WORDS = 24;
/** Past this, files are judged by their paths alone. */
const SEARCHED_CHARACTERS = 24_000_000;
const FILES_IN_A_TURN = 50;
const TYPICAL_LENGTH = 4000;

/** How well each file matches a query, from 0 to 1. As in BM25, a rare word and a short file count for more. */
export async function relevanceOf(
  files: Candidate[],
  query: string,
  roots: Roots,
  signal: AbortSignal,
): Promise<Map<string, number>> {
  const paths = files.map(({ path }) => path).filter((path) => !isGenerated(path));
  const words = wordsOf(query);
  const matches = words.map(() => new Map<string, number>());
  let room = words.length > 0 ? SEARCHED_CHARACTERS : 0;

  for (const [at, path] of paths.entries()) {
    if (at % FILES_IN_A_TURN === 0) await setImmediate(undefined, { signal });
    const text = room > 0 ? ((await roots.skim(path)).text ?? '').toLowerCase() : '';
    room -= text.length;
    for (const [index, word] of words.entries()) {
      const count = occurrences(word, text);
      const strength =
        count / (count + 0.5 + text.length / TYPICAL_LENGTH) + occurrences(word, path.toLowerCase(), 1);
      if (strength > 0) matches[index]!.set(path, strength);
    }
  }

  const scores = new Map<string, number>();
  for (const match of matches) {
    const rarity = Math.log(1 + paths.length / match.size);
    for (const [path, strength] of match) scores.set(path, (scores.get(path) ?? 0) + rarity * strength);
  }
  const best = [...scores.values()].reduce((a, b) => Math.max(a, b), 0);
  return new Map([...scores].map(([path, score]) => [path, score / best]));
}

/** `getUser` counts whole and in its parts, and `hashed` is cut so that it finds `hash`. */
function wordsOf(query: string): string[] {
  const keywords = keywordsOf(`${query} ${query.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')}`);
  return [...new Set([...keywords].map((word) => word.replace(/(?<=.{4})(?:ed|ing)$/, '')))].slice(
    0,
    MAX_WORDS,
  );
}

function occurrences(word: string, text: string, most = 20): number {
  let count = 0;
  for (let at = text.indexOf(word); at >= 0 && count < most; at = text.indexOf(word, at + word.length))
    count++;
  return count;
}
