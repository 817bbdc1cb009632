import { AppError, type Phrase } from '@app/core';
import { DateTime, IANAZone } from 'luxon';

const MOST_DAYS = 366;

export interface Day {
  day: string;
  /** In epoch milliseconds. `end` is the start of the next day. */
  start: number;
  end: number;
}

/** The days of a period, the latest first. One on which the clocks change is not 24 hours long. */
export function daysOf(from: string, to: string, zone: string): Day[] {
  if (!IANAZone.isValidZone(zone))
    throw refusal({
      en: 'time_zone must be a time zone, such as Asia/Shanghai.',
      zh: 'time_zone 必须是时区名称，例如 Asia/Shanghai。',
    });
  const last = DateTime.fromISO(to, { zone: 'utc' });
  const length = last.diff(DateTime.fromISO(from, { zone: 'utc' }), 'days').days + 1;
  if (length < 1) throw refusal({ en: 'The period ends before it starts.', zh: '结束日期早于开始日期。' });
  if (length > MOST_DAYS)
    throw refusal({ en: `A period has at most ${MOST_DAYS} days.`, zh: `一次最多查看 ${MOST_DAYS} 天。` });

  const startOf = (date: DateTime): number => date.setZone(zone, { keepLocalTime: true }).toMillis();
  return Array.from({ length }, (_, back) => {
    const date = last.minus({ days: back });
    return { day: date.toISODate()!, start: startOf(date), end: startOf(date.plus({ days: 1 })) };
  });
}

const refusal = (text: Phrase): AppError => new AppError('bad_input', 'INVALID_INPUT', text);
