import { expect, test } from '@jest/globals';
import { daysOf } from './days.js';

test('a day runs from midnight to midnight in its zone', () => {
  expect(daysOf('2026-02-28', '2026-03-01', 'Asia/Shanghai')).toEqual([
    { day: '2026-03-01', start: Date.parse('2026-02-28T16:00Z'), end: Date.parse('2026-03-01T16:00Z') },
    { day: '2026-02-28', start: Date.parse('2026-02-27T16:00Z'), end: Date.parse('2026-02-28T16:00Z') },
  ]);
});

// Santiago and Havana change their clocks at midnight.
test.each(['Europe/London', 'America/Santiago', 'America/Havana'])(
  'in %s, each moment of a year is in the day that its clocks show',
  (timeZone) => {
    const clock = new Intl.DateTimeFormat('sv', { timeZone });
    const days = daysOf('2026-01-01', '2026-12-31', timeZone);
    expect(days).toHaveLength(365);
    for (const { day, start, end } of days) {
      expect([start, end - 1].map((time) => clock.format(time))).toEqual([day, day]);
      expect([start - 1, end].map((time) => clock.format(time))).not.toContain(day);
    }
  },
);
