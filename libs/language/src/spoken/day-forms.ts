import { createRequire } from 'node:module';
import type * as Chrono from 'chrono-node/en';
import type { DateTime, WeekdayNumbers } from 'luxon';
import { MONTH_NAME_PATTERN } from '../months.js';
import { ENGLISH_NUMBER } from '../numbers-in-words.js';
import { valueOf } from './numerals.js';

export type Day = DateTime<true>;

export interface Context {
  today: Day;
  /** The first day of the range that this one ends: 7号 in 下个月5号到7号. */
  from?: Day;
}

/** One way to name a day. `days` gives every day that it can mean, which is none for 2月30日. */
export interface DayForm {
  pattern: string;
  days?: (parts: string[], context: Context) => Day[];
}

const N = String.raw`(?:\d{1,2}|[一二两三四五六七八九十]{1,3})`;
const NTH = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const MONTH = String.raw`\b(?:${MONTH_NAME_PATTERN})\b\.?`;
const YEAR = String.raw`(?:(\d{4}|\d\d|[零一二三四五六七八九]{4}|[今明去后])年 ?)?`;
const ENGLISH_YEAR = String.raw`(?:,? (20[2-9]\d)(?! ?(?:yuan|rmb|usd|dollars|元)))?`;
const WHICH = '(下下|上上|[下上这本])';
const WEEK = '(?:周|星期|礼拜)';
const TO = ' ?[-–—~到至] ?';
const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const WEEKDAY = String.raw`\b((?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs)?|fri)\b`;
const NO_DAY = '(?![线楼馆厅门店院房仓]|电池|会议室|项目|[元币均])';
const NOT_A_QUANTITY = String.raw`(?![\d,.]\d|\d| ?(?:[元块万千k%]|yuan|rmb|days?|nights?|people))`;

const DOTTED = String.raw`(?:1[0-2]|0?[1-9])\.(?:3[01]|[12]\d|0?[1-9])(?!\.?\d| ?(?:[元块万千折%]|[美欧]元|[kw]\b|yuan|rmb))`;
const NO_PRICE = String.raw`(?<![\w.¥$€£]|(?:预算|金额|[价费]用?|每.|budget|price|costs?)[是为: ]*(?:${DOTTED}${TO})?)`;

const STEPS: Record<string, number> = {
  ...{ 上上: -2, 上: -1, 这: 0, 本: 0, 下: 1, 下下: 2, last: -1, this: 0, the: 0, next: 1 },
  ...{ 大前: -3, 前: -2, 昨: -1, 去: -1, 今: 0, 明: 1, 后: 2, 大后: 3, 大大后: 4 },
  ...{ yesterday: -1, today: 0, tonight: 0, tomorrow: 1, tmr: 1, tmrw: 1 },
};
const step = (word = ''): number => STEPS[word.toLowerCase()] ?? 0;
const number = (numeral = ''): number => valueOf(numeral.replace(/(?<=\d)[a-z]+$/i, ''))?.toNumber() ?? NaN;

export const BARE_WEEKDAY: DayForm = {
  pattern: String.raw`(?<![每\d一两])${WEEK}([一二三四五六日天]|[1-7](?!\d))|${WEEKDAY}`,
  days: ([zh, en], { today, from }) => {
    const start = from ?? today;
    const day = start.plus({ days: (weekdayOf(zh ?? en) - start.weekday + 7) % 7 });
    return day.equals(start) ? [day, day.plus({ weeks: 1 })] : [day];
  },
};

/** Of those that match at one place, the longest counts. One with no `days` is vague. */
export const DAY_FORMS: DayForm[] = [
  {
    pattern: String.raw`(?<![\d一二两三四五六七八九十说证声])(大大后|大[前后]|[前昨今明后])天|(?<![说证声])([今明昨])[日早晚]|\b(yesterday|today|tonight|tomorrow|tmrw?)\b`,
    days: ([one, other, en], { today }) => [today.plus({ days: step(one ?? other ?? en) })],
  },
  { pattern: String.raw`\b(?:the )?day after tomorrow\b`, days: (_, { today }) => [today.plus({ days: 2 })] },
  {
    pattern: String.raw`\b(?:the )?day before yesterday\b`,
    days: (_, { today }) => [today.minus({ days: 2 })],
  },
  {
    pattern: String.raw`(${N}) ?个?(天|${WEEK})[以之]?后|\bin (\d+|an?|${ENGLISH_NUMBER}) (day|week)s?\b`,
    days: ([zh, zhUnit, en = '', enUnit], { today }) => {
      const count = /^an?$/i.test(en) ? 1 : number(zh ?? en);
      const size = /天|day/i.test(zhUnit ?? enUnit!) ? 1 : 7;
      return Number.isInteger(count) ? [today.plus({ days: count * size })] : [];
    },
  },
  {
    pattern: '(今(?=明)|明(?=后))[明后](?=，?两天)',
    days: ([first], { today }) => [today.plus({ days: step(first) })],
  },
  BARE_WEEKDAY,
  {
    // In 下周三天 and 下周两人 the numeral is a count.
    pattern: String.raw`${WHICH}个?${WEEK}([一二三四五六日天]|[1-7](?!\d))(?!天|个?人(?![民事力])|起去|[十百千万])`,
    days: ([which, weekday], { today }) => [inWeek(today, step(which), weekday)],
  },
  {
    pattern: String.raw`${WEEKDAY},? (?:of )?(next|this|last) week\b|\b(next|this|last) week,? (?:on )?${WEEKDAY}`,
    days: ([weekday, which, whichFirst, weekdayLast], { today }) => [
      inWeek(today, step(which ?? whichFirst), weekday ?? weekdayLast),
    ],
  },
  {
    // Said on a Monday, "next Wednesday" is in two days to some and in nine to others.
    pattern: String.raw`\b(next|this|last) ${WEEKDAY}`,
    days: ([which, weekday], { today, from }) => {
      const [day, thisWeek] = [inWeek(today, step(which), weekday), inWeek(today, 0, weekday)];
      if (step(which) === 0) return [day < today ? day.plus({ weeks: 1 }) : day];
      const isNearer = step(which) > 0 ? thisWeek > (from ?? today) : thisWeek < today;
      return isNearer ? [thisWeek, day] : [day];
    },
  },
  {
    pattern: String.raw`(?<![\w.-])(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)`,
    days: ([year, , month, day], { today }) => dayOf(today, number(year), number(month), number(day)),
  },
  {
    // 12.28 is a day only in a range or before a verb of travel, and never after a word for money.
    pattern: String.raw`${NO_PRICE}(?=${DOTTED}(?:${TO}${DOTTED}| ?(?:[去飞回]|出发))|(?<=${DOTTED}${TO})${DOTTED})(\d+)\.(\d+)`,
    days: ([month, day], context) => inYear(context, undefined, number(month), number(day)),
  },
  {
    pattern: String.raw`${YEAR}(?<!\d)(${N}) ?(?:月份? ?|\.(?=\d\d?[日号]))(${N})(?: ?[日号]|(?![\d十百千万天个人台元块]))`,
    days: ([year, month, day], context) => inYear(context, year, number(month), number(day)),
  },
  {
    pattern: String.raw`${WHICH}个?月的?(${N})(?: ?[日号]|(?=${TO}${N}[日号]))|\b(?:the )?(${NTH}) (?:of )?(next|this|last) month\b`,
    days: ([which, day, enDay, enWhich], { today }) => {
      const { year, month } = today.plus({ months: step(which ?? enWhich) });
      return dayOf(today, year, month, number(day ?? enDay));
    },
  },
  {
    pattern: String.raw`(?<![\w.第])(${N})(?: ?[日号]${NO_DAY}|(?=${TO}${N}[日号]))|\bthe (\d\d?(?:st|nd|rd|th))\b(?! (?!to|and|for|at|until|through|with)[a-z])`,
    days: ([zh, en], context) => inMonth(context, number(zh ?? en)),
  },
  {
    pattern: String.raw`(?:${WHICH}个?)?月[底末]|\b(?:the )?end of (?:(the|this|next) )?month\b`,
    days: ([zh, en], { today, from }) => [
      lastDay((zh ?? en) ? today.plus({ months: step(zh ?? en) }) : (from ?? today)),
    ],
  },
  {
    pattern: String.raw`${YEAR}(?<!\d)(${N})月份?[底末]`,
    days: ([year, month], context) => monthEnds(context, year, number(month)),
  },
  {
    pattern: String.raw`\b(?:the )?end of (${MONTH})${ENGLISH_YEAR}`,
    days: ([month, year], context) => monthEnds(context, year, monthAndDay(`${month} 1`)[0]),
  },
  {
    pattern: String.raw`(${MONTH} (?:the )?${NTH}\b|\b(?:the )?${NTH} (?:of )?${MONTH})${NOT_A_QUANTITY}${ENGLISH_YEAR}`,
    days: ([words, year], context) => inYear(context, year, ...monthAndDay(words!.replace(/the /i, ''))),
  },
  {
    // The first day of "5-7 March" takes the month and the year of the last.
    pattern: String.raw`\b(?:the )?(${NTH})(?=(?:${TO}| to )(?:the )?${NTH} (?:of )?(${MONTH})${ENGLISH_YEAR})`,
    days: ([day, month, year], context) => inYear(context, year, ...monthAndDay(`${day} ${month}`)),
  },
  {
    pattern: String.raw`(?<=(?:${MONTH} |月)${NTH}[日号]?(?:${TO}| to | through ))(${NTH})\b(?![月/]|\.\d)${NOT_A_QUANTITY}${ENGLISH_YEAR}[日号]?`,
    days: ([day, year], context) =>
      inMonth(context, number(day)).filter((last) => !year || last.year === number(year)),
  },
  {
    pattern: String.raw`(?<![\w/.])(\d\d?)/(\d\d?)(?:/(\d{4}|\d\d))?(?![\d/])`,
    days: ([first, second, year], context) => [
      ...inYear(context, year, number(first), number(second)),
      ...inYear(context, year, number(second), number(first)),
    ],
  },
  {
    pattern:
      String.raw`${YEAR}(?:${WHICH}个?|(?<!\d)${N})月份?(?:初|中旬?|[上下]旬)?|月[初中]|[上中下]旬|${WHICH}个?${WEEK}末?|周末|[今明]?年[底末初]|明年|[过这]几天|过两天|近期|改天|` +
      String.raw`(?:元旦|春节|清明|五一|端午|中秋|国庆)节?(?:[前后]|期间)|节后|年后|` +
      String.raw`\b(?:(?:early |late |mid-?)?(?:next|this) (?:week(?:end)?|month|year)|(?:in |early |late |mid[- ])${MONTH}|in a few (?:days|weeks)|end of (?:the |next )?(?:week|year)|soon|sometime)\b`,
  },
];

export function weekdayOf(word = ''): WeekdayNumbers {
  const weekday = /[日天]/.test(word)
    ? 7
    : WEEKDAYS.indexOf(word.slice(0, 3).toLowerCase()) + 1 || number(word);
  return weekday as WeekdayNumbers;
}

function inWeek(today: Day, weeks: number, weekday: string | undefined): Day {
  return today.plus({ weeks }).set({ weekday: weekdayOf(weekday) });
}

function lastDay(day: Day): Day {
  return day.endOf('month').startOf('day');
}

function dayOf(today: Day, year: number, month: number, day: number): Day[] {
  if (![year, month, day].every(Number.isInteger)) return [];
  const date = today.set({ year, month, day });
  return date.month === month && date.day === day ? [date] : [];
}

/** With no year it is the next such day. If the last one was within three months, it may be that one too. */
function inYear({ today, from }: Context, year: string | undefined, month: number, day: number): Day[] {
  if (year) return dayOf(today, yearOf(year, today), month, day);
  const start = from ?? today;
  const days = [-1, 0, 1].flatMap((years) => dayOf(today, start.year + years, month, day));
  const recent = days.filter((one) => one < start && one > start.minus({ months: 3 }));
  if (from && recent.length > 0) return [];
  return [...recent, ...days.filter((one) => one >= start && one < start.plus({ years: 1 }))];
}

function monthEnds(context: Context, year: string | undefined, month: number): Day[] {
  return inYear({ ...context, today: context.today.startOf('month') }, year, month, 1).map(lastDay);
}

/** With no month it is the next such day. If the last one was within a week, it may be that one too. */
function inMonth({ today, from }: Context, day: number): Day[] {
  const start = from ?? today;
  const at = (months: number): Day[] => {
    const { year, month } = start.plus({ months });
    return dayOf(today, year, month, day);
  };
  if (day >= start.day) return at(0);
  if (from) return at(1).filter((last) => last < from.plus({ days: 21 }));
  return [...(start.day - day <= 7 ? at(0) : []), ...at(1)];
}

function yearOf(word: string, today: Day): number {
  if (word in STEPS) return today.year + step(word);
  const year = Number([...word].map((digit) => number(digit)).join(''));
  return year < 100 ? 2000 + year : year;
}

/** chrono is loaded on first use, since every command and child process imports this lib. */
function monthAndDay(words: string): [number, number] {
  const chrono = createRequire(import.meta.url)('chrono-node/en') as typeof Chrono;
  // A leap year has every day, and chrono would otherwise read the 32 of "March 32" as a year.
  const [parsed] = chrono.strict.parse(`${words}, 2000`);
  const isWhole = parsed?.index === 0 && parsed.start.isCertain('day');
  return isWhole ? [parsed.start.get('month')!, parsed.start.get('day')!] : [NaN, NaN];
}
