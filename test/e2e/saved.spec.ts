import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { scratchFolder } from '../support/storage.js';

const HEADER = ['日期', '区域', '销售额'];
const TO_MARCH = [
  ['2025-02-10', '华东', 100.5],
  ['2025-03-01', '华东', 310.25],
  ['2025-03-31', '华南', 320.5],
];
const APRIL = [
  ['2025-04-01', '华东', 410.75],
  ['2025-04-30', '华北', 420.5],
];

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;
let march: number;
let april: number;

const upload = async (sheets: Record<string, unknown[][]>) =>
  (await user.upload('销售.xlsx', workbook(sheets))).id;
const save = async ({ task_id }: any, name?: string) =>
  `/api/saved-analyses/${(await user.ok('POST', '/api/saved-analyses', { task_id, name })).id}`;
const run = (saved: string, file: number, rest = {}) =>
  user.ok('POST', `${saved}/run`, { file_ids: [file], ...rest });
const preview = (saved: string, file: number, rest = {}) =>
  user.ok('POST', `${saved}/preview`, { file_ids: [file], ...rest });

async function saveQuery(sql: string, file = march) {
  model.script(code(sql), done('见结果。'));
  return save(await user.ask('看看', { file_ids: [file] }));
}

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
  user = await atrium.newUser();
  march = await upload({ 销售: [HEADER, ...TO_MARCH] });
  april = await upload({ 销售: [HEADER, ...TO_MARCH, ...APRIL] });
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

describe("a model's analysis", () => {
  test('has the number of places in a ranking as a parameter, and not as a filter on the amount', async () => {
    const saved = await saveQuery(
      'SELECT 区域, sum(销售额) FROM df GROUP BY 1 QUALIFY rank() OVER (ORDER BY sum(销售额) DESC) <= 1',
    );
    expect((await run(saved, april, { parameters: { rank: 2 } })).results[0].row_count).toBe(2);
  });

  test("gives April's figures and chart, with nothing of March and no model", async () => {
    model.script(
      code('SELECT * FROM df LIMIT 1'),
      code(`-- 华南领先
SELECT 区域, sum(销售额) AS "3月销售额" FROM df WHERE 日期 >= DATE '2025-03-01' AND 日期 < DATE '2025-04-01' GROUP BY 1 ORDER BY 2 DESC`),
      'ACTION: TOOL\n```json\n{"name": "chart", "input": {"type": "bar", "result": "r2"}}\n```',
      done('3月华南领先，为 320.50。'),
    );
    const saved = await save(await user.ask('3月哪里卖得好', { file_ids: [march] }), '2025年3月销售月报');
    expect(JSON.stringify(await user.ok('GET', saved))).not.toMatch(/领先|320|LIMIT/);
    expect((await preview(saved, april)).parameters).toMatchObject([
      {
        name: 'period',
        value: '2025-04',
        saved_value: '2025-03',
        options: ['2025-04', '2025-03', '2025-02'],
      },
      { name: 'sheet', value: 'df_销售' },
    ]);

    model.script();
    const again = await run(saved, april);
    expect(model.requests).toEqual([]);
    expect(again.results).toMatchObject([
      {
        columns: ['区域', '4月销售额'],
        rows: [
          ['华北', '420.50'],
          ['华东', '410.75'],
        ],
      },
    ]);
    expect(again.figures).toMatchObject([
      { text: '420.50', verified: true },
      { text: '410.75', verified: true },
    ]);
    expect(again.charts).toMatchObject([{ type: 'bar', title: expect.stringContaining('4月') }]);
    const session = [
      await user.ok('GET', `/api/sessions/${again.session_id}/messages`),
      (await user.ok('GET', '/api/sessions'))[0],
    ];
    expect(JSON.stringify(session)).not.toMatch(/3月|2025-03|领先/);
    expect((await run(saved, april, { parameters: { period: '2025-02' } })).results[0].rows).toEqual([
      ['华东', '100.50'],
    ]);
  });

  test('writes a filter value as text, follows it in aliases, and says when the file lacks it', async () => {
    const saved = await saveQuery(`SELECT sum(销售额) AS 华南销售额 FROM df WHERE 区域 = '华南'`);
    const onlyApril = await upload({ Sheet1: [HEADER, ...APRIL] });
    expect((await run(saved, onlyApril)).reply).toContain('列“区域”中没有“华南”');
    expect((await run(saved, april, { parameters: { 区域: '华北' } })).results).toMatchObject([
      { columns: ['华北销售额'], rows: [['420.50']] },
    ]);
    expect((await run(saved, april, { parameters: { 区域: `O'Neil "East"` } })).results[0].rows).toEqual([
      [null],
    ]);
    const misspelt = await user.call('POST', `${saved}/run`, {
      file_ids: [april],
      parameters: { 地区: '华北' },
    });
    expect(misspelt).toMatchObject({ status: 400, body: { error: { code: 'UNKNOWN_PARAMETER' } } });
  });

  test('names a missing sheet and column, and runs once they are mapped', async () => {
    const saved = await saveQuery('SELECT sum(销售额) AS 合计 FROM df_销售');
    const changed = await upload({ 销售明细: [['日期', '区域', '销售额(万元)'], ...APRIL] });
    expect(await run(saved, changed)).toMatchObject({ answered: false, results: [] });
    expect((await preview(saved, changed)).missing).toMatchObject([
      { kind: 'sheet', name: 'df_销售', suggestion: 'df_销售明细' },
    ]);

    const [column] = (await preview(saved, changed, { mapping: { 销售: '销售明细' } })).missing;
    expect(column).toMatchObject({ kind: 'column', name: '销售额', suggestion: '销售额(万元)' });
    const mapped = await run(saved, changed, { mapping: { 销售: '销售明细', 销售额: column.suggestion } });
    expect(mapped.results[0].rows).toEqual([['831.25']]);
    expect(mapped.reply).toContain('单位现为万元');
  });

  test('moves sheets and columns that are named for their periods', async () => {
    const month = (amount: number) => [
      ['区域', '金额'],
      ['华东', amount],
      ['华南', 1],
    ];
    const bySheet = await saveQuery(
      'SELECT (SELECT sum(金额) FROM df_3月) - (SELECT sum(金额) FROM df_2月) AS "3月增量"',
      await upload({ '2月': month(20), '3月': month(30) }),
    );
    const sheets = await upload({ '2月': month(20), '3月': month(30), '4月': month(45) });
    expect((await run(bySheet, sheets)).results).toMatchObject([{ columns: ['4月增量'], rows: [[15]] }]);

    const wide = (...row: unknown[]) =>
      upload({
        收入: [
          ['区域', '3月', '4月', '5月'],
          ['华东', ...row],
          ['华南', ...row],
        ],
      });
    const byColumn = await saveQuery('SELECT sum("3月") FROM df', await wide(3));
    expect((await run(byColumn, await wide(3, 4))).results[0].rows).toEqual([[8]]);
  });

  test('names a new region when the query had listed them all, and only then', async () => {
    const listing = (regions: string) => saveQuery(`SELECT sum(销售额) FROM df WHERE 区域 IN (${regions})`);
    expect((await run(await listing(`'华东', '华南'`), april)).reply).toContain('不含新出现的：华北');
    expect((await run(await listing(`'华东'`), april)).reply).not.toContain('⚠');
  });

  test('says that dates it cannot move are still the saved ones', async () => {
    const saved = await saveQuery(
      `SELECT sum(销售额) FROM df WHERE 日期 BETWEEN '2025-03-01' AND '2025-03-20'`,
    );
    expect((await run(saved, april)).reply).toContain('仍为保存时的 2025-03-20');
    const given = await run(saved, april, { parameters: { 日期: '2025-04-01', 日期_2: '2025-04-20' } });
    expect(given.results[0].rows).toEqual([['410.75']]);
    expect(given.reply).not.toContain('⚠');
  });
});

test.each([
  ['chart', { type: 'pie', x: '区域', y: ['销售额'] }, true],
  ['statistics', { kind: 'share', by: '区域', value: '销售额' }, true],
  ['statistics', { kind: 'period_on_period', value: '销售额', period: 'month' }, true],
  ['statistics', { kind: 'trend', value: '销售额', period: 'month' }, false],
  ['profiler', {}, true],
])('the %s tool with %j repeats as it would run afresh', async (tool, input, isFiltered) => {
  const call = (file: number, period: string) =>
    user.with({ 'accept-language': 'zh' }).ok('POST', `/api/tools/${tool}`, {
      file_ids: [file],
      input: { ...input, filters: isFiltered ? [{ column: '日期', values: [period] }] : [] },
    });
  const again = await run(await save(await call(march, '2025-03')), april);
  const fresh = await call(april, '2025-04');
  const contents = ({ results }: any) =>
    results.map(({ title, columns, rows }: any) => ({ title, columns, rows }));
  expect(contents(fresh)).toEqual(expect.arrayContaining(contents(again)));
  expect(contents(again)[0]).toEqual(contents(fresh)[0]);
  expect(again.charts.map(({ figure }: any) => figure)).toEqual(
    fresh.charts.map(({ figure }: any) => figure),
  );
  expect(again.figures.filter(({ verified }: any) => !verified)).toEqual([]);
});

test("a tool's repeated rates are percentages, also those that were empty when it was saved", async () => {
  const saved = await save(
    await user.with({ 'accept-language': 'zh' }).ok('POST', '/api/tools/statistics', {
      file_ids: [await upload({ 销售: [HEADER, ...TO_MARCH.slice(1)] })],
      input: { kind: 'period_on_period', value: '销售额', period: 'month' },
    }),
  );
  const { reply } = await run(saved, april);
  expect(reply).toContain('工作表：销售\n');
  expect(reply).toMatch(/\| 2025-04 \| 831\.25 \|.* 31\.79% \|/);
});

test('a tool repeats over months that are written as text, or laid across columns', async () => {
  const repeat = async (sheet: (months: number[]) => unknown[][], input: (month: string) => object) => {
    const [before, after] = [
      await upload({ 收入: sheet([1, 2, 3]) }),
      await upload({ 收入: sheet([1, 2, 3, 4]) }),
    ];
    const call = (file: number, month: string) =>
      user.ok('POST', '/api/tools/statistics', {
        file_ids: [file],
        input: { kind: 'period_on_period', ...input(month) },
      });
    const again = await run(await save(await call(before, '3月')), after);
    expect(again.results[0].rows).toEqual((await call(after, '4月')).results[0].rows);
    expect(again.reply).not.toContain('⚠');
  };
  await repeat(
    (months) => [
      ['年份', '月份', '收入'],
      [2024, '12月', 5],
      ...months.map((month) => [2025, `${month}月`, month * 11]),
    ],
    (month) => ({
      date: '月份',
      filters: [
        { column: '年份', values: [2025] },
        { column: '月份', values: [month] },
      ],
    }),
  );
  await repeat(
    (months) => [
      ['区域', ...months.map((month) => `2025年${month}月`)],
      ['华东', ...months],
      ['华南', ...months],
    ],
    () => ({ table: 'df_收入_long' }),
  );
});

test('is renamed and deleted, by its owner alone, and keeps the internal-only mark', async () => {
  const secret = await upload({ 销售: [HEADER, ...TO_MARCH] });
  const saved = await saveQuery('SELECT count(*) FROM df', secret);
  await user.ok('PUT', `/api/files/${secret}`, { internal_only: true });
  expect(await user.ok('PUT', saved, { name: '行数' })).toMatchObject({ name: '行数', internal_only: true });
  const { session_id } = await run(saved, april);
  expect((await user.ok('GET', '/api/sessions'))[0]).toMatchObject({ id: session_id, internal_only: true });

  const stranger = await atrium.newUser();
  expect((await stranger.call('GET', saved)).status).toBe(404);
  expect(await stranger.ok('GET', '/api/saved-analyses')).toEqual([]);
  await user.ok('DELETE', saved);
  expect((await user.call('GET', saved)).status).toBe(404);
});

test("the command saves the rules' answer and repeats it", async () => {
  const folder = scratchFolder();
  const [recipe, before, after] = ['a.json', 'sales-2025-04-02.csv', 'sales-2025-06-01.csv'].map((name) =>
    join(folder, name),
  ) as [string, string, string];
  writeFileSync(before, [HEADER, ...TO_MARCH].join('\n'));
  writeFileSync(after, [['日期', '区域', '销售金额'], ...TO_MARCH, ...APRIL].join('\n'));
  expect(await runCommand(['ask', before, '2025年3月各区域销售额', '--save', recipe])).toMatchObject({
    status: 0,
  });

  const [refused, mapped] = await Promise.all([
    runCommand(['run', recipe, after]),
    runCommand(['run', recipe, after, '--map', '销售额=销售金额', '--json']),
  ]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('--map "销售额=销售金额"') });
  expect(mapped).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('period = 2025-04 (was 2025-03)'),
  });
  const { reply } = JSON.parse(mapped.stdout);
  expect(reply).toMatch(/华北 \| 420\.50/);
  expect(reply).not.toMatch(/3月|2025-03|320/);
});
