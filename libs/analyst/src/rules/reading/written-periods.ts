import { MONTH_NAME_PATTERN, monthNumber } from '@app/language';
import type { Period } from '../../tools.contract.js';

/** One period, or several in a row such as 上半年. A year and a part together make `2025-Q2` or `2025-03-15`. */
export interface WrittenPeriod {
  grain: Period;
  year?: number;
  parts: string[];
}

type Fields = Record<string, string | undefined>;

const ORDINALS = ['first', 'second', 'third', 'fourth'];
const OFFSETS: Record<string, number> = { 今: 0, 本: 0, 这: 0, this: 0, 去: -1, 上: -1, last: -1, 前: -2 };

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const MONTH = String.raw`(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])`;
const DAY = String.raw`(?<day>3[01]|[12]\d|0?[1-9])`;
const NAME = String.raw`(?<month>${MONTH_NAME_PATTERN})`;
const IN_YEAR = String.raw`(?:(?:${YEAR} ?(?:年度?|-)?|(?<shortYear>[12]\d)年|(?<yearsAgo>[今去前])年)的? ?)?`;
const OF_YEAR = String.raw`(?:(?:,? ?| of |-)${YEAR})?`;
const QUARTER = String.raw`(?:q(?<quarter>[1-4])|h(?<half>[12]))`;

const FORMS = [
  String.raw`${YEAR}[-/.](?<month>${MONTH})(?:[-/.]${DAY})?`,
  String.raw`${IN_YEAR}(?<month>${MONTH}) ?月份?(?: ?${DAY} ?[日号])?`,
  String.raw`${IN_YEAR}(?<month>${MONTH})月?[-~到至](?<lastMonth>${MONTH})月份?`,
  String.raw`${IN_YEAR}(?:第?(?<quarter>[1-4一二三四])季度?|(?<half>[上下])半年)`,
  String.raw`${IN_YEAR}前(?<quarters>[23两二三])个?季度`,
  String.raw`${YEAR}年的?前(?<lastMonth>${MONTH}|两)个月`,
  String.raw`${IN_YEAR}${QUARTER}`,
  String.raw`${QUARTER}${OF_YEAR}`,
  String.raw`(?<quarter>${ORDINALS.join('|')}) quarter${OF_YEAR}`,
  String.raw`(?<half>first|second) half(?: of)? ${YEAR}`,
  String.raw`(?:${DAY}(?:st|nd|rd|th)? )?${NAME}${OF_YEAR}`,
  String.raw`${NAME} ${DAY}(?:st|nd|rd|th)?(?:,? ${YEAR})?`,
  String.raw`${YEAR}(?: ?年度?(?:全年)?)?`,
  String.raw`(?<yearsAgo>[今去前])年|(?<offset>[本这上]|this |last )个?(?<unit>月|季度|年度?|month|quarter|year)`,
].map((form) => new RegExp(`^(?:${form})$`, 'i'));

/** Reads a text that is one period and nothing else. "Last month" counts from `now`. */
export function readPeriod(text: string, now: number): WrittenPeriod | undefined {
  const fields = FORMS.find((form) => form.test(text))?.exec(text.toLowerCase())?.groups;
  return fields && periodOf(fields.unit ? relativeFields(fields, new Date(now)) : fields, new Date(now));
}

function periodOf(fields: Fields, today: Date): WrittenPeriod | undefined {
  const { yearsAgo, shortYear, half, quarter, quarters, day } = fields;
  const { month = fields.lastMonth && '1', lastMonth = month } = fields;
  const stated = Number(shortYear ? `20${shortYear}` : fields.year) || undefined;
  const year = yearsAgo ? today.getFullYear() + OFFSETS[yearsAgo]! : stated;
  if (quarters) return { grain: 'quarter', year, parts: ['-Q1', '-Q2', '-Q3'].slice(0, numberOf(quarters)) };
  if (half)
    return { grain: 'quarter', year, parts: /1|上|first/.test(half) ? ['-Q1', '-Q2'] : ['-Q3', '-Q4'] };
  if (quarter) return { grain: 'quarter', year, parts: [`-Q${numberOf(quarter)}`] };
  if (!month) return { grain: 'year', year, parts: [''] };

  const [first, last] = [numberOf(month), numberOf(lastMonth!)];
  if (day) return { grain: 'day', year, parts: [part(first) + part(Number(day))] };
  const parts = Array.from({ length: last - first + 1 }, (_, index) => part(first + index));
  return parts.length > 0 ? { grain: 'month', year, parts } : undefined;
}

function relativeFields({ offset = '', unit = '' }: Fields, today: Date): Fields {
  const months = /月|month/.test(unit) ? 1 : /季|quarter/.test(unit) ? 3 : 12;
  const date = new Date(today.getFullYear(), today.getMonth() + OFFSETS[offset.trim()]! * months);
  return {
    year: String(date.getFullYear()),
    month: months === 1 ? String(date.getMonth() + 1) : undefined,
    quarter: months === 3 ? String(Math.floor(date.getMonth() / 3) + 1) : undefined,
  };
}

function numberOf(word: string): number {
  return monthNumber(word.replace('两', '二')) || ORDINALS.indexOf(word) + 1;
}

function part(number: number): string {
  return `-${String(number).padStart(2, '0')}`;
}
