import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

const BUDGET = [
  ['2025年度预算表'],
  ['单位：万元'],
  ['区域', '部门', '预算'],
  ['华东', '销售部', 700],
  [null, '研发部', 140],
  [null, '小计', 840],
  ['华南', '销售部', 250],
  [null, '研发部', 110],
  [null, '小计', 360],
  ['合计', null, 1200],
];

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;
let file_ids: number[];

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
  user = await atrium.admin();
  file_ids = [(await user.upload('预算.xlsx', workbook({ 预算: BUDGET }, 'xlsx', ['A4:A6', 'A7:A9']))).id];
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

test("a column's unit reaches the prompt and the result, and the check honours it", async () => {
  const report = done('预算共 1,200 万元，不是 1,200 元。');
  model.script(code('SELECT sum(预算) AS total FROM df'), report, report);
  const { results, figures } = await user.ask('预算一共多少？', { file_ids });

  const [system, , , observation] = model.requests.at(-1)!.body.messages;
  expect(system.content).toContain('"预算": number in 万元');
  expect(system.content).toContain('2025年度预算表');
  expect(observation.content).toContain('total (万元)\n1200');
  expect(results[0]).toMatchObject({ units: ['万元'], rows: [[1200]] });
  expect(figures.map(({ verified }: any) => verified)).toEqual([true, false]);
});

test('total rows are in a table of their own, which the prompt names', async () => {
  model.script(code('SELECT label, 预算 FROM df_预算_totals'), code('FROM df'), done('合计 1,200 万元。'));
  const { results, figures } = await user.ask('表里的合计是多少？', { file_ids });

  expect(model.requests.at(-1)!.body.messages[0].content).toMatch(/in df_预算_totals.*"合计"/);
  expect(results[0].rows.map(([, amount]: unknown[]) => amount)).toEqual([840, 360, 1200]);
  expect(results[1]).toMatchObject({ columns: ['区域', '部门', '预算'], row_count: 4 });
  expect(figures).toMatchObject([{ verified: true, result: 'r1', row: 2 }]);
});
