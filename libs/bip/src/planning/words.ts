import Fuse from 'fuse.js';

export interface Token {
  text: string;
  start: number;
  end: number;
}

/** A Chinese character, an address, a word or number, or a sign that changes the meaning. */
const TOKEN =
  /\p{Script=Han}|[\w.+-]+@[\w.-]*\w|(?<!['’](?=s\b))(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}]|(?<=\d)[-./](?=\d)|(?<=n)['’](?=t\b))+|[<>≠≥≤%+]|!=/giu;

const NUMBERED =
  /^(?:(?:s|sem|semester|year)[ -]?)?(-?\d+(?:\.\d+)?|[ivx]+)(?:st|nd|rd|th)?(?: (?:sem|semester|year))?$/;
const ROMAN = 'i ii iii iv v vi vii viii ix x'.split(' ');

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: word, index }) => ({
    text: word,
    start: index,
    end: index + word.length,
  }));
}

export function wordsOf(text: string): string[] {
  return tokensOf(text.normalize('NFKC').toLowerCase()).map((token) => token.text);
}

/** The same for every way to write a name: "Inter National" and "international", "AI&DS" and "AI and DS". */
export function keyOf(text: string): string {
  const joined = wordsOf(text)
    .filter((word) => word !== 'and')
    .join('')
    .replace(/['’]/, '');
  return joined.length <= 4
    ? joined
    : joined.replace(/ies$/, 'y').replace(/(?<=ch|us|ss)es$|(?<![su])s$/, '');
}

/** The key that `typed` is a slip of the fingers for, if there is just one. */
export function misspelt(typed: string, keys: Iterable<string>): string | undefined {
  if (!/^[a-z]{5,32}$/.test(typed)) return undefined;
  // Fuse finds a word inside a longer one, and "unapproved" is no slip for "approved".
  const withGaps = new RegExp(`^${[...typed].join('.?')}$`);
  const isShortened = (key: string): boolean =>
    typed.length >= 9 && key.length === typed.length + 2 && withGaps.test(key);
  const alike = [...new Set(keys)].filter(
    (key) => key[0] === typed[0] && (Math.abs(key.length - typed.length) <= 1 || isShortened(key)),
  );
  const letters = (word: string): string => [...word].sort().join('');
  const [best, second] = new Fuse(alike, { includeScore: true, ignoreLocation: true, threshold: 0.4 })
    .search(typed)
    .filter(
      ({ item, score = 1 }) =>
        Math.round(score * typed.length) <= (typed.length >= 10 ? 2 : 1) ||
        isShortened(item) ||
        letters(item) === letters(typed),
    );
  return best?.score === second?.score ? undefined : best?.item;
}

/** The 5 of "5", "V", "S5", "5th" and "Semester V". */
export function numberIn(text: string): number | undefined {
  const [, numeral = ''] = NUMBERED.exec(text.trim().toLowerCase()) ?? [];
  return /\d/.test(numeral) ? Number(numeral) : ROMAN.indexOf(numeral) + 1 || undefined;
}

export function mentions(text: string, phrase: string): boolean {
  return keysIn(text).has(keyOf(phrase));
}

/** The key of every run of a few words. */
export function keysIn(text: string): Set<string> {
  const words = wordsOf(text);
  return new Set(
    words.flatMap((_, start) =>
      words.slice(start, start + 8).map((_, last, run) => keyOf(run.slice(0, last + 1).join(' '))),
    ),
  );
}
