import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { findDates, readDates } from './read-dates.js';

const ZONE = 'Asia/Shanghai';
// A Tuesday in Shanghai, and still Monday in UTC.
const NOW = Date.parse('2026-12-22T01:00+08:00');

function read(words, now = NOW, zone = ZONE) {
  const reading = readDates(words, now, zone);
  if ('problem' in reading) return reading.problem;
  const ranges = 'value' in reading ? [reading.value] : reading.rivals;
  return ranges.map(({ start, end }) => (start === end ? start : `${start}..${end}`)).join(' or ');
}

describe('readDates', () => {
  it.each(
    Object.entries({
      今天: '2026-12-22',
      后天: '2026-12-24',
      大后天: '2026-12-25',
      明天下午3点: '2026-12-23',
      三天后: '2026-12-25',
      周五: '2026-12-25',
      下周三: '2026-12-30',
      下下个星期一: '2027-01-04',
      本周日: '2026-12-27',
      月底: '2026-12-31',
      下个月底: '2027-01-31',
      '2月底': '2027-02-28',
      '1月5号': '2027-01-05',
      一月十五日: '2027-01-15',
      '5号': '2027-01-05',
      '２０２７年３月５日': '2027-03-05',
      '2027-03-05': '2027-03-05',
      '1月5日（周二）': '2027-01-05',
      '1/15': '2027-01-15',
      下个月5号到7号: '2027-01-05..2027-01-07',
      '1月5-7日': '2027-01-05..2027-01-07',
      下周三到周五: '2026-12-30..2027-01-01',
      '12月30日至1月2日': '2026-12-30..2027-01-02',
      '30号到2号': '2026-12-30..2027-01-02',
      明天去三天: '2026-12-23..2026-12-25',
      '明天，住两晚': '2026-12-23..2026-12-25',
      '明天去，周五回': '2026-12-23..2026-12-25',
      '2027-03-05 ~ 2027-03-07': '2027-03-05..2027-03-07',
      不是明天是后天: '2026-12-24',
      tomorrow: '2026-12-23',
      'the day after tomorrow': '2026-12-24',
      'next Monday': '2026-12-28',
      'Wednesday next week': '2026-12-30',
      'in two weeks': '2027-01-05',
      'end of next month': '2027-01-31',
      'Jan 5th': '2027-01-05',
      'Friday, March 5, 2027': '2027-03-05',
      'March 5-7': '2027-03-05..2027-03-07',
      '5 to 7 March': '2027-03-05..2027-03-07',
      'from Dec 30 to Jan 2': '2026-12-30..2027-01-02',
      'tomorrow for 3 days': '2026-12-23..2026-12-25',
      'next Wednesday': '2026-12-23 or 2026-12-30',
      '3/4': '2027-03-04 or 2027-04-03',
      周二: '2026-12-22 or 2026-12-29',
      '12月20日': '2026-12-20 or 2027-12-20',
      明天或后天: '2026-12-23 or 2026-12-24',
      '1月5号到7号，共4天': '2027-01-05..2027-01-07 or 2027-01-05..2027-01-08',
      '2月30日': 'impossible',
      '2027-02-29': 'impossible',
      '13月1日': 'impossible',
      'April 31': 'impossible',
      'March 32': 'impossible',
      '1月5日（周三）': 'impossible',
      '1月7号到5号': 'impossible',
      '1月7日到1月5日': 'impossible',
      下周: 'vague',
      下个月初: 'vague',
      'next week': 'vague',
      '5号左右': 'vague',
      月底前: 'vague',
      去三天: 'vague',
      明天去两三天: 'vague',
      下周三到五: 'vague',
      农历1月5日: 'vague',
      '': 'not_understood',
      明天的第二天: 'not_understood',
      'the Monday before Easter': 'not_understood',
    }),
  )('reads %j as %s', (words, expected) => {
    expect(read(words)).toBe(expected);
  });

  it('counts from the day that it is in the time zone', () => {
    expect(read('明天', NOW, 'America/New_York')).toBe('2026-12-22');
  });

  it('reads back any range of the coming months, on any day', () => {
    const days = (max) => fc.integer({ min: 0, max });
    fc.assert(
      fc.property(days(1500), days(200), days(15), (passed, ahead, length) => {
        const today = DateTime.fromMillis(NOW, { zone: ZONE, locale: 'en' }).plus({ days: passed });
        const [start, end] = [today.plus({ days: ahead }), today.plus({ days: ahead + length + 1 })];
        for (const [format, to] of [
          ['M月d日', '到'],
          ['MMMM d', ' to '],
          ['d MMM yyyy', ' - '],
          ['yyyy/M/d', '至'],
        ]) {
          const words = start.toFormat(format) + to + end.toFormat(format);
          expect(read(words, today.toMillis())).toBe(`${start.toISODate()}..${end.toISODate()}`);
        }
      }),
      { seed: 6, numRuns: 100 },
    );
  });

  it('never throws', () => {
    const pieces = [...'0139一两十年月日号周下天后到底晚/-. ', 'March', 'next ', 'in ', ' days'];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (words) => {
        expect(read(words)).not.toContain('null');
      }),
      { seed: 6, numRuns: 1000 },
    );
  });
});

it.each([
  ['后天去合肥见供应商，待三天', ['2026-12-24..2026-12-26']],
  ['明天飞北京，下周一回来', ['2026-12-23..2026-12-28']],
  ['后天去，次日返回', ['2026-12-24..2026-12-25']],
  ['下周三四去', ['vague']],
  ['明天去一个月', ['vague']],
  ['明天起3个工作日', ['vague']],
  ['Thursday to Friday next week', ['vague']],
  ['下周三到上海', ['2026-12-30']],
  ['原定明天，改到周五', ['2026-12-25']],
  ['坐2号线去5号楼，买5号电池', []],
  ['Fly to Wuhan on Jan 5, back on Jan 8, budget 2000', ['2027-01-05..2027-01-08']],
])('findDates finds in %s', (sentence, expected) => {
  const standing = findDates(sentence).filter(({ withdrawn }) => !withdrawn);
  expect(standing.map(({ words }) => read(words))).toEqual(expected);
});
