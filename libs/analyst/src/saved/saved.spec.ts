import { describe, expect, test } from '@jest/globals';
import type { RepeatableAnalysis } from '../analysis-records.service.js';
import type { Catalog } from '../catalog.js';
import { makeRecipe } from './recipe/make-recipe.js';
import { Labels } from './run/labels.js';
import { planRun } from './run/plan-run.js';
import { writeCode } from './run/write-code.js';

const column = (name: string, type: string, min: string, max: string) => ({ name, type, min, max, nulls: 0 });
const table = {
  name: 'df_t',
  sheet: 't',
  fileName: 't.xlsx',
  rows: 9,
  columns: [
    column('d', 'date', '2024-01-05', '2025-03-31'),
    column('date', 'date', '2024-01-05', '2025-03-31'),
    column('月份', 'text', '1月', '3月'),
    column('年', 'number', '2024', '2025'),
    column('月', 'number', '1', '12'),
    column('who', 'text', 'Ann', 'May'),
    column('x', 'number', '1', '9000'),
  ],
};
const catalog = { tables: [table], longTables: [], active: table } as unknown as Catalog;

/** Saves the last code, and writes it for another period. */
async function repeated(
  source: string,
  period?: string,
  { language = 'sql', given = {}, mapping = {} } = {},
) {
  const results = [
    { id: 'r1', language: 'sql', code: 'SELECT sum(x) FROM df', columns: ['x'], rows: [['630.75']] },
    { id: 'r2', language, code: source, columns: [], rows: [] },
  ];
  const steps = [{ action: 'CODE', language, code: source }];
  const analysis = { answered: true, mode: 'model', results, figures: [], charts: [], agent_steps: steps };
  const recipe = await makeRecipe(
    { analysis, catalog, language: 'zh' } as unknown as RepeatableAnalysis,
    'n',
  );
  const parameters = { ...given, ...(period && { period }) };
  const { bindings, preview } = await planRun(
    recipe,
    catalog,
    { parameters, mapping },
    () => Promise.resolve([]),
    'en',
  );
  const code = writeCode(recipe.steps[0]!, bindings, new Labels(bindings));
  return { code: language === 'sql' ? code.replaceAll('"', '') : code, ...preview };
}

const where = (test: string) => `SELECT 1 FROM df_t WHERE ${test}`;

describe('a period moves', () => {
  test.each([
    [
      `strftime(d, '%Y-%m') IN ('2025-03', '2025-02', '2024-03')`,
      '2026-01',
      `strftime(d, '%Y-%m') IN ('2026-01', '2025-12', '2025-01')`,
    ],
    [
      `d BETWEEN '2025-03-01' AND '2025-03-31 23:59:59'`,
      '2028-02',
      `d BETWEEN '2028-02-01' AND '2028-02-29 23:59:59'`,
    ],
    [
      `date >= DATE '2025-02-01' AND date < DATE '2025-04-01'`,
      '2025-12',
      `date >= DATE '2025-11-01' AND date < DATE '2026-01-01'`,
    ],
    [`d >= '2025-01-01' AND d <= '2025-03-31'`, '2025-Q2', `d >= '2025-04-01' AND d <= '2025-06-30'`],
    [
      `d >= '2025-03-01' AND d < DATE '2025-03-01' + INTERVAL 1 MONTH`,
      '2025-04',
      `d >= '2025-04-01' AND d < DATE '2025-04-01' + INTERVAL 1 MONTH`,
    ],
    [
      `date_trunc('month', d) = make_date(2025, 3, 1)`,
      '2025-04',
      `date_trunc('month', d) = DATE '2025-04-01'`,
    ],
    [
      `year(d) = 2025 AND extract(month FROM d) = 3`,
      '2026-01',
      `year(d) = 2026 AND extract(month FROM d) = 1`,
    ],
    [
      `(年 = 2025 AND 月 = 3) OR (年 = 2025 AND 月 = 2)`,
      '2026-01',
      `(年 = 2026 AND 月 = 1) OR (年 = 2025 AND 月 = 12)`,
    ],
    [`月份 IN ('1月', '12月')`, '2月', `月份 IN ('2月', '1月')`],
    [
      `d::TEXT LIKE '2025-03%' AND who = 'May' AND x > 2025`,
      '2025-10',
      `d::TEXT LIKE '2025-10%' AND who = 'May' AND x > 2025`,
    ],
    [
      `strftime(d, '%Y%m') = '202503' AND d > '2020-01-01'`,
      '2025-04',
      `strftime(d, '%Y%m') = '202504' AND d > '2020-01-01'`,
    ],
    [`月份 IN ('25年12月', '25年11月')`, '2026-01', `月份 IN ('26年1月', '25年12月')`],
    [`strftime(d, '%b-%y') = 'Dec-25'`, '2026-01', `strftime(d, '%b-%y') = 'Jan-26'`],
    [`d = '2025-03-15'`, '2025-04-02', `d = '2025-04-02'`],
  ])('%s', async (test, period, expected) => {
    expect((await repeated(where(test), period)).code).toBe(where(expected));
  });

  test('behind the aliases of a year and a month', async () => {
    const sql = (year: number, month: number) =>
      `FROM (SELECT year(d) y, extract(month FROM d) AS m FROM df_t) WHERE y = ${year} AND m = ${month}`;
    expect((await repeated(sql(2025, 3), '2026-01')).code).toBe(sql(2026, 1));
  });

  test('in pandas code and its captions', async () => {
    const block = (month: number, who: string) =>
      `m = df[(df['d'].dt.year == 2025) & (df.d.dt.month == ${month}) & (df['who'] == '${who}')]\nplt.title(f"2025年${month}月 ${who} {len(m)}")`;
    const { code } = await repeated(block(3, 'Ann'), '2025-04', {
      language: 'python',
      given: { who: "O'B" },
    });
    expect(code).toBe(block(4, String.raw`O\x27B`));
  });

  test('but not into two years that the code tests as one', async () => {
    await expect(repeated(where('年 = 2025 AND 月 IN (2, 3)'), '2026-01')).rejects.toThrow('two years');
  });
});

describe('the year so far', () => {
  const MONTH_ENDS = ['2025-01-31', '2025-03-31', '2025-04-30', '2025-12-31', '2026-01-31'];
  const byDates = (end: string) =>
    `SELECT sum(x) FILTER (d BETWEEN '${end.slice(0, 7)}-01' AND '${end}') AS 本月, sum(x) FILTER (d BETWEEN '${end.slice(0, 4)}-01-01' AND '${end}') AS 本年累计 FROM df_t`;
  const byNumbers = (end: string) =>
    `SELECT sum(x) AS ytd FROM df_t WHERE year(d) = ${end.slice(0, 4)} AND month(d) BETWEEN 1 AND ${Number(end.slice(5, 7))}`;

  test.each(MONTH_ENDS.slice(1).map((end, at) => [MONTH_ENDS[at]!, end]))(
    'to %s starts in January when it runs to %s',
    async (saved, end) => {
      for (const sql of [byDates, byNumbers])
        expect(await repeated(sql(saved), end.slice(0, 7))).toMatchObject({ code: sql(end), notes: [] });
    },
  );

  test('is not read into a whole year', async () => {
    const sql = (year: number) =>
      `SELECT sum(x) FILTER (d BETWEEN '${year}-01-01' AND '${year}-12-31') AS 累计 FROM df_t`;
    expect((await repeated(sql(2024), '2025')).code).toBe(sql(2025));
  });

  test('is not taken for a quarter when nothing says which it is', async () => {
    const { code, notes } = await repeated(byDates('2025-03-31').replace('本年累计', 'b'), '2025-04');
    expect(code).toContain(`BETWEEN '2025-01-01' AND '2025-03-31'`);
    expect(notes).toHaveLength(2);
  });
});

test.each([
  [`strftime(d, '%y%m') = '2503'`, ['2503']],
  [`substr(d::TEXT, 6, 2) = '03'`, ['03']],
  [`mm = '03'`, ['03']],
  [`who LIKE '202503%'`, ['202503%']],
  [`d >= '2025-01-01' AND d < '2025-03-01'`, ['2025-01-01', '2025-03-01']],
  [`月 IN (1, 2, 3)`, ['1', '2', '3']],
  [`month(d) <= 3`, ['3']],
  [`d >= '2024-06-01'`, ['2024-06-01']],
  [`x / 630.75 > 0.5`, ['630.75']],
])('%s has parameters that the user is told about', async (test, values) => {
  const { parameters, notes } = await repeated(where(test));
  expect(parameters.filter(({ kind }) => kind === 'fixed').map(({ value }) => value)).toEqual(values);
  expect(notes).toHaveLength(values.length);
});

test.each([
  [`sum(x) / 31`, ['31']],
  [`'Sales grew 12.5%'`, ['Sales grew 12.5%']],
  [`CASE WHEN x > x THEN 'grew 10%' END, 'Over 1,000', x / 100`, []],
])('what %s keeps of the saved month is said', async (list, values) => {
  const { parameters } = await repeated(
    `SELECT ${list} FROM df_t WHERE year(d) = 2025 AND month(d) = 3`,
    '2025-04',
  );
  expect(parameters.filter(({ kind }) => kind === 'fixed').map(({ value }) => value)).toEqual(values);
});

test('an alias keeps its period for as long as the dates that it names are kept', async () => {
  const sql = `SELECT sum(x) AS "3月上旬" FROM df_t WHERE d BETWEEN '2025-03-01' AND '2025-03-10'`;
  expect((await repeated(sql)).code).toContain('3月上旬');
  expect((await repeated(sql, undefined, { given: { d_2: '2025-04-10' } })).code).toContain('本期上旬');
});

test('an alias loses a period that nothing in the code stands for', async () => {
  const { code } = await repeated('SELECT sum(x) AS "3月合计" FROM df_t ORDER BY "3月合计"');
  expect(code).toBe('SELECT sum(x) AS 本期合计 FROM df_t ORDER BY 本期合计');
});

test('quartiles are no quarters', async () => {
  const sql = 'SELECT quantile_cont(x, 0.25) AS q1, median(x) AS q2, quantile_cont(x, 0.75) AS q3 FROM df_t';
  expect((await repeated(sql)).code).toBe(sql);
});

test('a mapped column is renamed where it is a column, and not where it is a keyword', async () => {
  const { code } = await repeated('SELECT t.date::date, max(date) FROM df_t t', undefined, {
    mapping: { date: 'd' },
  });
  expect(code).toBe('SELECT t.d::date, max(d) FROM df_t t');
});

test("a caption that states March's amount is not passed off as April's", async () => {
  const { code, notes } = await repeated(`df.plot(title='3月达 120 万')`, undefined, { language: 'python' });
  expect(code).toContain('3月达 120 万');
  expect(notes).toEqual([expect.stringContaining('is still 3月达 120 万')]);
});
