import { MONTH_NAME_PATTERN, monthNumber, readDates } from '@app/language';
import { DateTime } from 'luxon';

/** ISO days, both included. One end may be open. */
export interface Period {
  from?: string;
  to?: string;
}

interface Days {
  first: DateTime;
  last: DateTime;
}

type Unit = 'day' | 'week' | 'month' | 'year';

const SYNONYMS = new Map(
  Object.entries({
    tmrw: 'tomorrow',
    tmr: 'tomorrow',
    周末: 'this weekend',
    本周末: 'this weekend',
    这周末: 'this weekend',
    下周末: 'next weekend',
    今天: 'today',
    明天: 'tomorrow',
    昨天: 'yesterday',
    今年: 'this year',
    明年: 'next year',
    去年: 'last year',
  }),
);
const STEPS: Record<string, number> = {
  ...{ today: 0, tomorrow: 1, yesterday: -1 },
  ...{ this: 0, current: 0, next: 1, coming: 1, last: -1, previous: -1, 本: 0, 这: 0, 下: 1, 上: -1 },
};
const MONTH = `(${MONTH_NAME_PATTERN})`;
const YEAR = String.raw`((?:19|20)\d\d)`;

/** Reads "next month", "in March", "before 5 March 2027" or 下个月. Weeks start on Monday. */
export function readPeriod(words: string, today: DateTime): Period | undefined {
  const text = words
    .normalize('NFKC')
    .toLowerCase()
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/\btill\b/, 'until');
  const iso = (day: DateTime): string => day.toISODate()!;
  const whole = daysOf(text.replace(/^(?:in|on|during) /, ''), today);
  if (whole) return { from: iso(whole.first), to: iso(whole.last) };

  const [, opening, closing] =
    /^(?:between |from |从)?(.+?)(?: to | and | until |到|至)(.+?)(?:之间)?$/.exec(text) ?? [];
  if (opening && closing && (text.startsWith('between') || !text.includes(' and '))) {
    // In "March to May 2025" the year is that of both ends.
    const last = daysOf(closing, today)?.last;
    if (!last) return undefined;
    const first = [`${opening} ${last.year}`, `${opening} ${last.year - 1}`, opening]
      .map((words) => daysOf(words, today)?.first)
      .find((day) => day && day <= last);
    return first && { from: iso(first), to: iso(last) };
  }

  // "From 2025" means in that year, and "from 10 January" from then on.
  const start = text.startsWith('from ') && daysOf(text.slice('from '.length), today);
  if (start && start.first.hasSame(start.last, 'day')) return { from: iso(start.first) };

  const { side, day = '' } =
    (
      /^(?<side>before|after|since|until) (?<day>.+)$/.exec(text) ??
      /^(?<day>.+?)[之以](?<side>[前后来])$/.exec(text)
    )?.groups ?? {};
  const isSince = side === 'since' || side === '来';
  const edge = daysOf(day, today, isSince ? 'latest' : undefined);
  if (!edge) return undefined;
  if (isSince) return { from: iso(edge.first) };
  if (side === 'until') return { to: iso(edge.last) };
  return side === 'before' || side === '前'
    ? { to: iso(edge.first.minus({ days: 1 })) }
    : { from: iso(edge.last.plus({ days: 1 })) };
}

function daysOf(words: string, today: DateTime, leaning = 'nearest'): Days | undefined {
  const text = SYNONYMS.get(words) ?? words;
  const match = (pattern: string): string[] | undefined =>
    new RegExp(`^(?:${pattern})$`).exec(text)?.slice(1);
  const whole = (day: DateTime, unit: Unit): Days | undefined =>
    day.isValid ? { first: day.startOf(unit), last: day.endOf(unit) } : undefined;
  const dated = (year: number, month = 1, day = 1): DateTime =>
    DateTime.fromObject({ year, month, day }, { zone: today.zone });
  let parts: string[] | undefined;

  if (match('today|tomorrow|yesterday')) return whole(today.plus({ days: STEPS[text] }), 'day');
  if ((parts = match('(this|next|last) weekend'))) {
    const sunday = today.plus({ weeks: STEPS[parts[0]!] }).endOf('week');
    return { first: sunday.minus({ days: 1 }), last: sunday };
  }
  // The day comes first, as it does at the college.
  if ((parts = match(String.raw`(\d\d?)[-./](\d\d?)[-./]${YEAR}`)))
    return whole(dated(Number(parts[2]), Number(parts[1]), Number(parts[0])), 'day');
  if (
    (parts =
      match('(this|current|next|coming|last|previous) (week|month|year)') ??
      match('([本这下上])个?(周|星期|月)'))
  ) {
    const unit = ({ 周: 'week', 星期: 'week', 月: 'month' }[parts[1]!] ?? parts[1]) as Unit;
    return whole(today.plus({ [unit]: STEPS[parts[0]!] }), unit);
  }
  if (
    (parts = match(String.raw`(next|last|past|未来|过去|最近) ?(\d{1,3}) ?(day|week|month|天|周|个月)[s内]?`))
  ) {
    const unit = { 天: 'day', 周: 'week', 个月: 'month' }[parts[2]!] ?? parts[2]!;
    const length = { [unit]: Number(parts[1]) };
    return ['next', '未来'].includes(parts[0]!)
      ? { first: today, last: today.plus(length) }
      : { first: today.minus(length), last: today };
  }
  if ((parts = match(`${YEAR} ?年?`))) return whole(dated(Number(parts[0])), 'year');
  if (
    (parts =
      match(String.raw`${YEAR}-(\d\d)`) ?? match(`${YEAR} ?年 ?(\\d\\d?|[一二三四五六七八九十]{1,2}) ?月份?`))
  )
    return whole(dated(Number(parts[0]), monthNumber(parts[1]!)), 'month');
  if ((parts = match(`${MONTH},? ${YEAR}`)))
    return whole(dated(Number(parts[1]), monthNumber(parts[0]!)), 'month');
  if (
    (parts =
      match(`(?:(last|latest|next) )?${MONTH}`) ??
      match(String.raw`()(\d\d?|[一二三四五六七八九十]{1,2}) ?月份?`))
  ) {
    const ahead = (monthNumber(parts[1]!) - today.month + 12) % 12;
    const bySide: Record<string, number> = { last: ahead - 12, latest: (ahead - 12) % 12, next: ahead || 12 };
    const months = bySide[parts[0] || leaning] ?? (ahead > 6 ? ahead - 12 : ahead);
    return monthNumber(parts[1]!) > 12 ? undefined : whole(today.plus({ months }), 'month');
  }
  if (match(String.raw`\d{4}-\d\d-\d\d`)) return whole(DateTime.fromISO(text, { zone: today.zone }), 'day');

  const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
  if (
    !match(`(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY})(?:,? ${YEAR})?|(?:${YEAR}年)?\\d\\d?月\\d\\d?[日号]`)
  )
    return undefined;
  const reading = readDates(text, today.toMillis(), today.zoneName!);
  return 'value' in reading
    ? whole(DateTime.fromISO(reading.value.start, { zone: today.zone }), 'day')
    : undefined;
}
