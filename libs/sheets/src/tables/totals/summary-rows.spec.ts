import { expect, it } from '@jest/globals';
import { onlyTableOf } from '../../../../../test/support/layouts.js';

const read = (lines: string) => onlyTableOf(lines.replaceAll(' // ', '\n'));
const COSTS = 'Item|Amount // Rent|1200 // Food|430 // Travel|275 // Total|1905';

it.each([
  ['remarks on a total', `${COSTS} // Budget|2500 // Remaining|595`, [5, 6, 7]],
  ['last year', '月份|销量 // 1月|120 // 2月|135 // 合计|255 // 去年同期|380 // 同比|-0.33', [4, 5, 6]],
  [
    'rates after an average',
    '姓名|分数 // 甲|88 // 乙|71 // 丙|60 // 平均分|73 // 及格率|1 // 优秀人数|1',
    [5, 6, 7],
  ],
  ['a count of people', 'Name|Team|City // Ann|A|Rome // Bo|B|Oslo // Total|2 people', [4]],
  ['balances', 'Item|Sum // Opening balance|1000 // In|450 // Out|-120 // Closing balance|1330', [2, 5]],
  [
    'a running total after a total',
    '日期|摘要|方向|借方 // 2025-01-03|收款|借|120 // 2025-01-09|收款|借|75 // 2025-01-31|本期合计|借|195 // 2025-01-31|本年累计|借|195 // 2025-02-03|收款|借|33',
    [4, 5],
  ],
  ["a yearbook's parts", '指标|产值 // 第一产业|110 // 第二产业|500 // #工业|420 // 第三产业|640', [4]],
  [
    'a pivot table with one group of several rows',
    '行标签|甲|乙 // 华东|315|421 // 上海|204|150 // 杭州|111|271 // 华北|95|64 // 北京|95|64 // 总计|410|485',
    [2, 5, 7],
  ],
  [
    'profits in traditional characters',
    '項目|金額 // 營業收入|120 // 營業成本|70 // 營業毛利|50 // 營業費用|20 // 營業利益|30',
    [4, 6],
  ],
])('keeps apart %s', (_, lines, totals) => {
  expect(read(lines).totals).toEqual(totals);
});

it.each([
  ['a firm called Total', 'Firm|Country // Eni|Italy // Shell|UK // Total|France'],
  ['hashtags', '话题|阅读 // 旅行|110 // #美食|500 // 电影|420'],
  ['balances that come again', 'Firm|Line|Sum // A|Opening balance|10 // A|Sales|45 // B|Opening balance|27'],
])('counts %s', (_, lines) => {
  expect(read(lines).rows).toEqual([2, 3, 4]);
});

it('counts an opening balance that the total counts', () => {
  expect(read('Item|Sum // Opening balance|1000 // Fees|455 // Sales|120 // Total|1575').totals).toEqual([5]);
});

it('counts a row that was added below the total, and says so', () => {
  const { rows, notes } = read(`${COSTS} // Gifts|80`);
  expect(rows).toEqual([2, 3, 4, 6]);
  expect(notes.rows_after_total).toContain('6 "Gifts"');
});

it('names a column that the tie-out let pass', () => {
  const { notes } = read('Item|In|Out // A|5000|315 // B|1200|702 // C|310|44 // Total|1510|1061');
  expect(notes.totals_agree).toContain('The exception is "In"');
});
