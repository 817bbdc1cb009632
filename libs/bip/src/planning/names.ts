import type { Choice } from './catalog.js';
import { keyOf, misspelt, wordsOf } from './words.js';

const SMALL_WORDS = new Set(['and', 'of', 'the', 'in', 'for', 'department']);
const SHORTEST_CLIPPING = 4;
/** The first kind of name in `namesOf` that stands for only a part of the whole. */
const FIRST_PARTIAL = 2;

/** The keys by which people call a choice, the surest kind first. They follow from its name alone. */
export function namesOf({ label, otherNames = [] }: Choice): string[][] {
  const names = [label, ...otherNames];
  const spelt = names.map((name) => wordsOf(name).filter((word) => !SMALL_WORDS.has(word)));
  const beginnings = spelt.flatMap((words) => words.map((_, index) => words.slice(0, index + 1)));
  const initials = (words: string[]): string[] =>
    words.length > 1 ? [keyOf(words.map((word) => word[0]).join(''))] : [];
  const clippings = ([word = '']: string[]): string[] =>
    /^[a-z]+$/.test(word)
      ? [...word].map((_, index) => keyOf(word.slice(0, index + 1))).slice(SHORTEST_CLIPPING - 1)
      : [];
  // "Food tech", "comp sci" and "mech engg".
  const pairs = ([first = '', second]: string[]): string[] =>
    second
      ? [first, first.slice(0, SHORTEST_CLIPPING)].flatMap((start) =>
          [second.slice(0, 3), second.slice(0, 4), second.replace('engineering', 'engg')].map((end) =>
            keyOf(start + end),
          ),
        )
      : [];
  return [
    names.map(keyOf),
    spelt.flatMap(initials),
    beginnings.map((words) => keyOf(words.join(' '))),
    [...beginnings.flatMap(initials), ...spelt.flatMap(clippings), ...spelt.flatMap(pairs)],
  ];
}

/** The choices that fit these words best: "CSE", "computer science", "mech" or "mechancal". */
export function bestFits(words: string, choices: Choice[]): Choice[] {
  const named = choices.map((choice) => ({ choice, kinds: namesOf(choice) }));
  const fitting = (key: string | undefined): Choice[] => {
    const ranks = named.map(({ kinds }) => kinds.findIndex((keys) => key && keys.includes(key)));
    const best = Math.min(...ranks.filter((rank) => rank >= 0));
    const isPartial = best >= FIRST_PARTIAL && best < Infinity;
    return choices.filter(
      ({ label }, index) => ranks[index] === best || (isPartial && mayAbbreviate(label, words)),
    );
  };
  const bare = keyOf(words.replace(/\b(?:the|department(?: of)?|dept)\b/gi, ' '));
  const typo = (): string | undefined =>
    misspelt(
      bare,
      named.flatMap(({ kinds }) => kinds.slice(0, 3).flat()),
    );
  return [fitting(keyOf(words)), fitting(bare)].find((fits) => fits.length > 0) ?? fitting(typo());
}

/** A portal that calls one department CSE may mean that one by "computer science" or "CS". */
function mayAbbreviate(label: string, words: string): boolean {
  const parts = wordsOf(words).filter((word) => !SMALL_WORDS.has(word));
  const short = parts.length > 1 ? parts.map((word) => word[0]).join('') : parts.join('');
  return /^[A-Z&]{2,5}$/.test(label) && keyOf(label).startsWith(short);
}
