import type { Decimal } from 'decimal.js';
import { findNumbers } from '../find-numbers.js';
import { ENGLISH_NUMBER } from '../numbers-in-words.js';
import { multiplierOf } from '../units.js';

const BANKERS = '壹贰貳叁參肆伍陆陸柒捌玖拾佰仟萬億圆圓〇';
const EVERYDAY = '一二二三三四五六六七八九十百千万亿元元零';
const BANKERS_RUN = new RegExp(`[${BANKERS}零万亿元角分]{2,}|(?<=\\d)[仟萬圆圓]`, 'g');

/** Full-width characters and the numerals of cheques become everyday ones, and every offset stays as it is. */
export function plain(text: string): string {
  return (
    text
      // The Chinese comma parts numbers where the ASCII one groups their digits.
      .replace(/[！-＋－-～￥\u3000]/g, (character) => character.normalize('NFKC'))
      .replace(/(?<=(?<!\d)\d{1,3})，(?=000(?!\d))/g, ',')
      .replace(BANKERS_RUN, (run) => [...run].map((sign) => EVERYDAY[BANKERS.indexOf(sign)] ?? sign).join(''))
  );
}

const DIGITS = String.raw`\d+(?:[.,]\d+)*`;
const HAN_DIGIT = '[一二两三四五六七八九]';
// The 一 of 三千五一晚 and 三千一晚 says what the price is for, and is no digit of it.
const PER_ONE = String.raw`(?<=[二两三四五六七八九])一[晚夜天人位间台个件张套]|(?<=[百千万])一[晚夜天间](?![\u4e00-\u9fff])`;
const HAN_REST = `(?:(?!${PER_ONE})[零一二两三四五六七八九十百千万亿])`;

/** A pattern for all that looks like one number, well formed or not, so that none is read in part. */
export const NUMERAL =
  String.raw`(?:${DIGITS}(?: ?[百千万亿]+(?:零?${DIGITS}[百千万]?|${HAN_DIGIT}${HAN_REST}*)*|[kw]\d?(?![a-z])|m(?![a-z])| (?:k|thousand|million|grand)\b)?` +
  String.raw`|[零一二两三四五六七八九十]${HAN_REST}*(?:点[零一二三四五六七八九]+[千万亿]?)?` +
  String.raw`|${ENGLISH_NUMBER}(?: grand\b)?)`;

const GROUP = `(?:${HAN_DIGIT}千)?零?(?:${HAN_DIGIT}百)?零?(?:${HAN_DIGIT}?十)?零?${HAN_DIGIT}?`;
const WELL_FORMED = new RegExp(`^(?:${GROUP}亿)?(?:${GROUP}万)?${GROUP}(?:点.+)?$`);

/** Undefined unless all of it is one number: 三四千 and 1,20 are none. */
export function valueOf(numeral: string): Decimal | undefined {
  const text = numeral.replace(/ ?grand$/i, ' thousand').replace(/w(?=\d?$)/i, '万');
  const [, head, unit = '', rest = ''] =
    /^(\d+ ?([百千万亿k]))([\d零一二两三四五六七八九].*)$/i.exec(text) ?? [];
  if (head) return withRest(valueOf(head)!, unit === '百' ? 100 : multiplierOf(unit), rest);
  if (/^\d+百$/.test(text)) return valueOf(text.slice(0, -1))!.times(100);
  if (/^\p{Script=Han}/u.test(text) && !WELL_FORMED.test(text)) return undefined;

  const [number] = findNumbers(text);
  return number?.text === text ? number.value.times(number.multiplier) : undefined;
}

/** As in words, a lone last digit takes the next place down: 1万2 is 12,000. 1万25 could be either. */
function withRest(head: Decimal, unit: number, rest: string): Decimal | undefined {
  const value = valueOf(rest.replace(/^零/, ''));
  if (!value?.lessThan(unit)) return undefined;
  if (rest.length === 1) return head.plus(value.times(unit / 10));
  const isLoose = /^\d+$/.test(rest) && rest.length < Math.log10(unit);
  return isLoose ? undefined : head.plus(value);
}
