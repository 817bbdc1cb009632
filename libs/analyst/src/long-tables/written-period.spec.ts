import { expect, test } from '@jest/globals';
import { findPeriod } from './written-period.js';

function read(text: string) {
  const mention = findPeriod(text);
  if (typeof mention !== 'object') return mention;
  const { grain, year, month, day } = mention.period;
  return `${grain} ${year ?? '?'}-${month}-${day} ${mention.rest}`.trim();
}

test.each([
  ['1月', 'month ?-1-1'],
  ['１２月份', 'month ?-12-1'],
  ['十一月', 'month ?-11-1'],
  ['Sept', 'month ?-9-1'],
  ['Jan-25', 'month 2025-1-1'],
  ['March 2025 sales', 'month 2025-3-1 sales'],
  ['2025-01', 'month 2025-1-1'],
  ['sales_202511', 'month 2025-11-1 sales'],
  ['2025年1月', 'month 2025-1-1'],
  ['25年10月', 'month 2025-10-1'],
  ['2025 / Q1 / Feb', 'month 2025-2-1'],
  ['1月 / 收入', 'month ?-1-1 收入'],
  ['收入 / 2月', 'month ?-2-1 收入'],
  ['2025Q2', 'quarter 2025-4-1'],
  ['2025-Q2', 'quarter 2025-4-1'],
  ['第三季度', 'quarter ?-7-1'],
  ['2024年度', 'year 2024-1-1'],
  ['Sales 2024', 'year 2024-1-1 Sales'],
  ['2025-01-31', 'day 2025-1-31'],
  ['2025年11月5日', 'day 2025-11-5'],
])('%s is %s', (text, period) => expect(read(text)).toBe(period));

test.each([
  '1-3月',
  '一至三月',
  '2025年1-6月',
  'Jan-Mar',
  '3月累计',
  'Mar YTD',
  'FY2025',
  '2024-25',
  '2025 vs 2024',
  '1月5日',
  '11月15日',
  'Jan 5',
  '2025-02-30',
])('%s is no single period', (text) => expect(read(text)).toBe('unclear'));

test.each(['合计', '汇总', 'Margin', 'Market', '13月', '12个月', '月薪', 'Q10', '2000元以上', 'Sheet12'])(
  '%s names no period',
  (text) => expect(read(text)).toBeUndefined(),
);
