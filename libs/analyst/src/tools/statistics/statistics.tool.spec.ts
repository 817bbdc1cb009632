import { describe, expect, it } from '@jest/globals';
import { catalogOf, useTool } from '../../../../../test/support/tool-bench.js';
import { callsByKeywords } from '../toolbox.js';

/** Rows are parted by " / ". */
const read = (text: string) => catalogOf(text.split(' / '));
const ask = async (text: string, input, language = 'en') =>
  useTool(await read(text), 'statistics', input, language);
const where = (column: string, ...values) => [{ column, values }];
const MONTH_ON_MONTH = { kind: 'period_on_period' };

const months = (year: number, count: number, value: number) =>
  Array.from({ length: count }, (_, at) => `${year}-${String(at + 1).padStart(2, '0')}-01,${value}`).join(
    ' / ',
  );
const TWO_YEARS = `Date,Sales / ${months(2024, 12, 100)} / ${months(2025, 3, 120)}`;

describe('growth', () => {
  it('says a missing month and a zero or negative base, and gives no rate for them', async () => {
    const { rows, reply } = await ask(
      'Date,Profit / 2025-01-01,100 / 2025-03-01,0 / 2025-04-01,-40 / 2025-05-01,20',
      MONTH_ON_MONTH,
    );
    expect(rows).toEqual([
      ['2025-05', 20, '2025-04', -40, 60, null, null, 'the base is negative'],
      ['2025-04', -40, '2025-03', 0, -40, null, null, 'the base is zero'],
      ['2025-03', 0, '2025-02', null, null, null, null, 'no data for the base'],
      ['2025-02', null, '2025-01', 100, null, null, null, 'no data'],
      ['2025-01', 100, '2024-12', null, null, null, null, 'no data for the base'],
    ]);
    expect(reply).toMatch(
      /^Total Profit in 2025-05 was \*\*20\*\*, a change of \+60 on 2025-04\. A rate would mean nothing/,
    );
  });

  it('keeps the base of a picked month, which is whole when the data is dated on the 1st', async () => {
    const { rows, reply } = await ask(TWO_YEARS, { kind: 'year_on_year', filters: where('Date', '2025-03') });
    expect(rows).toEqual([['2025-03', 120, '2024-03', 100, 20, 0.2, null, null]]);
    expect(reply).toContain('up **20.00%** (+20) on 2024-03');
  });

  it('leads with like for like when the year is unfinished', async () => {
    const { rows, reply } = await ask(
      TWO_YEARS,
      { kind: 'year_on_year', filters: where('Date', 2025) },
      'zh',
    );
    expect(rows).toEqual([['2025', 360, '2024', 1200, -840, -0.7, 0.2, '本期不完整']]);
    expect(reply.split('\n')[0]).toBe(
      '2025 年Sales合计为 **360**，但本期不完整，不能直接比较。按同口径，2025 年较 2024 年增长 **20.00%**。',
    );
  });

  it('cuts either period to the days that the other covers', async () => {
    const { rows } = await ask('Date,Sales / 2025-01-20,50 / 2025-02-05,40 / 2025-02-25,60 / 2025-03-10,44', {
      ...MONTH_ON_MONTH,
      period: 'month',
    });
    expect(rows.slice(0, 2).map((row) => row.slice(-2))).toEqual([
      [0.1, 'unfinished period'],
      [0.2, 'unfinished base'],
    ]);
  });

  it('takes months that are still blank for an unfinished year, and says a month that a year lacks', async () => {
    const table = `${TWO_YEARS.replace(' / 2024-06-01,100', '')} / 2025-12-01,`;
    const { rows } = await ask(table, { kind: 'year_on_year', period: 'year' });
    expect(rows[0]!.at(-1)).toBe('unfinished period; some months of the base have no data');
  });

  it.each([
    ['2025-02', '2025-03', '2025-03'],
    ['2024年12月', '2025年1月', '2025-01'],
    ['202509', '202510', '2025-10'],
    ['2024Q4', '2025Q1', '2025-Q1'],
    ['2025年第一季度', '2025年第二季度', '2025-Q2'],
    ['2024', '2025', '2025'],
    ['2024年', '2025年', '2025'],
    ['十一月', '十二月', 'Dec'],
    ['2024-12-31', '2025-03-31', '2025-Q1'],
    ['2023-12-31', '2024-12-31', '2024'],
  ])('reads %s and %s as whole periods, also in a filter', async (before, after, label) => {
    const filters = where('Period', after.endsWith('-31') ? label : after);
    const { rows } = await ask(`Period,Sales / ${before},80 / ${after},100`, { ...MONTH_ON_MONTH, filters });
    expect(rows).toEqual([[label, 100, expect.any(String), 80, 20, 0.25, null, null]]);
  });

  it('joins a column of years to one of months', async () => {
    const { rows } = await ask('年份,月份,收入 / 2024,3,50 / 2024,4,70 / 2025,3,60 / 2025,4,10', {
      kind: 'year_on_year',
      filters: [...where('年份', 2025), ...where('月份', 3)],
    });
    expect(rows).toEqual([['2025-03', 60, '2024-03', 50, 10, 0.2, null, null]]);
  });

  it('compares each group with itself, keeps one that has stopped, and carries the unit', async () => {
    const { rows, reply } = await ask(
      '月份,区域,收入（万元） / 2025年1月,华东,10 / 2025年1月,华南,20 / 2025年1月,华北,5 / 2025年2月,华东,15 / 2025年2月,华南,18 / 待定,华南,7',
      { ...MONTH_ON_MONTH, by: '区域', filters: where('月份', '2025-02') },
      'zh',
    );
    expect(rows.map((row) => [row[1], row[6]])).toEqual([
      ['华东', 0.5],
      ['华南', -0.1],
      ['华北', null],
    ]);
    expect(reply).toContain('**15 万元**');
    expect(reply).toContain('有 1 行的日期为空或无法识别');
  });

  it('is pointed to the long table when the months lie across columns', async () => {
    const catalog = await read('区域,2025年1月,2025年2月,2025年3月 / 华东,10,20,30 / 华南,10,20,20');
    await expect(useTool(catalog, 'statistics', MONTH_ON_MONTH)).rejects.toThrow(/df_data_long/);
    const [call] = callsByKeywords('环比', catalog);
    const { rows } = await useTool(catalog, 'statistics', call!.input);
    expect(rows[0]).toEqual(['2025-03', 50, '2025-02', 40, 10, 0.25, null, null]);
  });

  it('compares months across columns that name no year', async () => {
    const catalog = await read('Region,Jan,Feb,Mar / East,10,20,30 / West,10,20,20');
    const { rows } = await useTool(catalog, 'statistics', callsByKeywords('MoM', catalog)[0]!.input);
    expect(rows[0]).toEqual(['Mar', 50, 'Feb', 40, 10, 0.25, null, null]);
  });

  it('is not confused by columns named like its own', async () => {
    const { rows } = await ask('start,part,value / 2025-01-01,a,4 / 2025-02-01,a,5', {
      ...MONTH_ON_MONTH,
      by: 'part',
      filters: where('start', '2025-02'),
    });
    expect(rows).toEqual([['2025-02', 'a', 5, '2025-01', 4, 1, 0.25, null, null]]);
  });
});

describe('a trend', () => {
  it('counts a missing month as time, and leaves an unfinished one out', async () => {
    const { reply } = await ask('Date,Sales / 2025-01-01,10 / 2025-02-12,13 / 2025-04-20,19 / 2025-05-02,1', {
      kind: 'trend',
    });
    expect(reply).toContain(
      '**rising**. It went from 10 in 2025-01 to 19 in 2025-04 (+90.00%). The slope is +3.00 a month.',
    );
    expect(reply).toContain('| 2025-03 |  | no data |');
    expect(reply).toContain('| 2025-05 | 1 | unfinished period |');
  });

  it.each([
    ['9 / 2023,6 / 2024,2', 'falling'],
    ['5 / 2023,5 / 2024,5', 'flat'],
    ['5 / 2023,90 / 2024,6', 'no steady direction'],
    ['5 / 2023,6', 'too few whole periods for a trend'],
  ])('of %s is %s', async (rest, verdict) => {
    expect((await ask(`Year,Sales / 2022,${rest}`, { kind: 'trend' })).reply).toContain(`**${verdict}**`);
  });

  it('is told for each group', async () => {
    const { reply } = await ask('Year,Shop,Sales / 2022,A,1 / 2023,A,2 / 2024,A,3 / 2024,B,9', {
      kind: 'trend',
      by: 'Shop',
    });
    expect(reply).toContain('| A | rising | +1 | 2022 | 1 | 2024 | 3 | +200.00% |');
    expect(reply).toContain('| B | too few whole periods for a trend |');
  });
});

describe('shares', () => {
  const SALES =
    'Region,Date,Sales / East,2025-01-05,50 / West,2025-02-05,30 / *North*,2024-02-05,15 / ,2024-02-06,5';
  const share = (table: string, more = {}) => ask(table, { kind: 'share', by: 'Region', ...more });

  it('keep the whole when parts are picked, and narrow it for any other filter', async () => {
    expect((await share(SALES, { filters: where('Region', 'West') })).reply).toMatch(
      /^West makes up \*\*30.00%\*\*/,
    );
    expect((await share(SALES, { filters: where('Region', 'West', 'East') })).reply).toContain(
      'make up **80.00%** (80)',
    );
    expect((await share(SALES, { filters: where('Date', 2025) })).rows[0]).toEqual(['East', 50, 0.625, null]);
  });

  it('show every label as text', async () => {
    expect((await share(SALES)).reply).toContain('| \\*North\\* | 15 | 15.00% |\n| (empty) | 5 | 5.00% |');
  });

  it('of months take a year as the whole, and a month as a part', async () => {
    const of = async (period) =>
      (await share(SALES, { by: 'Date', period: 'month', filters: where('Date', period) })).rows;
    expect((await of('2025')).map((row) => row[2])).toEqual([0.625, 0.375]);
    expect(await of('2025-02')).toEqual([['2025-02', 30, 0.3, null]]);
  });

  it.each([
    ['120', '-20', [1.2, -0.2], 'shares of a net total'],
    [20, -20, [null, null], 'the total is zero'],
    [20, -50, [null, null], 'the total is negative'],
    ['-75', '-25', [0.75, 0.25], 'A has the largest share'],
  ])('of %s and %s', async (a, b, expected, said) => {
    const { rows, reply } = await share(`Region,Profit / A,${a} / B,${b}`);
    expect(rows.map((row) => row[2])).toEqual(expected);
    expect(reply).toContain(said);
  });
});

it('correlates pairwise, and says why a coefficient is lacking', async () => {
  const { rows, reply } = await ask(
    'id,Price,Units,Tax,Rare / 1,1,9,0.1,4 / 2,2,7,0.1,8 / 3,3,,0.1, / 4,4,3,0.1,',
    { kind: 'correlation' },
  );
  expect(rows[0]).toEqual(['Price', 'Units', expect.closeTo(-1), 3, null, 4]);
  expect(rows.slice(1).map((row) => row[2])).toEqual([null, null, null, null, null]);
  expect(reply).toContain('a strong negative relation');
  expect(reply).toContain('| Price | Tax |  | 4 | Tax is constant |');
  expect(reply).toContain('too few rows with both values');
});

it.each([
  [
    TWO_YEARS,
    { kind: 'trend', filters: where('Date', '2030') },
    /no rows.*2030.*runs from 2024-01-01 to 2025-03-31/,
  ],
  [
    TWO_YEARS,
    { kind: 'year_on_year', period: 'year', filters: where('Date', '2025-03') },
    /cuts through a year/,
  ],
  [TWO_YEARS, { kind: 'share', by: 'Date', aggregate: 'mean' }, /add up/],
  [TWO_YEARS, { kind: 'correlation' }, /two different number columns/],
  ['Year,Sales / 2024,1 / 2025,2', { kind: 'trend', period: 'month' }, /whole years/],
  ['Month,Sales / 1月,1 / 2月,2', { kind: 'year_on_year' }, /names no year/],
  ['Shop,Last month / A,3 / B,12', { kind: 'trend' }, /no column of dates/],
  ['Shop,Sales / A,2001 / B,2020', { kind: 'trend' }, /no column of dates/],
  ['Shop,Sales / A,1 / B,2', { kind: 'share', by: 'Shop', value: 'Shop' }, /needs numbers/],
  ['Shop,Sales / A,1 / B,2', { kind: 'share', by: 'Shop', filters: where('Shop', 'C') }, /no rows.*Shop = C/],
  ['Sold,Paid,Sales / 2025-01-01,2025-02-01,1', { kind: 'trend' }, /Name one in "date": Sold, Paid/],
])('refuses what it cannot compute: %#', async (table, input, message) => {
  await expect(ask(table, input)).rejects.toThrow(message);
});

it.each([
  ['各区域销售额同比', { kind: 'year_on_year', value: '销售额（万元）', by: '区域', date: '日期' }],
  [
    '按季度看平均单价的环比',
    { kind: 'period_on_period', value: '单价', aggregate: 'mean', period: 'quarter' },
  ],
  ['Cost month-over-month', { kind: 'period_on_period', value: 'Cost', period: 'month' }],
  ['订单数的趋势', { kind: 'trend', aggregate: 'count' }],
  ['成本结构 Cost', { kind: 'share', value: 'Cost', by: '区域' }],
  ['Is Cost correlated with 单价?', { kind: 'correlation', columns: ['Cost', '单价'] }],
])('guesses what %s wants', async (question, input) => {
  const catalog = await read(
    '日期,区域,单价,销售额（万元）,Cost / 2025-01-01,华东,2,10,4 / 2025-02-01,华南,3,20,5',
  );
  expect(callsByKeywords(question, catalog)).toMatchObject([{ name: 'statistics', input }]);
});
