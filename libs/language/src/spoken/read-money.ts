import type { Decimal } from 'decimal.js';
import { type Amount, amountsIn } from './amounts.js';
import { type Count, countsIn } from './counts.js';
import { daysIn } from './days.js';
import { NUMERAL, plain, valueOf } from './numerals.js';
import { blank, type Found, oneOrRivals, overlap, type Reading, type Span, spanOf } from './reading.js';
import { isWithdrawn } from './withdrawal.js';

export interface Money {
  /** A decimal, not rounded. */
  amount: string;
  /** An ISO code. CNY unless another is named. */
  currency: string;
}

export interface FoundMoney extends Found {
  /** For the price of one unit, its words without the unit and the quantities. */
  price?: string;
  /** False for a bare number that nothing marks as money. */
  sure: boolean;
}

const TIMES = new RegExp(
  String.raw`(?<![a-z\d.])(${NUMERAL})[台个件张套份]? ?(?:[×*@]|x(?![a-z])|乘以?) ?(?=[¥$€£]?${NUMERAL})|(?<=\d|元|块) ?(?:[×*]|x(?![a-z])|乘以?) ?(${NUMERAL})(?![\d.]*[元块])`,
  'gi',
);
const TOTAL =
  /(?:预算|金额|共|[合总]计|总[价额]|申请|费用|\b(?:total|budget|for|altogether)\b)[^,，。]{0,4}$/i;
const TOTAL_AFTER = /^ ?(?:in total|total|altogether|in all)\b/i;
const CHANGE_BY =
  /(?:[再另外增追多]加|加上?|减[少去掉]?|[多少](?:[了报要]|申请)?|[提调][高低]|[上下]调|降低|[涨降砍扣省][了掉]?|\b(?:add|plus|minus|extra|another|by))\s*$/i;
const ON_TOP = /[再另外追]加\s*$/;

/** What follows an amount and makes it another: a discount, a tax, a share, "more". */
const QUALIFIER =
  /^ (?:off|more|less|extra)\b|^[^,，。;\d]{0,4}?[,，]? ?(?:再?打?[\d.一二三四五六七八九]+折|[^,，。;]{0,4}\d+ ?%|的?一半|另?加税|不含税|税另[算计]|(?:plus|before|excluding) (?:tax|VAT)|(?:and )?\d+ cents)/i;

interface Parts {
  text: string;
  amounts: Amount[];
  counts: Count[];
  /** The 3 of "3 × 1200". */
  factors: (Span & { value: Decimal | undefined })[];
}

function partsOf(words: string): Parts {
  const text = blank(plain(words), daysIn(plain(words)), '，');
  const factors = [...text.matchAll(TIMES)].map((match) => ({
    ...spanOf(match),
    value: valueOf(match[1] ?? match[2]!),
  }));
  const rest = blank(text, factors);
  const amounts = amountsIn(rest).map((amount) => ({
    ...amount,
    sure: amount.sure || factors.some((factor) => touch(factor, amount)),
  }));
  const counts = countsIn(rest).filter((count) => !amounts.some((amount) => overlap(amount, count)));
  return { text, amounts, counts, factors };
}

function touch(one: Span, other: Span): boolean {
  return one.start <= other.end && other.start <= one.end;
}

/** The amounts in a sentence, each with the quantities that multiply it. */
export function findMoney(sentence: string): FoundMoney[] {
  const parts = partsOf(sentence);
  return parts.amounts.map((amount) => {
    const factors = parts.factors.filter((factor) => touch(factor, amount));
    const change = CHANGE_BY.exec(parts.text.slice(0, amount.start))?.[0].length ?? 0;
    const start = Math.min(amount.start - change, ...factors.map((factor) => factor.start));
    const foreign =
      amount.currency === null ? /^ ?[^\s,，。]*/.exec(sentence.slice(amount.end))![0].length : 0;
    const qualifier = QUALIFIER.exec(parts.text.slice(amount.end))?.[0].length ?? 0;
    const end = Math.max(amount.end + Math.max(foreign, qualifier), ...factors.map((factor) => factor.end));
    const negative = amount.value?.isNegative() ? 1 : 0;
    const pieces = [...countsFor(amount, parts), { start: start - negative, end }];
    return {
      start,
      end,
      words: pieces.map((piece) => sentence.slice(piece.start, piece.end).trim()).join('，'),
      withdrawn: isWithdrawn(parts.text, { start, end }),
      sure: amount.sure || ON_TOP.test(parts.text.slice(0, amount.start)),
      price: amount.per.length > 0 ? sentence.slice(amount.price.start, amount.price.end) : undefined,
    };
  });
}

/** Reads 一万二, 壹仟贰佰元整, "$250" or 3台，每台4500. */
export function readMoney(words: string): Reading<Money> {
  const parts = partsOf(words);
  const alone = valueOf(parts.text.trim());
  if (alone && !/^0\d/.test(parts.text.trim()))
    return { value: { amount: alone.toFixed(), currency: 'CNY' } };

  if (parts.amounts.some(({ end }) => QUALIFIER.test(parts.text.slice(end))))
    return { problem: 'not_understood' };
  const standing = parts.amounts.filter((amount) => !isWithdrawn(parts.text, amount));
  const unread = blank(parts.text, [...parts.amounts, ...parts.counts, ...parts.factors]);
  const isRelative = standing.some((amount) => CHANGE_BY.test(parts.text.slice(0, amount.start)));
  if (standing.some((amount) => !amount.value) || ROUGH.test(unread)) return { problem: 'vague' };
  if (
    standing.length === 0 ||
    isRelative ||
    UNREAD.test(unread) ||
    standing.some(({ currency }) => currency === null)
  ) {
    return { problem: 'not_understood' };
  }

  const totals = standing.map((amount) => totalsOf(amount, parts));
  if (totals.some((values) => values.length === 0)) return { problem: 'vague' };
  return oneOrRivals(
    standing.flatMap(({ currency }, index) =>
      totals[index]!.map((total) => ({ amount: total.toFixed(), currency: currency ?? 'CNY' })),
    ),
  );
}

const ROUGH = /大概|大约|左右|差不多|若干|一些|不少|待定|\b(?:about|around|roughly|some|few)\b/i;
const UNREAD = /[\d百千万半折税%每/]|\b(?:half|per|off|cents?|tax|VAT)\b/i;

/** The quantities that may multiply an amount. Where it has several of a kind before it, the nearest counts. */
function countsFor(amount: Amount, { text, amounts, counts }: Parts): Count[] {
  const since = amounts.findLast((other) => other.sure && other.end <= amount.start)?.end ?? 0;
  const until = amounts.find((other) => other.sure && other.start >= amount.end)?.start ?? text.length;
  const many = counts.filter((count) => !count.value?.equals(1) || amount.per.length > 0);
  const near = many.filter((count) => count.start >= since && count.end <= until);
  if (amount.per.length === 0) {
    const isTotal = TOTAL.test(text.slice(0, amount.start)) || TOTAL_AFTER.test(text.slice(amount.end));
    const goods = near.filter((count) => count.measure === 'thing' && count.end <= amount.start);
    return isTotal ? [] : goods.filter(({ unit }) => !/^[家次场]$/.test(unit)).slice(-1);
  }
  const leading = near.filter((count) => count.end <= amount.start);
  const measures = [...new Set(many.map((count) => count.measure))];
  return measures
    .filter(
      (measure) =>
        measure !== 'thing' ||
        amount.per.some((per) => per === 'thing' || per === 'any') ||
        many.some(({ unit }) => /间|room/.test(unit)),
    )
    .flatMap((measure) => {
      const choices = [leading, near, many].map((some) => some.filter((count) => count.measure === measure));
      return choices.find((some) => some.length > 0)!;
    })
    .sort((one, other) => one.start - other.start);
}

/** Several when it is open whether a quantity multiplies the price, and none when a quantity is lacking. */
function totalsOf(amount: Amount, parts: Parts): Decimal[] {
  const counts = countsFor(amount, parts);
  const factors = parts.factors.filter((factor) => touch(factor, amount));
  if ([...counts, ...factors].some(({ value }) => !value)) return [];

  let totals = [factors.reduce((total, { value }) => total.times(value!), amount.value!)];
  if (factors.length > 0)
    return counts.reduce((all, { value }) => [...all, all.at(-1)!.times(value!)], totals);
  let open = counts;
  for (const per of amount.per) {
    const wanted = per === 'any' && open.some(({ measure }) => measure === 'thing') ? 'thing' : per;
    const fitting = open.filter(({ measure }) => wanted === 'any' || measure === wanted);
    if (fitting.some((count) => isOtherUnit(count, per, parts.text.slice(amount.start, amount.end))))
      return [];
    totals = fitting.flatMap(({ value }) => totals.map((total) => total.times(value!)));
    open = open.filter((count) => !fitting.includes(count));
  }
  const others = open.filter(
    ({ measure }) =>
      !(measure === 'day' && amount.per.includes('night')) &&
      !(measure === 'night' && amount.per.includes('day')),
  );
  return others.reduce((all, { value }) => [...all, ...all.map((total) => total.times(value!))], totals);
}

/** 每月 is not multiplied by 两年, nor 每盒 by 3箱. Anything can be counted in 个. */
function isOtherUnit({ unit }: Count, per: Amount['per'][number], price: string): boolean {
  const mustMatch = per === 'period' || (per === 'thing' && !/[a-z个]/i.test(unit + price));
  return mustMatch && !price.toLowerCase().includes(unit.toLowerCase().replace(/^个|s$/, ''));
}
