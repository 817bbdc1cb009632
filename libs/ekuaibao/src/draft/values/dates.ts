import { type DateRange, readDates } from '@app/language';
import { DateTime } from 'luxon';
import type { DraftContext } from '../draft.js';
import { fromParsed } from './parsed.js';
import { doubtful, type Reading, type Value } from './value.js';

const DATE = { en: 'a date', zh: '日期' };

export function dateFrom(words: string, { now, timeZone }: DraftContext): Promise<Reading> {
  return fromParsed(words, readDates(words, now, timeZone), DATE, ({ start, end }) => {
    if (start === end) return { value: { kind: 'date', day: start } };
    return doubtful(
      words,
      {
        en: `“${words}” is several days, and this field takes one.`,
        zh: `“${words}”是一段时间，这里只能填一天。`,
      },
      [start, end].map((day) => ({ kind: 'date', day })),
    );
  });
}

export function dateRangeFrom(words: string, { now, timeZone }: DraftContext): Promise<Reading> {
  return fromParsed(words, readDates(words, now, timeZone), DATE, ({ start, end }) => ({
    value: { kind: 'dateRange', start, end },
  }));
}

/** What a further sentence makes of a range. One day of a longer trip may move the trip, its start or its end. */
export async function amendedRange(
  earlier: DateRange,
  words: string,
  context: DraftContext,
): Promise<Reading> {
  const [year, month] = earlier.start.split('-');
  const lacksMonth = /^[\d一二三四五六七八九十]+[号日到至-][^月]*$/.test(words);
  const isReturn = /^[^，]*[回返]来?$|^(?:back|return)/i.test(words);
  const known = isReturn ? `${earlier.start}，` : lacksMonth ? `${year}年${month}月` : '';
  const completed = await dateRangeFrom(known + words, context);
  const { value } = completed;
  if (!value || hasPassed(value, context)) return known ? dateRangeFrom(words, context) : completed;
  if (isReturn || value.kind !== 'dateRange' || value.start !== value.end || earlier.start === earlier.end)
    return completed;

  const day = value.start;
  const dayOf = (iso: string): DateTime => DateTime.fromISO(iso, { zone: 'utc' });
  const movedEnd = dayOf(day)
    .plus(dayOf(earlier.end).diff(dayOf(earlier.start)))
    .toFormat('yyyy-MM-dd');
  const ranges = [
    { start: day, end: movedEnd },
    { start: day, end: earlier.end },
    { start: earlier.start, end: day },
    { start: day, end: day },
  ].filter(({ start, end }) => start <= end);
  return fromParsed(words, { rivals: ranges }, DATE, (range) => ({ value: { kind: 'dateRange', ...range } }));
}

function hasPassed(value: Value, { now, timeZone }: DraftContext): boolean {
  return (
    value.kind === 'dateRange' &&
    value.start < DateTime.fromMillis(now, { zone: timeZone }).toFormat('yyyy-MM-dd')
  );
}
