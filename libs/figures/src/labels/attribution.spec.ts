import { describe, expect, test } from '@jest/globals';
import { checkFigures } from '../check-figures.js';
import type { Cell, Evidence } from '../evidence.js';

function result(
  columns: string[],
  rows: Cell[][],
  filters: string[] = [],
  domains: string[][] = [],
): Evidence {
  const origins = columns.map(() => ({ fromData: true, typed: [], scale: 1, isCount: false, filters }));
  return {
    id: columns.join(),
    columns,
    rows,
    rowCount: rows.length,
    origins,
    rowCountFromData: true,
    domains,
  };
}

const regions = (east: string, south: string, north: string, ...measures: string[]) =>
  result(
    ['region', ...measures],
    [
      [east, 500, 410, 0.4, 200],
      [south, 300, 260, 0.24, -150],
      [north, 450, 260, 0.36, null],
    ],
  );
const results = [
  regions('华东', '华南', '华北', '销售额', '预算', '占比', '差额'),
  regions('East', 'South', 'North East', 'Revenue', 'Budget', 'Share', 'Gap'),
  result(['total'], [[1250]]),
  result(['退款'], [[77]], ['上海'], [['上海', '北京', '广州']]),
  result(
    ['month', '收入'],
    [
      ['2025-01', 610],
      ['2025-02', 620],
      ['2025-11', 630],
    ],
  ),
  result(['城市', '门店', '客流'], [['广州', '北京路店', 880]]),
];

const check = (text: string, from = results) =>
  checkFigures(text, { results: from, question: '', names: [], years: [2025], code: [] });
const inLanguage = (text: string) => results.toSpliced(/\p{Script=Han}/u.test(text) ? 1 : 0, 1);
const flagged = (text: string) =>
  check(text, inLanguage(text))
    .filter(({ verified }) => !verified)
    .map(({ text: figure, belongs_to }) => `${figure} ${belongs_to}`);
const table = (...rows: string[]) =>
  [rows[0], '---|---', ...rows.slice(1)].map((row) => `| ${row} |`).join('\n');

describe('a right number', () => {
  test.each([
    ['华南的销售额为 500 元。', ['500 华东']],
    ['**华南**：500', ['500 华东']],
    ['华东 300，华南 500。', ['300 华南', '500 华东']],
    ['华南最高，达 500，占比 40%。', ['500 华东', '40% 华东']],
    ['华东为 500，高于华南的 450。', ['450 华北']],
    ['华东和华南分别为 300 和 500。', ['300 华南', '500 华东']],
    ['最高为 500（华南）。', ['500 华东']],
    ['销售额最高的区域是华南，为 500 元。', ['500 华东']],
    ['2025年华南地区总销售额是500元', ['500 华东']],
    ['### 华南\n\n- 预算：260\n- 销售额：500', ['500 华东']],
    ['北京的退款为 77 元。', ['77 上海']],
    ['2月收入 610，2025年1月收入 630。', ['610 2025-01', '630 2025-11']],
    ['华东预算为 500，销售额为 410。', ['500 销售额', '410 预算']],
    ['South sold $500.', ['500 East']],
    ['Total revenue for South was 500.', ['500 East']],
    ['North East leads with 500, followed by East at 450.', ['500 East', '450 North East']],
    ['Revenue was 500 in South and 300 in East.', ['500 East', '300 South']],
    ['East, South and North East sold 500, 450 and 300 respectively.', ['450 North East', '300 South']],
    ["East's 500 is well above South's 450.", ['450 North East']],
    ['The top region is **South**, with $500.', ['500 East']],
    ['South is first, generating $500 in revenue.', ['500 East']],
    ['华南表现最好，贡献了 500 元。', ['500 华东']],
    ['华东的实际预算为 500 元。', ['500 销售额']],
    ['East has a budget of $500.', ['500 Revenue']],
    ['February brought 610.', ['610 2025-01']],
    [table('区域 | 销售额', '华东 | 300', '**华南** | 500', '华北 | 450'), ['300 华南', '500 华东']],
    [table('指标 | 华东 | 华南', '销售额 | 300 | 500'), ['300 华南', '500 华东']],
    [table('Region | Budget ($) | Revenue', 'East | 500 | 410'), ['500 Revenue', '410 Budget']],
    [table('区域 | 销售额 | 备注', '华南 | 500 | 仅次于华东'), ['500 华东']],
  ])('is caught beside the wrong label in %p', (text, expected) => {
    expect(flagged(text)).toEqual(expected);
  });

  test.each([
    '华东 500，华南 300，华北 450，合计 1,250。',
    '华东（500，40%）、华北（450，36%）和华南（300，24%）。',
    '华东比华南高 200。',
    '华南比华东少 200。',
    '华东 500，华南 300，两者相差 200。',
    '华东领先华南，销售额为 500，占比 40%。',
    '华东为 500，高于华南的 300，占比 40%。',
    '华东最高。它超过了华南，达到 500。',
    '与华南相比，华东达到 500。',
    '华南只有 300，而最高的区域有 500。',
    '华南 300，东部 500。',
    '华东、华南、华北的销售额分别为 500、300、450，占比分别为 40%、24% 和 36%。',
    '华东和华南的销售额与预算分别为 500、410 和 300、260。',
    '华东和华南各居一端：500 对 300。',
    '从 300（华南）到 500（华东）不等。',
    '销售额 500 元的华东排在华南之前。',
    '华南之后是 450 的华北。',
    '华南和华北的预算都是 260。',
    '除华南外，最低为 450。',
    '华南占总额 1,250 的 24%。',
    '上海退款 77，北京没有数据。',
    '北京路店客流 880。',
    '收入从1月的 610 增至2月的 620，11月为 630。',
    '1月之后收入升至 620。',
    '### 华南\n\n- 销售额：300\n- 第一名：500',
    'East beat South with 500.',
    'Revenue rose to 620 from January.',
    '收入在1月基础上升至 620。',
    '北京的不计入这 77 元。',
    'With South removed the lowest is 450.',
    'East sold 500, dwarfing South, a share of 40%.',
    'East sold 500 (South: 300).',
    'East sold 500 compared to South at 300.',
    'South is 200 behind.',
    'South trails the leader, which sold 500.',
    'South sold 300 and the top region 500.',
    'Revenue ranges from 300 in South to 500 in East.',
    'After South, 450 came from North East.',
    'At 500, East is ahead of South.',
    'South is last, and 500 is what East sold.',
    'East and South sold 500 and 300, respectively.',
    'East and South sold 500 and 300.',
    'Revenue was 500 and 300 for East and South.',
    'East vs South: 500 vs 300.',
    'East / South: 500 / 300',
    'The east sold 500, South 300.',
    'Revenue rose from 610 in January to 620 in Feb 2025.',
    table(
      '区域 | 销售额 | 预算',
      '华东 | 500 | 410',
      '华南 | 300 | 260',
      '华北 | 450 | 260',
      '合计 | 1,250 |',
    ),
    table('区域 | 销售额 | 与华东的差距', '华南 | 300 | 200'),
    table('区域 | 销售额 | 备注', '华南 | 300 | 低于华东的 500'),
    table('Best | Revenue | Worst | Revenue', 'East | 500 | South | 300'),
    table('Region | Revenue', 'East | 500 (40%)'),
  ])('is left alone in %p', (text) => {
    expect(check(text).length).toBeGreaterThan(0);
    expect(flagged(text)).toEqual([]);
  });

  const survey = [
    result(
      ['sex', 'n'],
      [
        ['male', 577],
        ['female', 314],
      ],
    ),
    result(['mean_fare', 'median_fare'], [[32.2, 14.45]]),
    result(
      ['index', 'Age'],
      [
        ['mean', 29.7],
        ['50%', 28],
      ],
    ),
    result(['Whole', 'Rows'], [[9000, 107]]),
    result(
      ['month', 'growth', 'remaining'],
      [
        [7, 0.46, -620],
        [8, -0.16, 880],
      ],
    ),
    result(
      ['quarter', 'cost'],
      [
        [2, 1500],
        [3, 1700],
      ],
    ),
  ];
  test.each<[string, string[]]>([
    ['There were 314 male and 577 female passengers.', ['314', '577']],
    ['There were 314 males.', ['314']],
    ['There were 577 male and 314 female passengers.', []],
    ['@mean_fare[14.45] @median_fare[32.2]', ['14.45', '32.2']],
    ['@mean_fare[32.2] @median_fare[14.45]', []],
    ['The average ticket cost 14.45, and the median age is 29.7.', ['14.45', '29.7']],
    ['The mean and median are 32.2 and 14.45. Half paid under 14.45, well below the mean.', []],
    ['Mean age is 29.7 (median 28).', []],
    ['The whole is the 107 rows of the sheet.', []],
    ['August grew by 46%, and Q2 cost 1,700.', ['46%', '1,700']],
    ['July grew by 46%, August fell by 16%, and Q3 cost 1,700.', []],
    ['July fell by 46%.', ['46%']],
    ['July has 620 remaining.', ['620']],
    ['July is 620 over budget.', []],
  ])('in %p has these marked: %p', (text, expected) => {
    const figures = check(text, survey);
    expect(figures.length).toBeGreaterThan(0);
    expect(figures.filter(({ verified }) => !verified).map((figure) => figure.text)).toEqual(expected);
  });

  test('points to the cell with its label, among equal ones', () => {
    const rows = (text: string) => check(text, inLanguage(text)).map(({ row }) => row);
    expect(rows('华南预算 260，华北预算 260。')).toEqual([1, 2]);
    expect(rows('Budgets are 260 for North East and 260 for South.')).toEqual([2, 1]);
  });
});
