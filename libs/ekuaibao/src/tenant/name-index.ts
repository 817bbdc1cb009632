import Fuse from 'fuse.js';
import type { Entry, Match, Mention } from './directory.js';
import { findMentions, type Spot } from './find-mentions.js';
import { fold, hasChinese, isCapitalised, pinyinOf } from './spelling.js';

/** An entry, with further spellings that name it exactly, such as the endings of its path. */
export interface Listed {
  entry: Entry;
  spellings?: string[];
}

export type IsOffered = (entry: Entry) => boolean;

interface Row {
  entry: Entry;
  names: string[];
  sound: string;
}

const MOST_CANDIDATES = 8;
/** Fuse blocks the process, and would take seconds over long words and a large directory. */
const LONGEST_TYPO = 24;
const MOST_COMPARED = 300;

/** Finds entries by name. It is built once for a directory, and each call says what its employee is offered. */
export class NameIndex {
  private readonly rows: Row[];
  private readonly bySpelling = new Map<string, Entry[]>();
  private readonly bySound = new Map<string, Entry[]>();

  constructor(
    listed: Listed[],
    private readonly ofPeople = false,
  ) {
    this.rows = listed.map(({ entry, spellings = [] }) => {
      const names = [entry.name, ...entry.otherNames, entry.label, ...spellings].map(fold).filter(Boolean);
      const sound = pinyinOf(entry.name, ofPeople);
      for (const name of new Set(names)) append(this.bySpelling, name, entry);
      append(this.bySound, sound, entry);
      return { entry, names, sound };
    });
  }

  /** Those that the words spell out, in writing or in full pinyin. */
  named(words: string, isOffered: IsOffered): Entry[] {
    const key = fold(words);
    const spelt = this.bySpelling.get(key) ?? [];
    return [...new Set([...spelt, ...(this.bySound.get(key.replaceAll('ü', 'v')) ?? [])])].filter(isOffered);
  }

  match(words: string, isOffered: IsOffered): Match {
    const named = this.named(words, isOffered);
    if (named.length === 1) return { entry: named[0], candidates: named };
    return { candidates: named.length ? named : this.similar(words, isOffered) };
  }

  mentions(
    sentence: string,
    isOffered: IsOffered,
    isMeant = (spot: Spot) => this.isLikelyName(spot),
  ): Mention[] {
    const isName = (key: string): boolean => this.bySpelling.has(key) || this.bySound.has(key);
    return findMentions(
      sentence,
      isName,
      (spot) => this.named(spot.text, isOffered).length > 0 && isMeant(spot),
    );
  }

  /** In a sentence a bare number is no code, and a short name may be part of a word, or a word such as "it". */
  private isLikelyName({ text, before, cutsWord }: Spot): boolean {
    if (hasChinese(text)) return text.length > 2 || !cutsWord;
    if (!/\p{L}/u.test(text)) return false;
    if (this.bySpelling.has(fold(text))) return text.length > 3 || text === text.toUpperCase();
    // Short pinyin may be English: "make" is also 马可.
    return fold(text).length > 6 || (isCapitalised(text) && /\p{L},? $/u.test(before));
  }

  /** Those that sound the same, hold the words or are held by them. Failing those, what a typo may have meant. */
  private similar(words: string, isOffered: IsOffered): Entry[] {
    const key = fold(words);
    if (!key) return [];
    const sound = pinyinOf(key, this.ofPeople);
    const alike = [
      ...(this.bySound.get(sound) ?? []),
      ...this.rows
        .filter(({ names }) => names.some((name) => name.includes(key)) || holds(key, names[0]))
        .map(({ entry }) => entry),
    ].filter(isOffered);
    // Of a dozen 销售部, the one in 海外分公司 comes first for 海外销售部.
    const shared = ({ label }: Entry): number => [...key].filter((letter) => label.includes(letter)).length;
    if (alike.length > 0)
      return [...new Set(alike)].sort((a, b) => shared(b) - shared(a)).slice(0, MOST_CANDIDATES);

    const offered = this.rows.filter(({ entry }) => isOffered(entry));
    const fuzzy = new Fuse(likeliest(offered, key, sound), {
      keys: ['names', 'sound'],
      threshold: 0.4,
      ignoreLocation: true,
    });
    const bySound = hasChinese(key) && sound.length <= LONGEST_TYPO ? fuzzy.search({ sound }) : [];
    // A short sound is near some part of almost any long name: 晨曦 and 示例工程.
    const asLong = bySound.filter(({ item }) => item.sound.length <= 2 * sound.length);
    const close = [...fuzzy.search(key.slice(0, LONGEST_TYPO)), ...asLong];
    return [...new Set(close.map(({ item }) => item.entry))].slice(0, MOST_CANDIDATES);
  }
}

/** The rows that share the most pairs of letters with the words, in writing or in sound. */
function likeliest(rows: Row[], key: string, sound: string): Row[] {
  const pairsOf = (text: string): string[] =>
    Array.from(text.slice(1, LONGEST_TYPO), (_, index) => text.slice(index, index + 2));
  const pairs = [...new Set([...pairsOf(key), ...pairsOf(sound)])];
  return rows
    .map((row) => {
      const text = [...row.names, row.sound].join(' ');
      return { row, shared: pairs.filter((pair) => text.includes(pair)).length };
    })
    .sort((one, other) => other.shared - one.shared)
    .slice(0, MOST_COMPARED)
    .map(({ row }) => row);
}

const holds = (words: string, name = ''): boolean => name.length >= 2 && words.includes(name);

function append(map: Map<string, Entry[]>, key: string, entry: Entry): void {
  const entries = map.get(key);
  if (entries) entries.push(entry);
  else if (key) map.set(key, [entry]);
}
