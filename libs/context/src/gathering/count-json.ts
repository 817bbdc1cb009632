import { countTokensAtMost } from '@app/llm';
import { LRUCache } from 'lru-cache';
import { digest } from '../cache/digest.js';

/** After `},"` and before a letter. No token spans such a place, so the counts of the stretches add up exactly. */
const TOKEN_BOUNDARY = /\},"(?=[A-Za-z])/g;

const counts = new LRUCache<string, number>({ max: 100_000 });

/** Counts a whole context, and after an edit only the stretches that are new. */
export function countJson(json: string): number {
  const ends = Array.from(json.matchAll(TOKEN_BOUNDARY), ({ index, 0: { length } }) => index + length);
  return [0, ...ends].reduce((sum, start, at) => sum + countOnce(json.slice(start, ends[at])), 0);
}

function countOnce(stretch: string): number {
  const id = digest(stretch);
  const count = counts.get(id) ?? countTokensAtMost(stretch);
  counts.set(id, count);
  return count;
}
