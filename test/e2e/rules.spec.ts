import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { done, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

const SALES = [
  '日期,区域,产品,销售额,运费(含税),运费(不含税)',
  '2024-03-05,华东,台灯,100,11,10',
  '2025-03-05,华东,台灯,150,22,20',
  '2025-03-31,华南,书柜,50,33,30',
  '2025-04-30,华东,书柜,700,44,40',
].join('\n');

let atrium: Atrium;
let user: Client;
let file_ids: number[];

beforeAll(async () => {
  atrium = await Atrium.start();
  user = await atrium.admin();
  file_ids = [(await user.upload('明细.csv', SALES)).id];
});
afterAll(() => atrium.stop());

const ask = (message: string, rest = {}) => user.ask(message, { file_ids, ...rest });
const reply = ({ task_id, form }: any, action: string, values?: object) =>
  user.call('POST', `/api/task/${task_id}/input`, { form_id: form.id, action, values });

test('growth, shares and charts keep to the filters, and every figure is verified', async () => {
  const growth = await ask('2025年3月华东销售额同比');
  const share = await ask('2025年华南销售额占比');
  const chart = await ask('华东各产品销售额柱状图');

  expect(growth.reply).toMatch(/50(\.00)?%/);
  expect(share.reply).toContain('5.56%');
  expect(chart.charts).toMatchObject([{ type: 'bar', figure: { data: [{ y: [700, 250] }] } }]);
  expect(
    [growth, share, chart].flatMap(({ figures }) => figures).filter(({ verified }) => !verified),
  ).toEqual([]);
});

test('a comparison, a chart of growth and an average of percentages are verified', async () => {
  const rates = 'Month,Sales,Margin\n2025-01-01,100,10%\n2025-02-01,150,25%\n2025-03-01,120,40%';
  const ids = { file_ids: [(await user.upload('rates.csv', rates)).id] };
  const compared = await ask('sales growth from January to March', ids);
  const chart = await ask('line chart of month on month sales', ids);
  const margin = await ask('margin month on month', ids);

  expect(compared.reply).toContain('| 120 | 100 | +20 | +20.00% |');
  expect(compared.reply).not.toContain('Take care');
  expect(chart.charts).toMatchObject([{ type: 'line', figure: { data: [{ y: [50, -20] }] } }]);
  expect(margin.reply).toContain('| 40.00% | 25.00% | +15.00 pp |');
  expect(
    [compared, chart, margin].flatMap(({ figures }) => figures).filter(({ verified }) => !verified),
  ).toEqual([]);
});

test("a statement's profit is looked up, and months across columns are read as periods", async () => {
  const book = workbook({
    利润表: [
      ['项目', '本期金额'],
      ['一、营业收入', 1000],
      ['减：营业成本', 675],
      ['二、利润总额', 325],
      ['减：所得税费用', 80],
      ['三、净利润', 245],
    ],
    产量: [
      ['车间', '1月', '2月', '3月', '4月'],
      ['甲', 1, 2, 4, 8],
      ['乙', 10, 20, 40, 80],
    ],
  });
  const ids = { file_ids: [(await user.upload('报表.xlsx', book)).id] };

  expect((await ask('净利润是多少', ids)).results[0].rows).toEqual([[245]]);
  expect((await ask('一季度产量', ids)).results[0].rows).toEqual([[77]]);
});

describe('a form', () => {
  test('outlasts a wrong value, a later question and a restart, and takes one of two replies', async () => {
    const asked = await ask('3月的运费合计');
    const { task_id, form } = asked;
    expect(asked).toMatchObject({
      status: 'input_required',
      form: { kind: 'question', fields: [{ name: 'year', options: [{ value: '2024' }, { value: '2025' }] }] },
    });
    expect((await reply(asked, 'accept', { year: '2023' })).status).toBe(400);
    expect((await reply(asked, 'accept')).status).toBe(400);
    const { session_id } = await user.ok('GET', `/api/task/${task_id}/status`);
    expect(await ask('销售额合计', { session_id })).toMatchObject({ answered: true });

    await atrium.restart('SIGKILL');
    expect(await user.ok('GET', `/api/task/${task_id}/status`)).toMatchObject({
      status: 'input_required',
      form,
    });
    const both = await Promise.all([1, 2].map(() => reply(asked, 'accept', { year: '2025' })));
    expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);

    const next = both.find(({ status }) => status === 200)!.body;
    expect((await reply(asked, 'accept', { year: '2024' })).status).toBe(409);
    const { body } = await reply(next, 'accept', { column: '运费(不含税)' });
    expect(body).toMatchObject({ status: 'done', answered: true });
    expect(body.results[0].rows).toEqual([[50]]);

    const events = await user.events(task_id);
    expect(events.filter(({ type }) => type === 'input_required').map((event) => event.form)).toEqual([
      form,
      next.form,
    ]);
    expect(events.at(-1).type).toBe('done');
  });

  test.each(['decline', 'cancel'])(
    'ends unanswered after %s, and the reply lists the choices',
    async (action) => {
      const { body } = await reply(await ask('运费合计'), action);
      expect(body).toMatchObject({
        answered: false,
        reply: expect.stringContaining('运费(含税)、运费(不含税)'),
      });
    },
  );

  test('is closed to others, and once its task is cancelled', async () => {
    const asked = await ask('运费合计');
    const path = `/api/task/${asked.task_id}`;
    const input = { form_id: asked.form.id, action: 'decline' };
    expect((await (await atrium.newUser()).call('POST', `${path}/input`, input)).status).toBe(404);

    await user.ok('POST', `${path}/cancel`);
    expect((await reply(asked, 'decline')).status).toBe(409);
    expect((await user.events(asked.task_id)).at(-1)).toMatchObject({ type: 'error', code: 'CANCELLED' });
  });
});

test('with a model, the first chart keeps to a filter or is not drawn, and no form is asked', async () => {
  const model = await ScriptedModel.start();
  try {
    await atrium.restart('SIGTERM', model.env('internal'));
    model.script(done('见图。'), done('见图。'), done('见图。'));

    expect((await ask('不含华南的各产品销售额柱状图')).charts).toMatchObject([
      { figure: { data: [{ y: [700, 250] }] } },
    ]);
    expect(await ask('华西各产品销售额柱状图')).toMatchObject({ mode: 'model', charts: [] });
    expect(await ask('三月各产品销售额柱状图')).toMatchObject({ status: 'done', charts: [] });
  } finally {
    await model.stop();
  }
});
