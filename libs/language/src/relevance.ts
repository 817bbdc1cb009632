import { keywordsOf } from './keywords.js';

/** A tag was chosen to describe its entry, so it says more than a word that happens to be in it. */
const TAG_WEIGHT = 2;

export interface Indexed<Entry> {
  entry: Entry;
  words: Set<string>;
  tags: Set<string>;
}

/** The slow part of a search, which can be kept for the next question. */
export function indexed<Entry extends { content: string; tags: string[] }>(entry: Entry): Indexed<Entry> {
  return { entry, words: keywordsOf(entry.content), tags: keywordsOf(entry.tags.join(' ')) };
}

/** The entries that share most with the question, rare words counting more. Equals keep their order. */
export function mostRelevant<Entry>(entries: Indexed<Entry>[], question: string, count = Infinity): Entry[] {
  const scored = entries.map((entry) => ({ ...entry, score: 0 }));
  for (const keyword of entries.length > 0 ? keywordsOf(question) : []) {
    const holders = scored.filter(({ words, tags }) => words.has(keyword) || tags.has(keyword));
    const rarity = Math.log(1 + entries.length / holders.length);
    for (const holder of holders) holder.score += rarity * (holder.tags.has(keyword) ? TAG_WEIGHT : 1);
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ entry }) => entry);
}
