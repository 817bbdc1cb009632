import { describe, expect, test } from '@jest/globals';
import type { PastAnalysis } from '../analysis-records.service.js';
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
  const recipe = await makeRecipe({ analysis, catalog, language: 'zh' } as unknown as PastAnalysis, 'n');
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
    [`d = '2025-03-15'`, '2025-04-02', `d = '2025-04-02'`],
  ])('%s', async (test, period, expected) => {
    expect((await repeated(where(test), period)).code).toBe(where(expected));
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

test.each([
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
