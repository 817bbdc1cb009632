import type { Decimal } from 'decimal.js';
import { NUMERAL, plain, valueOf } from './numerals.js';
import { oneOrRivals, type Reading, type Span, spanOf } from './reading.js';

/** What is counted, and so what a price can be for. */
export const MEASURES = {
  person: String.raw`个?人(?!民)|[名位]|(?:people|persons?|heads?|pax|guests?|attendees?|staff|employees?|colleagues?|clients?|customers?|suppliers?)\b`,
  day: String.raw`[天日]|days?\b`,
  night: String.raw`个?晚上?|夜|nights?\b`,
  period: String.raw`个?(?:月|星期|小时|季度)|[周年]|(?:hours?|weeks?|months?|years?)\b`,
  thing: String.raw`公[斤里]|[个台件张套本份箱盒把只支部辆间次场桌瓶包条批根副门节家斤吨米]|(?:units?|pieces?|pcs|items?|sets?|tickets?|seats?|rooms?|licen[cs]es?|cop(?:y|ies))\b`,
};
export type Measure = keyof typeof MEASURES;
export const MEASURE = `(?:${Object.values(MEASURES).join('|')})`;

export function measureOf(word: string): Measure {
  const measures = Object.keys(MEASURES) as Measure[];
  return measures.find((measure) => new RegExp(`^(?:${MEASURES[measure]})$`, 'i').test(word)) ?? 'thing';
}

export interface Count extends Span {
  /** Undefined for 三四台, 十几个人 and 两天半, and for 每期15人, which is not all of them. */
  value: Decimal | undefined;
  measure: Measure;
  unit: string;
}

// In English, any plural within three words counts things: "2 new office chairs".
const PLURAL = String.raw`(?:(?!(?:for|to|on|in|at|per|each|and|an?|of|plus|total)\b)[a-z][\w-]* ){0,2}(?!(?:dollar|euro|pound|buck|plu|thi|hi|it|sale)s\b)[a-z]{2,}[^s\W]s\b`;
const COUNT = new RegExp(
  String.raw`(?<![第\d.a-z$¥€£])(?<rough>(?:${NUMERAL}(?: ?[-~到至或] ?| or | to ))|十?几|每[^\d\s,，。](?!一))?(?<numeral>${NUMERAL}|(?<=几))(?<more>[多几来余])?(?:[ -]?(?<unit>${MEASURE})(?<half>半)?| (?<plural>${PLURAL}))`,
  'gi',
);

/** The quantities in a `plain` text. */
export function countsIn(text: string): Count[] {
  return [...text.matchAll(COUNT)].map((match) => {
    const { rough, numeral = '', more, unit, half, plural = '' } = match.groups!;
    return {
      ...spanOf(match),
      value: (rough ?? more ?? half) ? undefined : valueOf(numeral),
      measure: measureOf(unit ?? plural.split(' ').at(-1)!),
      unit: unit ?? plural,
    };
  });
}

export function findCounts(sentence: string): Count[] {
  return countsIn(plain(sentence));
}

const NUMBER = new RegExp(
  String.raw`^共?(?<minus>[-负])?(?<numeral>${NUMERAL})[ -]?(?:${MEASURE}|${PLURAL}|%)?$`,
  'i',
);
const ROUGH = /[几多约]|大概|左右|about|around|few|several/i;

/** Reads 3.75, 十二 or "3 people" as a decimal. */
export function readNumber(words: string): Reading<string> {
  const text = plain(words).trim();
  const { minus, numeral } = NUMBER.exec(text)?.groups ?? {};
  const value = numeral ? valueOf(numeral) : undefined;
  if (value) return oneOrRivals([(minus ? value.negated() : value).toFixed()]);
  return { problem: numeral || ROUGH.test(text) ? 'vague' : 'not_understood' };
}
