import { readDates } from '@app/language';
import type { DraftContext } from '../draft.js';
import { fromParsed } from './parsed.js';
import { doubtful, type Reading } from './value.js';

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
