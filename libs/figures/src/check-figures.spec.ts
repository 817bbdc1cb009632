import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { checkFigures, markUnverified } from './check-figures.js';
import type { Cell, Grounds } from './evidence.js';

const COMPUTED = { fromData: true, typed: [], scale: 1, isCount: false };

function check(text: string, rows: Cell[][] = [], rest: Partial<Grounds> = {}) {
  const columns = (rows[0] ?? []).map((_, index) => `c${index}`);
  const result = {
    id: 'r1',
    columns,
    rows,
    rowCount: rows.length,
    origins: columns.map(() => COMPUTED),
    rowCountFromData: rows.length > 0,
  };
  return checkFigures(text, { results: [result], question: '', names: [], years: [], code: [], ...rest });
}

const verdicts = (...args: Parameters<typeof check>) =>
  check(...args).map(({ text, verified }) => [text, verified]);

describe('a figure is verified', () => {
  test.each<[string, Cell]>([
    ['34.65', 34.64599],
    ['35', 34.64599],
    ['2.68', 2.675],
    ['1,200.50', '1200.50'],
    ['1{,}200.5', '1200.50'],
    ['１２００．５', '1200.50'],
    ['-1,200.5', '-1200.50'],
    ['−$1,200.5', '-1200.50'],
    ['12.5%', 0.125],
    ['12.5 %', 12.5],
    ['12.5\\%', '12.5%'],
    ['3.2 percentage points', 0.032],
    ['123.46万', '1234567.89'],
    ['1.2亿', 123456789],
    ['1.23M', 1234567],
    ['1.2 million', 1234567],
    ['45k', 45200],
    ['1.5e-7', 0.00000015],
    ['.85', 0.85],
    ['110101199003070011', '110101199003070011'],
    ['一万二', 12000],
    ['两千五百零三', 2503],
    ['百分之十二点五', 0.125],
    ['twelve thousand three hundred and five', 12305],
    ['forty-two percent', 0.42],
    ['–12.5', -12.5],
    ['3.2 pp', 0.032],
    ['306余万', 3064309],
    ['三成', 0.31],
    ['1.08 × 10^-43', 1.084e-43],
    ['1.08×10⁻⁵', 0.0000108],
  ])('written as %s', (figure, cell) => {
    expect(verdicts(`It is ${figure}.`, [[cell]])).toEqual([[figure, true]]);
  });

  test.each<[string, Cell]>([
    ['Sales fell by 12%.', -0.12],
    ['利润同比下降12.0%', -0.12],
    ['Costs rose, and sales were 12% lower.', -0.12],
    ['| 降幅 |\n|---|\n| 12% |', -0.12],
    ['| 区域 | 销售额（万元） |\n|---|---|\n| 华东 | **131.00** |', '1309969.71'],
    ['| Sales ($k) |\n|---|\n| 1,310 |', '1309969.71'],
    ['| Share (%) |\n|---|\n| 42.7 |', 0.427],
    ['about 1,200', 1234],
    ['It exceeds $100,000.', 103598],
    ['just under 450,000', 445587],
    ['9月回落36.4%', -0.364],
    ['设计部结余 500 元', -500],
    ['It is $500 over budget.', -500],
    ['| Variance |\n|---|\n| ($500) |', -500],
    ['@mean_fare[34.65]', 34.646],
    ['@counts[168,168.0,168]', 168],
    ['约1200元', 1234],
    ['It weighs 12千克.', 12],
    ['It is 12 km, **12**kg.', 12],
  ])('in %p', (text, cell) => {
    expect(new Set(check(text, [[cell]]).map(({ verified }) => verified))).toEqual(new Set([true]));
  });

  test.each(['8.3-13.1万元', 'from 83 to 131k', 'between 0.08 and 0.13 million'])(
    'at both ends of %p',
    (text) => {
      expect(check(text, [[83040, 131000]]).map(({ verified }) => verified)).toEqual([true, true]);
    },
  );

  test("under a header whose unit is part of a column's name or of a bound", () => {
    const table = '| Count of 预算（万元） | Average Rate % | Over 10% |\n|---|---|---|\n| 7 | 0.12 | 0.5 |';
    const grounds = { names: ['预算（万元）', 'Rate %'], question: 'Over 10%?' };
    expect(check(table, [[7, 0.12, 0.5]], grounds).map(({ verified }) => verified)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('against the row that its line names', () => {
    const rows = [
      ['华东', '50'],
      ['华南', '50'],
      ['华北', '50'],
    ];
    expect(check('华南：50', rows)).toEqual([
      { text: '50', offset: 3, verified: true, result: 'r1', row: 1, column: 'c1' },
    ]);
  });

  test('as a small percentage, when its code multiplied by 100', () => {
    const origins = [{ ...COMPUTED, typed: [100] }];
    const results = [
      { id: 'r1', columns: ['c'], rows: [[0.7]], rowCount: 1, origins, rowCountFromData: false },
    ];
    expect(verdicts('0.7%', [], { results })).toEqual([['0.7%', true]]);
  });

  test("against a result's row count, when it counts something", () => {
    expect(check('3 regions', [['a'], ['b'], ['c']])).toEqual([
      { text: '3', offset: 0, verified: true, result: 'r1' },
    ]);
    expect(verdicts('The total is 3.', [['a'], ['b'], ['c']])).toEqual([['3', false]]);
  });
});

describe('a figure is not verified', () => {
  test.each<[string, Cell]>([
    ['34.64', 34.64599],
    ['34.650', 34.64599],
    ['1,200', 1234],
    ['500', -500],
    ['-500', 500],
    ['0.38%', 0.38],
    ['38', 0.38],
    ['12.3万', 12.3],
    ['1.3M', 1234567],
    ['110101199003070012', '110101199003070011'],
    ['15', 'iPhone 15'],
    ['3', '2025-03-01'],
    ['一万二', 10002],
    ['–500', 500],
    ['-**500', 500],
    ['306多万', 306],
  ])('%s for %p', (figure, cell) => {
    expect(verdicts(`It is ${figure}.`, [[cell]])).toEqual([[figure, false]]);
  });

  test.each<[string, Cell]>([
    ['Profit rose by 12%, while costs fell.', -0.12],
    ['Costs fell. The margin is 12%, as shown below.', -0.12],
    ['增长12%，为最低。', -0.12],
    ['Lowest: +12%', -0.12],
    ['over 100,000', 96000],
    ['over 100,000', 150000],
    ['@mean_fare[34.65]', 34.2],
    ['p = 0.05', 0.3],
    ['| 销售额（万元） |\n|---|\n| 1,200 |', 1200],
    ['| Share (%) |\n|---|\n| 0.26 |', 0.26],
  ])('in %p for %p', (text, cell) => {
    expect(check(text, [[cell]]).map(({ verified }) => verified)).toEqual([false]);
  });

  test.each([
    ['about 1,000', '1,000'],
    ['42.', '42'],
    ['The total is 2024.', '2024'],
    ['共2024笔', '2024'],
    ['`4321`', '4321'],
    ['```\n4321\n```', '4321'],
    ['```sql\nSELECT 4321\n```', '4321'],
    ['_4321_', '4321'],
    ['The fare is43.21', '43.21'],
    ['USD45', '45'],
    ['Order A12345', '12345'],
    ['the top 20% of them', '20%'],
    ['目前35个', '35'],
    ['In March 12 orders came.', '12'],
    ['3月12000元', '12000'],
    ['| Total |\n|---|\n| 1 |', '1'],
    ['| # |\n|---|\n| 77 |', '77'],
    ['There are five late orders.', 'five'],
    ['共有三个部门', '三'],
    ['Store 123', '123'],
    ['45. That is the count.', '45'],
    ['## 4.5 stars on average', '4.5'],
    ['In March 25 million were sold.', '25 million'],
    ['Revenue: May 12k', '12k'],
    ['Jan 1875', '1875'],
    ['Q1 2010 units', '2010'],
    ['found in 1850 orders', '1850'],
    ['East sold 2024.', '2024'],
    ['the first 12 million', '12 million'],
    ['提前15天', '15'],
    ['增长了两倍', '两'],
    ['three times as high', 'three'],
  ])('in %p', (text, figure) => {
    expect(verdicts(text, [[1400]], { names: ['Store 12'], years: [2024], code: ['SELECT 4321'] })).toEqual([
      [figure, false],
    ]);
  });
});

test.each([
  'From 2024-03-01 to 2024/3/31, on 01.04.2024 at 09:30:15, and in 2024-05.',
  '2024年3月5日至7日，2023-2024年度，1-3月，第2季度，十二月，二〇二四年',
  'On March 5, 2024, by 5 March 2024, on Mar 5th, in May 2024, Q1 2024, FY2024, 2024Q3 and the 1990s.',
  'It grew in 2019. 2025 was better.',
  '1. First\n2) Second\n  - **3.** Third\n\n## 4. Heading\n### 4.1 Part\n(5) Fifth\n6、第六\n一、概览',
  'The 1st, the 22nd, No. 3, #4, the top 5, the top five, 第1名, 前10名, 前三, rounded to 2 decimal places, 保留两位小数',
  '| Rank | Name |\n|---|---|\n| 1 | a |\n| **2** | b |',
  'Result r1 of Sheet2 covers Q3, as one of the two tables shows. Here are three notes.',
  '万一有误，请进一步核对，这十分重要，千万不要四舍五入，这是一个例子。',
  '03/2023, 2023/24, Jan-23, 03-15, 15日, 3 PM, week 12, 双十一',
  '1️⃣ 结论\n1）甲；2）乙；(3) 丙\n4.**丁**，Table 1，图2，方案1',
  '25% 分位数, p90, R^2, share × 100%, per 1,000, `LIMIT 50`',
  '| Name | Rank | Share |\n|---|---|---|\n| **Total** | 1 | 100.0% |',
  'p < 0.001, at the 0.05 level (α = 0.05), a 95% confidence interval, the 1.5×IQR rule, p值小于0.05',
  '11、12月，未来3个月, over the next 30 days',
  'Orders over 1,000, or above 1.5万, or 15,000.',
  'plan\\_2025 of 销售2025.xlsx, for iPhone 15 and SKU-1001',
  '```sql\nSELECT 7 * x\n  FROM df LIMIT 50;\n```',
])('%p claims nothing', (text) => {
  const grounds = {
    question: 'Orders over 1000 or 15000?',
    names: ['Plan_2025', '销售2025.xlsx'],
    years: [2025],
    code: ['SELECT 7 * x FROM df LIMIT 50'],
  };
  expect(check(text, [['iPhone 15', 'SKU-1001']], grounds)).toEqual([]);
});

test('marks go after the unverified figures, and every offset still points at its figure', () => {
  const report = '😀 9.9万 against 12 and 77%.';
  const { text, figures } = markUnverified(report, check(report, [[12]]), 'en');

  expect(text).toBe('😀 9.9万 (⚠ unverified) against 12 and 77% (⚠ unverified).');
  expect(figures.map(({ offset, text: figure }) => text.slice(offset, offset + figure.length))).toEqual([
    '9.9万',
    '12',
    '77%',
  ]);
});

test('a long report is checked against a large result', () => {
  const rows = Array.from({ length: 1000 }, (_, row) => [`SKU ${row}`, row + 0.25, row * 7.5, -row]);
  const report = rows.map(([name, price, total]) => `| ${name} | ${price} | ${total} | 0.123 |`).join('\n');
  expect(check(report, rows).map(({ verified }) => verified)).toEqual(
    rows.flatMap(() => [true, true, false]),
  );
});

test('any amount is verified as it is usually formatted, and never when it is a cent off', () => {
  const format = (cents: number) => (cents / 100).toLocaleString('en-US', { minimumFractionDigits: 2 });
  fc.assert(
    fc.property(fc.integer({ min: -1e12, max: 1e12 }), (cents) => {
      const rows = [[(cents / 100).toFixed(2)]];
      expect(verdicts(`合计${format(cents)}元`, rows)).toEqual([[format(cents), true]]);
      expect(verdicts(`Total: ${format(cents + 1)}`, rows)).toEqual([[format(cents + 1), false]]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('any text, in the report or in a cell, gives figures that are in order and in place', () => {
  const piece = fc.constantFrom(
    ...'0 12 345 , . - % 万 十 二 点 e 999 年 月 | \n ` * ( [ \\ $ five hundred and'.split(' '),
    ' ',
  );
  const text = fc.array(piece, { maxLength: 25 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, (report, cell) => {
      let end = 0;
      for (const figure of check(report, [[cell]], { names: [cell] })) {
        expect(figure.offset).toBeGreaterThanOrEqual(end);
        end = figure.offset + figure.text.length;
        expect(report.slice(figure.offset, end)).toBe(figure.text);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
