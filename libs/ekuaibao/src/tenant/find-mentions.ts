import { dictionaryWords } from '@app/language';
import type { Mention } from './directory.js';
import { fold, hasChinese } from './spelling.js';

/** Words of a sentence that spell a name, and what stands round them. */
export interface Spot extends Mention {
  before: string;
  after: string;
  /** It begins or ends inside a word of the dictionary, as 大理 does in 大理石. */
  cutsWord: boolean;
}

const LONGEST_NAME = 80;
/** 北极星二期 is not 北极星, even where no entry has the longer name. */
const PHASE = /^第?[一二三四五六七八九十\d]+期/;
const LATIN_WORD = /^[a-z\d]{2}$/i;

/** Of two names that overlap, the longer counts. `isName` gets folded text. */
export function findMentions(
  sentence: string,
  isName: (folded: string) => boolean,
  isMeant: (spot: Spot) => boolean,
): Mention[] {
  const folded = sentence.split('').map(fold);
  const isEdge = (at: number): boolean => at === 0 || !LATIN_WORD.test(sentence.slice(at - 1, at + 1));
  let breaks: Set<number> | undefined;

  const spots: Spot[] = [];
  for (let start = 0; start < sentence.length; start++) {
    if (!folded[start] || !isEdge(start)) continue;
    let key = '';
    for (let end = start + 1; end <= Math.min(sentence.length, start + LONGEST_NAME); end++) {
      key += folded[end - 1]!;
      if (!folded[end - 1] || key.length < 2 || !isName(key) || !isEdge(end)) continue;
      const text = sentence.slice(start, end);
      if (hasChinese(text)) breaks ??= wordBreaks(sentence);
      const cutsWord = hasChinese(text) && !(breaks?.has(start) && breaks.has(end));
      spots.push({
        text,
        offset: start,
        before: sentence.slice(0, start),
        after: sentence.slice(end),
        cutsWord,
      });
    }
  }

  const kept: Mention[] = [];
  for (const { text: name, offset, after } of spots
    .filter(isMeant)
    .sort((a, b) => b.text.length - a.text.length)) {
    const text = name + (PHASE.exec(after)?.[0] ?? '');
    const overlaps = (other: Mention): boolean =>
      offset < other.offset + other.text.length && other.offset < offset + text.length;
    if (!kept.some(overlaps)) kept.push({ text, offset });
  }
  return kept.sort((a, b) => a.offset - b.offset);
}

function wordBreaks(sentence: string): Set<number> {
  let at = 0;
  return new Set([0, ...dictionaryWords(sentence).map(({ word }) => (at += word.length))]);
}
