import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import * as XLSX from 'xlsx';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

const HEADER = ['区域', '金额（万元）'];
const BY_REGION = 'SELECT 区域, sum("金额（万元）") AS 合计 FROM df GROUP BY 1';

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;
let file_ids: number[];

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
  user = await atrium.newUser();
  const sheets = { 明细: [['销售明细表'], [], HEADER, ['华东', 120.5], ['华南', 80], ['华东', 30]] };
  file_ids = [(await user.upload('销售.xlsx', workbook(sheets))).id];
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

function answer(sql: string, report = '完成。') {
  model.script(code(sql), done(report));
  return user.ask('看看/数据', { file_ids });
}

test("a filter's number that is given to another value is sent back, and marked if it stays", async () => {
  const { figures, reply } = await answer(
    `SELECT sum("金额（万元）") FROM df WHERE 区域 = '华东'`,
    '华南合计 150.5 万元。',
  );
  expect(figures).toMatchObject([{ verified: false, belongs_to: '华东', result: 'r1' }]);
  expect(reply).toContain('是“华东”的值');
  expect(model.requests).toHaveLength(3);
});

test('a filter that matches nothing is told to the model, and to the user unless it was put right', async () => {
  const count = (region: string) => `SELECT count(*) AS n FROM df WHERE 区域 = '${region}'`;
  const { reply } = await answer(count('华东区'), '没有记录。');
  expect(reply).toContain('最接近的值："华东"');
  expect(model.requests[1]!.body.messages.at(-1).content).toContain('最接近的值："华东"');

  model.script(code(count('华东区')), code(count('华东')), done('华东有 2 笔。'));
  expect((await user.ask('有几笔', { file_ids })).reply).toBe('华东有 2 笔。');
});

test('a figure leads to its rows in the sheet, for its owner alone', async () => {
  const { task_id } = await answer(BY_REGION, '华东 150.5，另有 999。');
  const path = `/api/task/${task_id}`;
  expect(await user.ok('GET', `${path}/figures/0`)).toMatchObject({
    result: { code: BY_REGION },
    source: { row_count: 2, rows: [4, 6].map((row) => ({ file: '销售.xlsx', sheet: '明细', row })) },
  });
  expect(await user.ok('GET', `${path}/figures/1`)).toMatchObject({
    source: null,
    note: expect.stringContaining('No computed'),
  });

  const other = await atrium.newUser();
  const calls = [
    other.call('GET', `${path}/figures/0`),
    other.call('GET', `${path}/results/r1`),
    ...['figures/2', 'results/r9', 'figures/-1', 'results/r1?format=pdf'].map((rest) =>
      user.call('GET', `${path}/${rest}`),
    ),
  ];
  expect((await Promise.all(calls)).map(({ status }) => status)).toEqual([404, 404, 404, 404, 400, 400]);
});

describe('a download', () => {
  const download = (taskId: string, format: string) =>
    fetch(`${atrium.url}/api/task/${taskId}/results/r1?format=${format}`, { headers: user.headers });

  test('is whole, typed and inert', async () => {
    const { task_id } = await answer(`
      SELECT "金额（万元）" AS 金额, DATE '2025-03-01' AS day, '007' AS code, 110101199003070011 AS id, '=1+1' AS "@note",
        repeat('长', CASE WHEN range = 1200 THEN 3000 ELSE 1 END) || '<"&' AS text
      FROM df, range(1201) WHERE 区域 = '华南' ORDER BY range`);

    const response = await download(task_id, 'xlsx');
    expect(response.headers.get('content-disposition')).toContain(encodeURIComponent('看看-数据-r1.xlsx'));
    const sheet = XLSX.read(await response.arrayBuffer()).Sheets.r1!;
    expect(sheet['!ref']).toBe('A1:F1202');
    expect([...'ABCDEF'].map((column) => sheet[`${column}1202`].v)).toEqual([
      80,
      45717,
      '007',
      '110101199003070011',
      '=1+1',
      `${'长'.repeat(3000)}<"&`,
    ]);
    expect([sheet.A1.v, sheet.B2.w, sheet.E2.f]).toEqual(['金额 (万元)', '2025-03-01', undefined]);

    const lines = Buffer.from(await (await download(task_id, 'csv')).arrayBuffer())
      .toString()
      .split('\r\n');
    expect(lines).toHaveLength(1203);
    expect(lines.slice(0, 2)).toEqual([
      "\uFEFF金额 (万元),day,code,id,'@note,text",
      `80.0,2025-03-01,"007\t","110101199003070011\t",'=1+1,"长<""&"`,
    ]);
  });

  test.each([
    ['FROM range(1048576)', 'Download it as CSV'],
    [`SELECT repeat('x', 40000)`, 'Cell A2'],
    ['FROM range(60000001)', '60,000,000 cells'],
  ])('of %s is refused', async (sql, cause) => {
    const { task_id } = await answer(sql);
    const { status, body } = await user.call('GET', `/api/task/${task_id}/results/r1`);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  });
});
