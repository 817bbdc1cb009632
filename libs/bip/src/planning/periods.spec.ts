import { expect, test } from '@jest/globals';
import { DateTime } from 'luxon';
import { readPeriod } from './periods.js';

// A Saturday.
const today = DateTime.fromISO('2026-12-26', { zone: 'Asia/Kolkata' });

test.each([
  ['today', '2026-12-26', '2026-12-26'],
  ['this week', '2026-12-21', '2026-12-27'],
  ['next week', '2026-12-28', '2027-01-03'],
  ['next month', '2027-01-01', '2027-01-31'],
  ['下个月', '2027-01-01', '2027-01-31'],
  ['last year', '2025-01-01', '2025-12-31'],
  ['next 7 days', '2026-12-26', '2027-01-02'],
  ['in March', '2027-03-01', '2027-03-31'],
  ['October', '2026-10-01', '2026-10-31'],
  ['December', '2026-12-01', '2026-12-31'],
  ['last December', '2025-12-01', '2025-12-31'],
  ['latest December', '2026-12-01', '2026-12-31'],
  ['next October', '2027-10-01', '2027-10-31'],
  ['Feb 2028', '2028-02-01', '2028-02-29'],
  ['2027年3月', '2027-03-01', '2027-03-31'],
  ['5 March 2027', '2027-03-05', '2027-03-05'],
  ['March to May 2025', '2025-03-01', '2025-05-31'],
  ['November to February', '2026-11-01', '2027-02-28'],
  ['November to February 2025', '2024-11-01', '2025-02-28'],
  ['between 2027-01-05 and 2027-01-09', '2027-01-05', '2027-01-09'],
  ['before March', undefined, '2027-02-28'],
  ['after next month', '2027-02-01', undefined],
  ['since March', '2026-03-01', undefined],
  ['3月之前', undefined, '2027-02-28'],
])('reads %s', (words, from, to) => {
  expect(readPeriod(words, today)).toEqual({ from, to });
});

test.each([
  'soon',
  '2027-02-30',
  '13月',
  'March and May',
  '2027-03-05 to 2027-03-01',
  '04/13/2027',
  'constructor',
])('does not read %s', (words) => expect(readPeriod(words, today)).toBeUndefined());
