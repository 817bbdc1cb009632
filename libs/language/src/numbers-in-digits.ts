import { MULTIPLIER, multiplierOf } from './units.js';
import { Exact, type WrittenNumber } from './written-number.js';

// A comma, LaTeX's {,} or a no-break or thin space. The Chinese comma separates numbers, not digits.
const SEPARATOR = String.raw`(?:,|\{,\}|[\u00a0\u2009\u202f])`;

const NUMBER = new RegExp(
  // After a digit or a letter, a dash joins a range or a code and is no minus.
  String.raw`(?<minus>(?<![\w%万亿元岁-]|\w\*\*)[-−–‑负](?:\*\*)?\\?[$¥€£]?)?` +
    String.raw`(?<whole>\d{1,3}(?:${SEPARATOR}\d{3})+(?!\d)|\d+|(?<![\p{L}\d.])(?=\.\d))(?:\.(?<fraction>\d+))?` +
    String.raw`(?:e(?<exponent>[-+]?\d{1,3})\b)?` +
    String.raw`(?:\** ?\**[多余]?\\?(?<multiplier>${MULTIPLIER}))?`,
  'giu',
);

/** Full-width digits and signs become ASCII, and every offset stays as it is. */
export function halfWidth(text: string): string {
  return text.replace(/[０-９％．－￥]/g, (character) => character.normalize('NFKC'));
}

export function numbersInDigits(text: string): WrittenNumber[] {
  return [...halfWidth(text).matchAll(NUMBER)].map((match) => {
    const { minus, whole = '', fraction = '', exponent = '0', multiplier = '' } = match.groups ?? {};
    return {
      text: text.slice(match.index, match.index + match[0].length),
      offset: match.index,
      value: new Exact(`${minus ? '-' : ''}0${whole.replace(/\D/g, '')}.${fraction}0e${exponent}`),
      step: new Exact(10).pow(Number(exponent) - fraction.length),
      multiplier: multiplierOf(multiplier),
      inWords: false,
    };
  });
}
