import { escapePattern } from '@app/core';
import type { Row } from '../../nova/portal.js';
import { plain } from '../plain-text.js';

const BULLET = /^\s*(?:[-*•]|\d{1,2}[.)])\s+/;
const NUMBER_WORD = /[\p{Script=Latin}\d]*\d(?:[.,]\d|[\p{Script=Latin}\d])*%?/gu;
const NEIGHBOUR = String.raw`(?:\p{Script=Latin}+|\p{Script=Han})`;
const [BEFORE, AFTER] = [new RegExp(`${NEIGHBOUR}[ .-]{0,2}$`, 'u'), new RegExp(`^[ -]?${NEIGHBOUR}`, 'u')];
const FILLER = /^\W*(?:the|a|an|of|in|on|to|and|or|is|are|was|were|for|by|with|的|有|是|和)\W*$/i;
const NEIGHBOUR_LENGTH = 40;

/** The model's text as paragraphs and bullets, with no other markup. */
export function prose(text: string): string {
  return text
    .replaceAll('**', '')
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => (BULLET.test(line) ? `- ${plain(line.replace(BULLET, ''))}` : plain(line).trim()))
    .join('\n\n');
}

/**
 * The numbers that a text quotes from the records, each with a word that stands beside it there too.
 * So "unit 3" is a quotation, while a 3 somewhere in the records does not bear out "3 students".
 */
export function quotedNumbers(text: string, rows: Row[]): string[] {
  const written = rows.flatMap(({ title, cells }) => [title, ...Object.values(cells)]).join('\n');
  const isWritten = (phrase: string): boolean =>
    new RegExp(String.raw`(?<![\d.,])${escapePattern(phrase)}(?![.,]?\d)`, 'i').test(written);

  return [...text.matchAll(NUMBER_WORD)].flatMap(({ 0: word, index }) => {
    const end = index + word.length;
    const before = BEFORE.exec(text.slice(Math.max(0, index - NEIGHBOUR_LENGTH), index))?.[0];
    const after = AFTER.exec(text.slice(end, end + NEIGHBOUR_LENGTH))?.[0];
    const phrases = [
      /\p{L}/u.test(word) ? word : '',
      before && !FILLER.test(before) ? before + word : '',
      after && !FILLER.test(after) ? word + after : '',
    ];
    return phrases.filter((phrase) => phrase && isWritten(phrase));
  });
}
