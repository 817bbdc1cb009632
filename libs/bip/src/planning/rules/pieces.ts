import type { DateTime } from 'luxon';
import { readPeriod } from '../periods.js';
import { keyOf, misspelt, numberIn, type Token, tokensOf } from '../words.js';
import type { Lexicon, Meaning } from './lexicon.js';

const LONGEST_PHRASE = 16;
const NUMBER = /^(\d+(?:-\d+)?)(?:st|nd|rd|th)?$/i;
const SMALL = new Set(['filler', 'in', 'of', 'and', 'or', 'mine', 'them']);

/** `readAs` is what misspelt words were taken for. */
type Word = Token & { readAs?: string };
export type Piece = Meaning & Word;

/** Cuts a question into the longest phrases that have a meaning. Every word is in one piece. */
export function piecesOf(question: string, lexicon: Lexicon, today: DateTime): Piece[] {
  const cut = (words: Word[]): Piece[] => {
    const pieces: Piece[] = [];
    for (let at = 0; at < words.length;) {
      const run = words.slice(at, at + LONGEST_PHRASE);
      const piece = phraseAt(question, run, lexicon, today) ?? wordOf(run[0]!);
      pieces.push({ ...piece, ...shortForm(question, piece, pieces, lexicon) });
      at += run.filter(({ end }) => end <= piece.end).length;
    }
    return pieces;
  };
  const tokens = tokensOf(question);
  const unknown = cut(tokens).filter(({ kind }) => kind === 'unknown');
  return cut(
    tokens.map((token) =>
      unknown.some(({ start }) => start === token.start)
        ? { ...token, readAs: misspelt(keyOf(token.text), lexicon.spellings) }
        : token,
    ),
  );
}

function phraseAt(question: string, run: Word[], lexicon: Lexicon, today: DateTime): Piece | undefined {
  const { start, text: first } = run[0]!;
  const opening = first.toLowerCase();
  const opensSmall = SMALL.has(lexicon.meanings.get(opening)?.kind ?? '');
  for (let length = run.length; length > 0; length--) {
    const words = run.slice(0, length);
    const { end, text: last } = words.at(-1)!;
    const text = question.slice(start, end);
    const spelt = words.map((word) => word.readAs ?? word.text).join(' ');
    const key = keyOf(spelt) || opening;
    const isPhrase =
      length === 1 || (!/^and$/i.test(last) && (!opensSmall || lexicon.openings.has(`${opening} ${key}`)));
    const meaning = isPhrase ? lexicon.meanings.get(key) : undefined;
    if (meaning)
      return { ...meaning, text, start, end, readAs: words.some(({ readAs }) => readAs) ? spelt : undefined };
    if (!NUMBER.test(text) && !/^(?:in|on|during) /i.test(text) && readPeriod(text, today))
      return { kind: 'period', text, start, end };
  }
  return undefined;
}

function wordOf({ readAs, ...token }: Word): Piece {
  // A lone I or V is more often a word or an initial.
  const isRoman = /^[iv]{2,4}$/i.test(token.text);
  const value = isRoman ? numberIn(token.text)?.toString() : NUMBER.exec(token.text)?.[1];
  return value ? { ...token, kind: 'number', value } : { ...token, kind: 'unknown' };
}

/** "IT", "in it" and "ME students" name departments, and are never read as pronouns. */
function shortForm(question: string, piece: Piece, earlier: Piece[], lexicon: Lexicon): Meaning | undefined {
  const short = lexicon.inCapitals.get(piece.text.toLowerCase());
  const standsOut = /^[A-Z]{2,3}$/.test(piece.text) && /[a-z\p{Script=Han}]/u.test(question);
  if (!/^(?:it|me)$/i.test(piece.text)) return standsOut ? short : undefined;
  const isPlaced =
    /(?:^| )(?:in|value (?:and|or))$/.test(earlier.map(({ kind }) => kind).join(' ')) ||
    /^ (?:student|facult|dep|staff)/i.test(question.slice(piece.end));
  return standsOut || isPlaced || piece.text === question.trim().toUpperCase()
    ? (short ?? { kind: 'unknown' })
    : undefined;
}
