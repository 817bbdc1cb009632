import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
  user = await atrium.newUser();
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

async function open(files: Record<string, string | Buffer>) {
  const ids: number[] = [];
  for (const [name, content] of Object.entries(files)) ids.push((await user.upload(name, content)).id);
  const { tables, notes } = await user.ok('GET', `/api/tools/tables?file_ids=${ids.join(',')}`);
  const long = tables.filter(({ sources }: any) => sources.length > 0);
  return {
    names: long.map(({ name }: any) => name),
    columns: long[0]?.columns.map(({ name }: any) => name),
    notes: [...notes, ...long.flatMap((table: any) => table.notes)].join('\n'),
    query: async (sql: string, rest: object = {}) => {
      model.script(code(sql), done('Done.'));
      const { results, agent_steps } = await user.ask('Look.', { file_ids: ids, ...rest });
      return results[0]?.rows.map((row: unknown[]) => row.join(' ')) ?? agent_steps[0].observation;
    },
    ids,
  };
}

const sheet = (amount: number, header = '金额') => [
  ['区域', header],
  ['华东', amount],
  ['华南', amount * 3],
];

test('months across columns are stacked without their totals, quarters or empty months', async () => {
  const rows = [
    ['2025年销售'],
    ['单位：万元'],
    ['区域', '1月', '2月', '3月', '第一季度', '4月', '合计'],
    ['华东', 10, 20.5, 30, 60.5, null, 60.5],
    ['华南', 1, null, 4, 5, null, 5],
  ];
  const { names, columns, notes, query } = await open({ 'a.xlsx': workbook({ 销售: rows }) });
  expect([names, columns]).toEqual([['df_销售_long'], ['月份', '区域', '数值']]);
  expect(notes).toMatch(/taken from the title[^]*"第一季度", "合计"[^]*empty: "4月"/);
  expect(await query('SELECT 月份, sum(数值) FROM df_销售_long GROUP BY 1 ORDER BY 1')).toEqual([
    '2025-01-01 11.0',
    '2025-02-01 20.5',
    '2025-03-01 34.0',
  ]);
  const prompt = JSON.stringify(model.requests.at(-1));
  expect(prompt).toContain('Never add one to its sources');
  expect(prompt).toContain('number in 万元, 5 non-null, at least 2 distinct, from 1 to 30');
  expect(await query('SELECT count(*) FROM df')).toEqual(['2']);
  expect(await query('SELECT count(*) FROM df', { active_table: 'df_销售_long' })).toEqual(['6']);
});

test('two-level headers give a column for each measure, and an unknown year is said', async () => {
  const rows = [
    ['区域', '9月', null, '10月', null],
    [null, '收入', '成本', '收入', '成本'],
    ['华东', 10, 7, 20, 9],
    ['华南', 30, 8, 50, 6],
  ];
  const { columns, query } = await open({
    'b.xlsx': workbook({ 损益: rows }, 'xlsx', ['A1:A2', 'B1:C1', 'D1:E1']),
  });
  expect(columns).toEqual(['月份（年份未知）', '区域', '收入', '成本']);
  expect(await query('SELECT #1, sum(收入 - 成本) FROM df_损益_long GROUP BY 1 ORDER BY 1')).toEqual([
    '09月 25',
    '10月 55',
  ]);
});

test("a file's year is not given to months that run into the next, or to rows with their own", async () => {
  const turning = await open({ 'plan 2025.csv': 'Team,Nov,Dec,Jan\nRed,1,2,7\nBlue,4,5,6\n' });
  expect(await turning.query('SELECT DISTINCT #1 FROM df_plan_2025_long ORDER BY 1')).toEqual([
    '(01) Nov',
    '(02) Dec',
    '(03) Jan',
  ]);
  const yearly = await open({ 'rain 2025.csv': 'Year,Jan,Feb\n2023,1,2\n2024,4,5\n' });
  expect(yearly.columns).toEqual(['Month (year unknown)', 'Year', 'Value']);
});

test('headers that are dates of month ends or starts are months', async () => {
  const day = (serial: number) => ({ t: 'n', v: serial, z: 'mmm-yy' });
  const rows = [
    ['Team', day(45_658), day(45_689), day(45_717)],
    ['Red', 1, 2, 7],
    ['Blue', 4, 5, 6],
  ];
  const { query } = await open({ 'c.xlsx': workbook({ Plan: rows }) });
  expect(await query('SELECT min(Month), max(Month), sum(Value) FROM df_Plan_long')).toEqual([
    '2025-01-01 2025-03-01 25',
  ]);
});

test('sheets of one layout are stacked without the summary, a quarter or a sheet in another unit', async () => {
  const inUnit = (amount: number, unit: string) => [[`单位：${unit}`], ...sheet(amount)];
  const sheets = {
    汇总: inUnit(3, '万元'),
    '1月': inUnit(1, '万元'),
    '2月': inUnit(2, '万元'),
    '3月': inUnit(9000, '元'),
    Q1: inUnit(3, '万元'),
  };
  const { names, notes, query } = await open({ '2025年报.xlsx': workbook(sheets) });
  expect(names).toEqual(['df_all_months']);
  expect(notes).toMatch(/Not included.*df_3月/);
  expect(await query('SELECT 月份, sum(金额) FROM df_all_months GROUP BY 1 ORDER BY 1')).toEqual([
    '2025-01-01 4',
    '2025-02-01 8',
  ]);
});

test('files are stacked by the periods in their names, and wide tables by their years', async () => {
  const files = await open({
    'sales_2025-02.csv': 'Team,Sales\nRed,2.25\n',
    'sales_2025-01.csv': 'Team,Sales\nRed,1\n',
  });
  expect(await files.query('FROM df_sales_all_months ORDER BY 1')).toEqual([
    '2025-01-01 Red 1.00',
    '2025-02-01 Red 2.25',
  ]);

  const year = (first: number) => [
    ['Team', 'Q1', 'Q2'],
    ['Red', first, 5],
    ['Blue', 7, 9],
  ];
  const years = await open({ 'd.xlsx': workbook({ 2024: year(1), 2025: year(3) }) });
  expect(years.names).toEqual(['df_all_quarters', 'df_2024_long', 'df_2025_long']);
  const input = { table: 'df_all_quarters', filters: [{ column: 'Quarter', values: ['2025-01'] }] };
  const { body } = await user.call('POST', '/api/tools/profiler', { file_ids: years.ids, input });
  expect(body.error.code).toBe('PERIOD_TOO_FINE');
});

test('overlapping periods are not stacked, and overlapping dates are said', async () => {
  const twice = await open({
    'east.xlsx': workbook({ '1月': sheet(1), '2月': sheet(2) }),
    'west.xlsx': workbook({ '2月': sheet(2), '3月': sheet(3) }),
  });
  expect(twice.names).toEqual(['df_east_all_months', 'df_west_all_months']);
  expect(twice.notes).toContain('cover the same period');

  const january = 'Date,Sales\n2025-01-05,1\n';
  const running = await open({ '2025-01.csv': january, '2025-02.csv': `${january}2025-02-05,2\n` });
  expect(running.notes).toContain('counts twice');
});

test.each([
  ['区域,1月(万元),2月(元)\n华东,1,20000\n华南,2,30000\n', 'differ in unit'],
  ['区域,1月,2月,1月,2月\n华东,1,2,7,4\n华南,5,6,9,8\n', 'comes twice'],
  ['Name,Q1,Q2,Q3,Q4,Q5\nAl,1,2,5,4,5\nBo,5,4,3,2,1\n', /^$/],
  ['Part,1800,1900,2000,2100\nBolt,1,2,5,4\nNut,4,7,1,1\n', /^$/],
  ['Team,2009-10,2010-11\nRed,1,2\nBlue,4,7\n', /^$/],
])('no long table is made of %j', async (csv, reason) => {
  const { names, notes } = await open({ 'odd.csv': csv });
  expect(names).toEqual([]);
  expect(notes).toMatch(reason);
});

test('a table with too many periods to query in good time is not made, and that is said', async () => {
  const days = Array.from({ length: 200 }, (_, at) =>
    new Date(Date.UTC(2025, 0, 1 + at)).toISOString().slice(0, 10),
  );
  const { names, notes } = await open({
    'daily.csv': `City,${days.join()}\nAlder,${days.map((_, at) => at % 7).join()}\n`,
  });
  expect([names, notes]).toEqual([[], expect.stringMatching(/Over the limits.*df_daily_long/)]);
});

test("another user's tables are not listed", async () => {
  const { ids } = await open({ 'mine.csv': 'a,b\n1,2\n' });
  const stranger = await atrium.newUser();
  expect((await stranger.call('GET', `/api/tools/tables?file_ids=${ids[0]}`)).status).toBe(404);
  expect((await user.call('GET', '/api/tools/tables?file_ids=x')).status).toBe(400);
});
