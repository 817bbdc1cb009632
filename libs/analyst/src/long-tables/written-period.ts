import { MONTH_NAME_PATTERN, monthNumber, SHORT_MONTH_NAMES } from '@app/language';
import type { Period } from '../tools.contract.js';

/** A period, by its first month and day. */
export interface WrittenPeriod {
  grain: Period;
  year?: number;
  month: number;
  day: number;
  /** It follows December in a run of periods whose years are unknown. */
  isNextYear?: boolean;
}

export interface Mention {
  period: WrittenPeriod;
  /** The text without the period: 收入 for `1月 / 收入`. */
  rest: string;
}

const YEAR = String.raw`(?<!\d)(?<year>19\d\d|20[0-6]\d)`;
const MONTH = String.raw`(?<month>1[0-2]|0?[1-9])`;
const DAY = String.raw`(?<day>3[01]|[12]\d|0?[1-9])`;
const NAMED_MONTH = String.raw`(?<![a-z])(?<month>${MONTH_NAME_PATTERN})(?![a-z])\.?`;

/** Each form takes its words out of the text, so the longer ones come first. */
const FORMS = [
  String.raw`${YEAR}[-/.年]${MONTH}[-/.月]${DAY}(?![\d月])日?(?: 00:00(?::00)?)?`,
  String.raw`${YEAR}(?=\d{4})${MONTH}${DAY}(?!\d)`,
  String.raw`${YEAR}(?:[-/._]|(?=\d\d))${MONTH}(?!\d)(?:月份?)?`,
  String.raw`(?<![\da-z])${MONTH}[-/.]${YEAR}(?!\d)`,
  String.raw`${NAMED_MONTH}(?:[-']| ')(?<year>\d\d)(?!\d)`,
  NAMED_MONTH,
  String.raw`(?<!\d)${MONTH} ?月份?`,
  String.raw`(?<month>十[一二]?|[一二三四五六七八九])月份?`,
  String.raw`(?<![a-z])(?:q|qtr ?|quarter )(?<quarter>[1-4])(?!\d)`,
  String.raw`第?(?<quarter>[1-4一二三四]) ?季度?`,
  String.raw`${YEAR}(?![\d元人件万])(?: ?年度?)?`,
  String.raw`(?<!\d)(?<year>[23]\d)年度?`,
].map((form) => new RegExp(form, 'gi'));

const MAY_HOLD_A_PERIOD = new RegExp(String.raw`\d\d|q.{0,7}\d|[月季]|${NAMED_MONTH}`, 'i');
/** Several periods in one, a year that is not the calendar's, or a day of no stated year. */
const NO_SINGLE_PERIOD = new RegExp(
  [
    String.raw`(?<!\d)\d\d?月? ?[-~–—至到、] ?\d\d? ?[月季]|[一二三四五六七八九十][-~–—至到、][一二三四五六七八九十]+[月季]`,
    String.raw`[前近][\d一二三四五六七八九十]+[月季]|累计|截[至止]|半年|财年|q[1-4] ?[-~] ?[1-4](?!\d)`,
    String.raw`(?<![a-z])(?:ytd|fy|fiscal|cumulative|h[12])(?![a-z])|\d{4}[-/–](?:1[3-9]|[2-9]\d)(?!\d)`,
    String.raw`(?<!年 ?\d?)\d月\d\d?[日号]|${NAMED_MONTH} \d\d?(?!\d)|(?<![\d-])\d\d?[- ](?:${SHORT_MONTH_NAMES.join('|')})(?![a-z])`,
  ].join('|'),
  'i',
);

/** The one period that a header or a name speaks of. `unclear` when it speaks of time in some other way. */
export function findPeriod(written: string): Mention | 'unclear' | undefined {
  const text = written.normalize('NFKC');
  if (!MAY_HOLD_A_PERIOD.test(text)) return undefined;
  if (NO_SINGLE_PERIOD.test(text)) return 'unclear';

  const found = new Map<string, number>();
  let rest = text;
  for (const form of FORMS) {
    for (const { groups } of rest.matchAll(form)) {
      for (const [field, word] of Object.entries(groups!)) {
        if ((found.get(field) ?? monthNumber(word)) !== monthNumber(word)) return 'unclear';
        found.set(field, monthNumber(word));
      }
    }
    rest = rest.replace(form, '');
  }
  if (found.size === 0) return undefined;

  const { year, quarter, month, day } = Object.fromEntries(found);
  const period: WrittenPeriod = {
    grain: day ? 'day' : month ? 'month' : quarter ? 'quarter' : 'year',
    year: year !== undefined && year < 100 ? 2000 + year : year,
    month: month ?? (quarter ?? 1) * 3 - 2,
    day: day ?? 1,
  };
  return day && day > lastDayOf(period) ? 'unclear' : { period, rest: tidy(rest) };
}

export function lastDayOf({ year = 0, month }: WrittenPeriod): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** Sorts by time, and is the same for the same period. */
export function orderOf({ year, month, day, isNextYear }: WrittenPeriod): number {
  return (year ?? Number(isNextYear ?? 0)) * 10_000 + month * 100 + day;
}

export function firstDayOf({ year, month, day }: WrittenPeriod): string {
  return new Date(Date.UTC(year!, month - 1, day)).toISOString().slice(0, 10);
}

/** Where a run such as April … December, January … March enters its second year, or -1. */
export function turnOfYear(periods: WrittenPeriod[]): number {
  return periods.findIndex(
    ({ month }, at) => at > 0 && periods[at - 1]!.month - month >= 6 && month < periods[0]!.month,
  );
}

function tidy(rest: string): string {
  return rest
    .replace(/\(\s*\)/g, '')
    .split(' / ')
    .map((level) => level.replace(/^[\s_.,/-]+|[\s_.,/-]+$/g, '').replace(/\s+/g, ' '))
    .filter(Boolean)
    .join(' / ');
}
