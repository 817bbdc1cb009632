import type { Language } from '@app/core';
import { MONTH_NAME_PATTERN, MONTH_NAMES, MONTH_NUMERALS, monthNumber } from '@app/language';
import type { Period } from '../../tools.contract.js';
import { fieldsOf, type Point, pointOf } from './calendar.js';

/** A period as some text writes it. */
export interface Mention {
  point: Point;
  at: number;
  text: string;
  /** Whether the same letters could well be something else: May, Q1, 2025, 202503. */
  isWeak: boolean;
  /** Another period of its grain, in the same style. */
  write(point: Point): string;
}

const YEAR = String.raw`(?<year>(?:19[7-9]|20\d)\d)`;
const SHORT_YEAR = String.raw`(?<shortYear>[23]\d)`;
const MONTH = String.raw`(?<month>1[0-2]|0?[1-9])`;
const TWO_DIGIT_MONTH = String.raw`(?<month>1[0-2]|0[1-9])`;
const DAY = String.raw`(?<day>3[01]|[12]\d|0?[1-9])`;
const NAME = `(?<![a-z])(?<name>${MONTH_NAME_PATTERN})(?![a-z])`;
const IN_YEAR = `(?:${YEAR} ?年 ?)?`;
const QUARTER = String.raw`(?<![a-z])Q(?<quarter>[1-4])`;

// Of two forms that overlap, the earlier in this list counts.
const FORMS = [
  `${YEAR}[-/._]${MONTH}[-/._]${DAY}`,
  `${YEAR}年${MONTH}月${DAY}[日号]`,
  `${SHORT_YEAR}年${MONTH}月份?`,
  `${IN_YEAR}(?:${MONTH}|(?<monthNumeral>十[一二]?|[一二三四五六七八九])) ?月份?`,
  `${IN_YEAR}第?(?:(?<quarter>[1-4])|(?<quarterNumeral>[一二三四]))季度`,
  `${YEAR}[-_ 年]?${QUARTER}`,
  `${QUARTER}[-_ ]${YEAR}`,
  `${NAME}[-_, ]{0,2}${YEAR}`,
  `${YEAR}[-_ ]${NAME}`,
  `${YEAR}[-/._]${MONTH}`,
  `${MONTH}[-/]${YEAR}`,
  `${YEAR}(?:年度?|财年)`,
];
const WEAK_FORMS = [
  String.raw`${YEAR}${TWO_DIGIT_MONTH}(?<day>3[01]|[12]\d|0[1-9])`,
  `${YEAR}${TWO_DIGIT_MONTH}`,
  `${NAME}[-_']${SHORT_YEAR}`,
  NAME,
  QUARTER,
  YEAR,
];
const PATTERNS = [...FORMS, ...WEAK_FORMS].map(
  (form) => new RegExp(String.raw`(?<!\d)${form}(?!(?<=\d)\d)`, 'dgi'),
);

export function mentionsIn(text: string): Mention[] {
  const found: Mention[] = [];
  let rest = text;
  for (const [rank, pattern] of PATTERNS.entries()) {
    for (const match of [...rest.matchAll(pattern)]) {
      if (match[0] === 'may' && / may /.test(text)) continue;
      const { index: at, 0: written } = match;
      const write = (point: Point): string => rewritten(match, point);
      found.push({ point: pointIn(match.groups!), at, text: written, isWeak: rank >= FORMS.length, write });
      rest = rest.slice(0, at) + '\n'.repeat(written.length) + rest.slice(at + written.length);
    }
  }
  return found.sort((a, b) => a.at - b.at);
}

export function replaceMentions(text: string, replace: (mention: Mention) => string): string {
  return mentionsIn(text).reduceRight(
    (rest, mention) =>
      rest.slice(0, mention.at) + replace(mention) + rest.slice(mention.at + mention.text.length),
    text,
  );
}

/** The period of a text that says nothing else, but for a time of day or the wildcards of LIKE. */
export function wholeMention(text: string): Mention | undefined {
  const [mention, ...others] = mentionsIn(text);
  const isAlone = mention && /^[%^]?([-/]?%|[ T][\d:.]+)?$/.test(text.replace(mention.text, ''));
  return isAlone && others.length === 0 ? mention : undefined;
}

/** The same for two names that differ only in their periods. */
export function shapeOf(text: string): string {
  return replaceMentions(text, ({ point }) => `<${point.grain}>`).toLowerCase();
}

/** The same for two spellings of one thing, such as 04月 and 4月. */
export function meaningOf(text: string): string {
  return replaceMentions(text, ({ point }) => `<${point.grain} ${point.index}>`).toLowerCase();
}

/** As `wholeMention` reads it. */
export function pointText(point: Point, language: Language = 'en'): string {
  const { year, quarter, month, day } = fieldsOf(point);
  if (!point.hasYear && point.grain === 'month')
    return language === 'zh' ? `${month}月` : MONTH_NAMES[month - 1]!;
  if (!point.hasYear) return `Q${quarter}`;
  const yearAndMonth = `${year}-${twoDigits(month)}`;
  return {
    day: `${yearAndMonth}-${twoDigits(day)}`,
    month: yearAndMonth,
    quarter: `${year}-Q${quarter}`,
    year: String(year),
  }[point.grain];
}

const twoDigits = (number: number): string => String(number).padStart(2, '0');

function pointIn(groups: Record<string, string | undefined>): Point {
  const { shortYear, quarter, quarterNumeral, month, monthNumeral, name, day } = groups;
  const year = shortYear ? `20${shortYear}` : groups.year;
  const number = monthNumber(name ?? month ?? monthNumeral ?? quarter ?? quarterNumeral ?? '1');
  const grain: Period = day
    ? 'day'
    : (name ?? month ?? monthNumeral)
      ? 'month'
      : (quarter ?? quarterNumeral)
        ? 'quarter'
        : 'year';
  return pointOf(grain, year ? Number(year) : undefined, number, Number(day ?? 1));
}

function rewritten(match: RegExpExecArray, point: Point): string {
  const { year, quarter, month, day } = fieldsOf(point);
  const old = match.groups!;
  const digits = [old.month, old.day];
  const isPadded = match[0].includes('月')
    ? digits.some((text) => text?.startsWith('0'))
    : digits.every((text) => text?.length !== 1);
  const number = isPadded ? twoDigits : String;
  const fields: Record<string, string> = {
    year: String(year),
    shortYear: twoDigits(year % 100),
    quarter: String(quarter),
    quarterNumeral: MONTH_NUMERALS[quarter - 1]!,
    month: number(month),
    monthNumeral: MONTH_NUMERALS[month - 1]!,
    name: nameLike(old.name ?? '', MONTH_NAMES[month - 1]!),
    day: number(day),
  };
  return Object.entries(match.indices!.groups!)
    .filter(([, span]) => span)
    .sort(([, a], [, b]) => b[0] - a[0])
    .reduce(
      (text, [field, span]) =>
        text.slice(0, span[0] - match.index) + fields[field]! + text.slice(span[1] - match.index),
      match[0],
    );
}

function nameLike(old: string, name: string): string {
  const isFull = MONTH_NAMES.some((known) => known.toLowerCase() === old.toLowerCase());
  const text = isFull ? name : name.slice(0, 3);
  if (old === old.toUpperCase()) return text.toUpperCase();
  return old === old.toLowerCase() ? text.toLowerCase() : text;
}
