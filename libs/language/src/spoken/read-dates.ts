import { DateTime } from 'luxon';
import { type Count, countsIn } from './counts.js';
import { BARE_WEEKDAY, type Context, type Day, weekdayOf } from './day-forms.js';
import { daysIn, type NamedDay } from './days.js';
import { plain } from './numerals.js';
import { blank, type Found, oneOrRivals, type Reading, type Span, spanOf, widen } from './reading.js';
import { isWithdrawn } from './withdrawal.js';

/** ISO days. For a single day the two are equal. */
export interface DateRange {
  start: string;
  end: string;
}

export interface FoundDates extends Found {
  /** The words for the day of leaving alone. */
  firstDay: string;
}

const TIME = String.raw`[上中下]午|[早晚]上|凌晨|傍晚|一早|[\d一二两三四五六七八九十]+点(?:半|\d+分?)?|\d\d?:\d\d|\b(?:at )?\d\d? ?[ap]m\b|\b(?:morning|afternoon|evening)\b`;
const SAME_DAY = /^[\s,，(]*$/;
const UNTIL = new RegExp(
  String.raw`^(?:${TIME}|[\s)起]|开始|出发|一直|[待住])*(?:[-–—~到至]+|to|until|till|through|thru)\s*$`,
  'i',
);
const EITHER = /^[\s,，)]*(?:或者?|还是|or)\s*$/i;
const BACK_AFTER = new RegExp(
  String.raw`^\)?(?:${TIME}|[再就才坐飞])*(?:返[回程]?|回(?![访复款])来?|结束)`,
  'i',
);
const BACK_BEFORE = /(?:\b(?:back|return(?:ing)?|until|till|ending)(?: on)?|[待住直]到|返程)\s*$/i;
const ROUGH_BEFORE =
  /(?:大概|大约|可能|估计|最[晚迟早]|每个?|农历|\b(?:around|about|maybe|before|after|by|every|the week of))[在是 ]*$/i;
const ROUGH_AFTER = /^(?:左右|前后|[之以][前后]|前(?![往去])|后(?![勤续])|那周| or so\b| at the latest\b)/i;
/** What is left of a range whose end we cannot read: 下周三到五. */
const OPEN_END =
  /^(?: ?[-–—~到至、和或] ?| (?:to|and|or) )(?:\d\d?(?:st|nd|rd|th)?|[一二三四五六七八九十]{1,3})(?![\d\p{Script=Han}]| [a-z]+s\b)|^[到至、]?[一二三四五六](?=[去在到出，,]|$|两天)/iu;
const FILLER = new RegExp(
  String.raw`${TIME}|[\s,，。.()、:从自在于是起共的去待住玩为期]|出[发差]|开始|当天|往返|日期|时间|改[成为到]|不是|\b(?:from|on|for|the|starting|leaving|not|but|and)\b`,
  'gi',
);
const STAY_IN_WORDS =
  /\bfor a (week)\b|((?:第二天|次日|隔天)[再就]?[回返])|第.天[再就]?[回返]|(?:\d+|.)个工作日|[去待住差][\d一二两三四五六]个多?月|\b\w+ (?:working|business) days\b|\bfor \w+ months?\b|\bthe next day\b|(?:[回返归]\S{0,4}|结束时间)(?:待定|未定|不[确一]?定|没定)|\bopen-ended\b|半个?月|\b(?:a few|several|a couple of) days\b/gi;

/** One day, or two that make a range. Each is all the ways in which it is named: 3月5日（周三） has two. */
interface Stretch extends Span {
  first: NamedDay[];
  last?: NamedDay[];
  /** Stands for the last day of an earlier one, as 周五 does in 周五回. */
  back: boolean;
  rough: boolean;
}

interface Stay extends Span {
  /** From the first day to the last. Undefined when it is vague. */
  nights: number | undefined;
  inNights: boolean;
}

function stretchesIn(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  for (const day of daysIn(text)) {
    const open = stretches.at(-1);
    const between = text.slice(open?.end, day.start);
    const isWeekday = (named: NamedDay): boolean => named.form === BARE_WEEKDAY;
    const names = open?.last ?? open?.first ?? [];
    const isBack = BACK_AFTER.test(text.slice(day.end));
    if (open && SAME_DAY.test(between) && !isBack && isWeekday(day) !== isWeekday(names.at(-1)!))
      names.push(day);
    else if (open && !open.last && UNTIL.test(between)) open.last = [day];
    else stretches.push({ start: day.start, end: day.end, first: [day], back: false, rough: false });
    stretches.at(-1)!.end = day.end + (text[day.end] === ')' && between.includes('(') ? 1 : 0);
  }
  return stretches.map((stretch) => {
    const hedged = widen(text, widen(text, stretch, ROUGH_BEFORE, ROUGH_AFTER), /$/, OPEN_END);
    const whole = widen(text, hedged, BACK_BEFORE, BACK_AFTER);
    const length = ({ start, end }: Span): number => end - start;
    const back = !stretch.last && length(whole) > length(hedged);
    // In "Thursday to Friday next week", the week may be that of both days or of the last.
    const sharesWeek =
      stretch.first[0]!.form === BARE_WEEKDAY &&
      /\bto\b.* week$/i.test(text.slice(stretch.start, stretch.end));
    return { ...stretch, ...whole, back, rough: sharesWeek || length(hedged) > length(stretch) };
  });
}

function staysIn(text: string, stretches: Span[]): Stay[] {
  const rest = blank(text, stretches, '，');
  const isPrice = (count: Count): boolean =>
    count.value?.equals(1) === true &&
    (/[\d元块百千万二两三四五六七八九]$/.test(rest.slice(0, count.start)) ||
      /^[\d一二两三四五六七八九]/.test(rest.slice(count.end)));
  const counted = countsIn(rest)
    .filter((count) => /天|晚|夜|周|星期|day|night|week/i.test(count.unit) && !isPrice(count))
    .map((count) => {
      const span = widen(
        rest,
        count,
        /(?:大概|大约|about |around )[去待住]?$/i,
        /^(?:左右|以[上内]| or so)/i,
      );
      const isExact = count.value?.isInteger() && span.end - span.start === count.end - count.start;
      const inNights = count.measure === 'night';
      const days = count.value?.times(count.measure === 'period' ? 7 : 1).toNumber() ?? 0;
      return { ...span, nights: isExact && days < 1000 ? days - (inNights ? 0 : 1) : undefined, inNights };
    });
  const worded = [...rest.matchAll(STAY_IN_WORDS)].map((match) => ({
    ...spanOf(match),
    nights: match[1] ? 6 : match[2] ? 1 : undefined,
    inNights: false,
  }));
  return [...counted, ...worded].filter((stay) => !isWithdrawn(text, stay));
}

/** The dates in a sentence. A day of return and a length of stay go with the day of leaving. */
export function findDates(sentence: string): FoundDates[] {
  const text = plain(sentence);
  const stretches = stretchesIn(text);
  const standing = stretches.filter((stretch) => !isWithdrawn(text, stretch));
  const stays = staysIn(text, stretches);
  const wordsOf = (spans: Span[]): string =>
    spans.map(({ start, end }) => sentence.slice(start, end).trim()).join('，');
  const leaving = standing.filter(({ back }) => !back);
  const leftOn = (span: Span): Span | undefined =>
    leaving.findLast(({ start }) => start < span.start) ?? leaving[0];
  const followers = [...standing.filter(({ back }) => back), ...stays];

  // The 5 of 下个月5到7号 or "5-7 March" is no day by itself.
  const isSelfContained = ({ start, end }: Span): boolean =>
    daysIn(text.slice(start, end))[0]?.end === end - start;

  const found = stretches
    .filter((stretch) => !followers.includes(stretch) || leaving.length === 0)
    .map((stretch) => ({
      start: stretch.start,
      end: stretch.end,
      words: wordsOf([stretch, ...followers.filter((follower) => leftOn(follower) === stretch)]),
      firstDay: wordsOf([
        stretch.last && !stretch.rough && isSelfContained(stretch.first[0]!) ? stretch.first[0]! : stretch,
      ]),
      withdrawn: !standing.includes(stretch),
    }));
  const [stay] = stays;
  return standing.length === 0 && stay
    ? [
        ...found,
        {
          start: stay.start,
          end: stay.end,
          words: wordsOf(stays),
          firstDay: wordsOf(stays),
          withdrawn: false,
        },
      ]
    : found;
}

/** Reads 后天, 下个月5号到7号, 明天去三天 or "next Wednesday", as said at `now` in that zone. Weeks start on Monday. */
export function readDates(words: string, now: number, timeZone: string): Reading<DateRange> {
  // These words are known to be a date, so 12.28 is no amount.
  const text = plain(words).replace(/(?<![\d.])(\d\d?)\.(\d\d?)(?=，|$| ?[-–—~到至回])/g, '$1月$2');
  const all = stretchesIn(text);
  const stays = staysIn(text, all);
  const stretches = all.filter((stretch) => !isWithdrawn(text, stretch));
  const isVague = ({ first, last = [], rough }: Stretch): boolean =>
    rough || [...first, ...last].some(({ form }) => !form.days);
  if (stretches.some(isVague) || stays.some(({ nights }) => nights === undefined))
    return { problem: 'vague' };

  const leaving = stretches.filter(({ back }) => !back);
  const [back, ...otherBacks] = stretches.filter((stretch) => stretch.back);
  if (leaving.length === 0 && (stays.length > 0 || back)) return { problem: 'vague' };
  const unread = blank(text, [...all, ...stays]).replace(FILLER, '');
  if (leaving.length === 0 || otherBacks.length > 0 || (unread && !EITHER.test(unread)))
    return { problem: 'not_understood' };

  const today = todayIn(now, timeZone);
  // In 三天两晚 and "3 days, 1 night in a hotel", the days tell how long it is.
  const lengths = stays.some(({ inNights }) => !inNights) ? stays.filter(({ inNights }) => !inNights) : stays;
  const ranges = leaving.flatMap(({ first, last = back?.first }) =>
    daysOf(first, { today }).flatMap((start) => {
      const named = last ? daysOf(last, { today, from: start }) : [];
      if (last && named.length === 0) return [];
      const ends =
        last || lengths.length > 0
          ? [...named, ...lengths.map(({ nights }) => start.plus({ days: nights }))]
          : [start];
      return ends
        .filter((end) => end >= start)
        .map((end) => ({ start: start.toISODate(), end: end.toISODate() }));
    }),
  );
  return oneOrRivals(ranges);
}

/** Days are counted in UTC, where each has 24 hours and starts at midnight. */
function todayIn(now: number, zone: string): Day {
  return DateTime.fromMillis(now, { zone }).setZone('utc', { keepLocalTime: true }).startOf('day') as Day;
}

/** A weekday beside a date picks among the days that the date can mean, and leaves none if it disagrees. */
function daysOf(names: NamedDay[], context: Context): Day[] {
  const main = names.find(({ form }) => form !== BARE_WEEKDAY) ?? names[0]!;
  return main.form.days!(main.parts, context).filter((day) =>
    names.every(({ form, parts }) =>
      form === BARE_WEEKDAY
        ? weekdayOf(parts[0] ?? parts[1]) === day.weekday
        : form.days!(parts, context).some((other) => other.equals(day)),
    ),
  );
}
