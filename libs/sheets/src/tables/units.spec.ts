import { scaleOfHeader } from '@app/language';
import { expect, it } from '@jest/globals';
import { onlyTableOf, tablesOf } from '../../../../test/support/layouts.js';
import { unitOfHeader, unitOfLine } from './units.js';

it.each([
  ['金额(万元)', '万元'],
  ['金额（亿元）', '亿元'],
  ['金额/万元', '万元'],
  ['销售额万元', '万元'],
  ['单价(元/吨)', '元/吨'],
  ['Revenue ($m)', '$m'],
  ['Revenue, EUR mn', 'EUR million'],
  ["Cost (£'000)", '£ thousand'],
  ['Sales in millions', 'million'],
  ['Margin %', '%'],
  ['增长率(%)', '%'],
  ['Weight [kg]', 'kg'],
  ['Amount USD', 'USD'],
  ['Cost/kg', undefined],
  ['Price (net)', undefined],
  ['Item(s)', undefined],
  ['Time(s)', 's'],
  ['Plan (B)', undefined],
  ['单元', undefined],
])('the header %s has the unit %s', (header, unit) => {
  expect(unitOfHeader([header])).toBe(unit);
});

it.each([
  ['单位：万元', '万元', 1e4],
  ['金额单位：人民币千元', '人民币千元', 1e3],
  ['编制单位：示例公司   2025年3月   单位：元', '元', 1],
  ['单位：万元、%', '万元', 1e4],
  ['单位：元  币种：人民币', '元', 1],
  ['2025年预算表（万元）', '万元', 1e4],
  ['in thousands of USD', 'USD thousand', 1e3],
  ['(In millions, except per share data)', 'million', 1e6],
  ['(Dollars in thousands)', 'Dollars thousand', 1e3],
  ['All amounts in EUR thousands unless stated', 'EUR thousand', 1e3],
  ['(€ million)', '€ million', 1e6],
  ['$000s', '$ thousand', 1e3],
  ['Currency: USD', 'USD', 1],
  ['编制单位：示例公司', undefined, 1],
  ['Sales in Europe', undefined, 1],
  ['Orders over 5 million', undefined, 1],
])('the line %s states the unit %s', (line, unit, scale) => {
  expect(unitOfLine(line)).toBe(unit);
  expect(scaleOfHeader(unit ?? '')).toBe(scale);
});

it("gives a table's unit to its amounts, and not to counts, rates, years or ids", () => {
  const table = onlyTableOf(`
    单位：万元
    序号|年份|收入|人数|增长率|补贴(元)|人均收入|单价
    1|2025|5|6|7|8|9|10`);
  expect(table.units).toEqual(['', '', '万元', '', '', '元', '', '']);
});

it.each([
  ['单位：万元', '支出', '万元'],
  ['预算（万元）\n收入', '支出', '万元'],
  ['单位：万元', '单位：元', '元'],
  ['收入（万元）', '支出', ''],
])('under %j, a lower table under %j has the unit %j', (top, title, unit) => {
  const tables = tablesOf(`${top}\n项目|预算\n产品|100\n服务|50\n|\n${title}\n科目|实际\n人工|70\n房租|20`);
  expect(tables.map(({ units }) => units[1])).toEqual(['万元', unit]);
});

it('takes the unit from a corner, a group, a row of units or a footnote', () => {
  expect(onlyTableOf('€ million|2024|2025\nSales|5|6').units.slice(1)).toEqual(['€ million', '€ million']);
  expect(onlyTableOf('区域|收入(万元)|\n|上年|本年\n甲|5|6').units).toEqual(['', '万元', '万元']);
  expect(onlyTableOf('区域|收入|增速\n|万元|%\n甲|5|6').units).toEqual(['', '万元', '%']);
  expect(onlyTableOf('区域|收入\n甲|5\n注：金额单位为万元。').units[1]).toBe('万元');
});
