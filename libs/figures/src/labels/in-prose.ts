import type { Mention } from './mentions.js';
import * as words from './wording.js';

/** A number in its sentence. The mentions are of one family, with offsets into `sentence`. */
export interface Passage {
  sentence: string;
  start: number;
  end: number;
  isPercentage: boolean;
  mentions: Mention[];
  isOwn: (mention: Mention) => boolean;
  /** Names that bring in no new subject: those of columns, and the number's own labels. */
  known: string[];
}

/** The label that a sentence gives a number to. Undefined wherever the wording leaves room for doubt. */
export function labelInProse(passage: Passage): Mention | undefined {
  const { sentence, start, mentions, isOwn } = passage;
  if (words.IN_ORDER.test(sentence)) return labelInOrder(passage);

  const following = labelAfter(passage);
  if (following && isOwn(following)) return following;
  const earlier = mentions.filter(({ end }) => end <= start);
  const clauseStart = start - lastClause(sentence.slice(0, start)).length;
  const inClause = earlier.filter((mention) => mention.start >= clauseStart);
  // "East rose by 20 from West's level" has its subject before it.
  if (following && isStartingPoint(following, sentence)) return undefined;
  if (following) return inClause.find(isOwn) ?? (isComparison(passage, clauseStart) ? undefined : following);

  const nearest = earlier.at(-1);
  if (!nearest || isOwn(nearest)) return nearest;
  return isSubject(nearest, passage) ? nearest : undefined;
}

/** "华东和华南分别为 500 和 300" pairs two lists of one length. */
function labelInOrder({ sentence, start, end, mentions }: Passage): Mention | undefined {
  const place = words.countNumbers(words.EARLIER_IN_LIST.exec(sentence.slice(0, start))![0]);
  const length = place + 1 + words.countNumbers(words.LATER_IN_LIST.exec(sentence.slice(end))![0]);
  const areOneList = mentions
    .slice(1)
    .every((mention, at) => words.JOINS_LABELS.test(sentence.slice(mentions[at]!.end, mention.start)));
  return areOneList && length > 1 && mentions.length === length ? mentions[place] : undefined;
}

function labelAfter({ sentence, end, mentions }: Passage): Mention | undefined {
  const next = mentions.find(({ start }) => start >= end);
  if (!next || !words.BEFORE_ITS_LABEL.test(sentence.slice(end, next.start))) return undefined;
  // In "500 (West: 300)" the label has a number of its own, and in "500 for West and East" it has company.
  const rest = sentence.slice(next.end);
  const another = mentions.find(({ start }) => start >= next.end);
  const isListed = another && words.JOINS_LABELS.test(sentence.slice(next.end, another.start));
  const isAside = /[(（][ *]*$/.test(sentence.slice(end, next.start)) && !/^[ *]*[)）]/.test(rest);
  return isListed || isAside || /^[ *:：为是]*[$¥€£]?\d/.test(rest) ? undefined : next;
}

function isSubject(mention: Mention, passage: Passage): boolean {
  const { sentence, start, end, isPercentage, mentions, isOwn, known } = passage;
  const lead = lastClause(sentence.slice(0, mention.start));
  const between = sentence.slice(mention.end, start);
  const clauseAfter = sentence.slice(end).split(words.CLAUSE_END, 1)[0]!;
  if (words.POSSESSIVE.test(between)) return !isPercentage && !words.COMPARING.test(clauseAfter);
  if (isComparison(passage, mention.start - lead.length) || words.PRONOUN.test(lead)) return false;
  if (isStartingPoint(mention, sentence)) return false;
  if (!isPercentage && words.BEFORE_A_WHOLE.test(between)) return false;

  const own = mentions.filter(isOwn);
  const previous = mentions[mentions.indexOf(mention) - 1];
  const isListed = previous && words.JOINS_LABELS.test(sentence.slice(previous.end, mention.start));
  const ownFollows = own.some((one) => one.start >= end && one.start < end + clauseAfter.length);
  if (own.length > 0 && (isListed || ownFollows || !words.OPENING.test(lead))) return false;

  const breaks = [words.CLAUSE_END, words.FIRST_QUANTITY].map((pattern) => between.search(pattern));
  const tail = between.slice(Math.min(between.length, ...breaks.filter((at) => at >= 0))).toLowerCase();
  const unexplained = known.reduce((rest, name) => rest.replaceAll(name.toLowerCase(), ' '), tail);
  return unexplained.replace(words.GOING_ON, '') === '';
}

function isStartingPoint({ start }: Mention, sentence: string): boolean {
  return words.STARTING_POINT.test(sentence.slice(0, start)) && words.CHANGING.test(sentence);
}

function isComparison({ sentence, end }: Passage, from: number): boolean {
  return words.COMPARING.test(sentence.slice(from, end) + sentence.slice(end).split(words.CLAUSE_END, 1)[0]!);
}

export function lastClause(text: string): string {
  return text.split(words.CLAUSE_END).at(-1)!;
}
