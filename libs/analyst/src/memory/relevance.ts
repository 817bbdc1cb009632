import { keywordsOf } from '@app/language';

/** A tag was chosen to describe its entry, so it says more than a word that happens to be in it. */
const TAG_WEIGHT = 2;

interface Entry {
  content: string;
  tags: string[];
}

/** The entries that share most with the question, rare words counting more. Equals keep their order. */
export function mostRelevant<Found extends Entry>(
  entries: Found[],
  question: string,
  count: number,
): Found[] {
  const indexed = entries.map((entry) => ({
    entry,
    words: keywordsOf(entry.content),
    tags: keywordsOf(entry.tags.join(' ')),
    score: 0,
  }));
  for (const keyword of entries.length > 0 ? keywordsOf(question) : []) {
    const holders = indexed.filter(({ words, tags }) => words.has(keyword) || tags.has(keyword));
    const rarity = Math.log(1 + entries.length / holders.length);
    for (const holder of holders) holder.score += rarity * (holder.tags.has(keyword) ? TAG_WEIGHT : 1);
  }
  return indexed
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ entry }) => entry);
}
