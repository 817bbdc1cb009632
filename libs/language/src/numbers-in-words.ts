import { multiplierOf } from './units.js';
import { Exact, type WrittenNumber } from './written-number.js';

const ONES =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SMALL = [...ONES, ...TENS].join('|');
const LARGE = 'hundred|thousand|million|billion|trillion';

export const ENGLISH_NUMBER = String.raw`\b(?:${SMALL}|a(?= (?:${LARGE})))(?:(?:[ -]|(?<=${LARGE}) and )(?:${SMALL}|${LARGE})\b)*\b`;
const ENGLISH = new RegExp(String.raw`(?<words>${ENGLISH_NUMBER})(?<percent> per ?cent\b)?`, 'gi');

const CHINESE_DIGITS = '零一二三四五六七八九';
const CHINESE_UNITS = Object.entries({ 亿: 1e8, 万: 1e4, 千: 1e3, 百: 100, 十: 10 });

// It starts with a digit or 十, which leaves out 万一 and 千万不要. 三成 is three tenths.
const CHINESE =
  /(?<percent>百分之)?(?<words>[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*(?:点[零一二三四五六七八九]+[万亿]?)?)(?<tenths>(?<=[一二两三四五六七八九])成(?![本交员功绩品不]))?/g;

export function numbersInWords(text: string): WrittenNumber[] {
  const read = (
    pattern: RegExp,
    parse: (words: string) => { value: number; multiplier: number },
  ): WrittenNumber[] =>
    [...text.matchAll(pattern)].map((match) => {
      const { value, multiplier } = parse(match.groups!.words!);
      const { percent, tenths } = match.groups!;
      return {
        text: match[0],
        offset: match.index,
        value: new Exact(value),
        step: new Exact(10).pow(-new Exact(value).decimalPlaces()),
        multiplier: multiplier / (percent ? 100 : tenths ? 10 : 1),
        inWords: true,
      };
    });
  return [...read(ENGLISH, parseEnglish), ...read(CHINESE, parseChinese)].filter(({ value }) =>
    value.isFinite(),
  );
}

function parseEnglish(phrase: string): { value: number; multiplier: number } {
  const words = phrase.toLowerCase().split(/ and |[ -]/);
  let [total, group] = [0, 0];
  for (const word of words) {
    if (word === 'hundred') group *= 100;
    else if (multiplierOf(word) > 1) [total, group] = [total + group * multiplierOf(word), 0];
    else if (TENS.includes(word)) group += (TENS.indexOf(word) + 2) * 10;
    else group += word === 'a' ? 1 : ONES.indexOf(word);
  }
  const multiplier = multiplierOf(words.at(-1)!);
  return { value: (total + group) / multiplier, multiplier };
}

function parseChinese(words: string): { value: number; multiplier: number } {
  const [, body = words, unit = ''] = /^([^万亿]+)([万亿])$/.exec(words) ?? [];
  const [whole = '', fraction = ''] = body.replaceAll('两', '二').split('点');
  const decimals = [...fraction].map((digit) => CHINESE_DIGITS.indexOf(digit)).join('');
  return { value: Number(`${chineseInteger(whole)}.${decimals}`), multiplier: multiplierOf(unit) };
}

/** NaN for digits in a row, such as 三五, which are no number. */
function chineseInteger(words: string): number {
  for (const [unit, size] of CHINESE_UNITS) {
    const at = words.indexOf(unit);
    if (at < 0) continue;
    const rest = words.slice(at + 1);
    // A lone last digit takes the next place down: 一万二 is 12,000.
    const restSize = /^[一二三四五六七八九]$/.test(rest) ? size / 10 : 1;
    return (at === 0 ? 1 : chineseInteger(words.slice(0, at))) * size + chineseInteger(rest) * restSize;
  }
  const digit = words.replace(/^零/, '');
  return digit.length > 1 ? NaN : CHINESE_DIGITS.indexOf(digit);
}
