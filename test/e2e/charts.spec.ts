import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { ScriptedModel } from '../support/scripted-model.js';

const SALES = `日期,区域,产品,销售额（万元）,利润,价格,销量
2025-01-05,华东,笔,100.10,10,2,50
2025-01-20,华南,纸,200.20,-30,4,40
2025-02-11,华东,纸,50,5,6,30
2025-04-02,华北,笔,400,20,8,
2025-04-09,,笔,30,1,10,10
`;
// Shop n has n rows, each of the amount n.
const shopRows = Array.from({ length: 20 }, (_, at) => Array(at + 1).fill(at + 1)).flat();
const SHOPS = `Shop,Kind,Amount\n${shopRows.map((n) => `Shop ${n},Kind ${n},${n}`).join('\n')}`;

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;
let sales: number;
let shops: number;

const upload = async (csv: string) => (await user.upload('data.csv', csv)).id;
const call = (file: number, input: object) =>
  user.call('POST', '/api/tools/chart', { file_ids: [file], input });
const sql = (code: string) => `ACTION: CODE\n\`\`\`sql\n${code}\n\`\`\``;
const tool = (input: object) => `ACTION: TOOL\n${JSON.stringify({ name: 'chart', input })}`;

async function draw(file: number, input: object) {
  const { body } = await call(file, input);
  expect(body.error).toBeUndefined();
  expect(body.figures.filter(({ verified }) => !verified)).toEqual([]);
  const [chart] = body.charts;
  return { ...body, chart, traces: chart.figure.data, trace: chart.figure.data[0] };
}

function ask(question: string, file: number, ...replies: string[]) {
  model.script(...replies, 'ACTION: DONE\nDone.');
  return user.ask(question, { file_ids: [file] });
}

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({ ...model.env('internal'), PUBLIC_URL: 'https://atrium.example/' });
  user = await atrium.newUser();
  [sales, shops] = [await upload(SALES), await upload(SHOPS)];
});
afterAll(async () => {
  await atrium.stop();
  await model.stop();
});

describe('the chart tool', () => {
  test('picks axes by type, and shows units and blank labels', async () => {
    const { trace, chart, reply } = await draw(sales, { type: 'bar' });
    expect([trace.x, trace.y]).toEqual([
      ['华北', '华南', '华东', '(blank)'],
      [400, 200.2, 150.1, 30],
    ]);
    expect(chart.figure.layout.yaxis.title.text).toContain('万元');
    expect(reply).toContain('| 华东 | 150.10 |');
  });

  test('groups bars, lays them down, and matches names loosely', async () => {
    const input = { type: 'bar', x: 'shops', y: ['amont'], color: 'kind', horizontal: true };
    const { traces } = await draw(shops, input);
    expect(traces).toHaveLength(12);
    expect(traces.at(-1)).toMatchObject({ name: 'Other', orientation: 'h', y: { length: 16, 0: 'Shop 20' } });
    expect(traces.flatMap(({ x }) => x).reduce((sum, value) => sum + value)).toBe(2870);
  });

  test.each([
    ['sum', 55],
    ['mean', 55 / 15],
    ['count', 15],
    ['max', 5],
    ['min', 1],
  ])('computes the %s of "Other" from its rows', async (aggregate, other) => {
    const { trace, chart } = await draw(shops, { type: 'bar', x: 'Shop', y: ['Amount'], aggregate });
    expect([trace.x.length, trace.x[15]]).toEqual([16, 'Other']);
    expect(trace.y[15]).toBeCloseTo(other);
    expect(chart.note).toContain('Other');
  });

  test('keeps eight slices, and a group that is itself called Other', async () => {
    const { trace } = await draw(await upload(`${SHOPS}\nOther,Kind 1,999`), { type: 'pie', x: 'Shop' });
    expect(trace.labels).toMatchObject({ length: 8, 0: 'Other', 7: 'Other (all the rest)' });
    expect([trace.values[0], trace.values[7]]).toEqual([999, 1015]);
    const filters = [{ column: 'Amount', op: '<=', values: [8] }];
    expect((await draw(shops, { type: 'pie', filters })).trace.labels.at(-1)).toBe('Shop 1');
  });

  test('leaves a gap for a missing month', async () => {
    const { trace, chart } = await draw(sales, { type: 'line' });
    expect(trace.x).toEqual(['2025-01', '2025-02', '2025-03', '2025-04']);
    expect(trace.y).toEqual([300.3, 50, null, 430]);
    expect(chart.note).toContain('gaps');
  });

  test('puts months that are text in order, with their gaps', async () => {
    const { trace } = await draw(await upload('月份,收入\n10月,1\n8月,5\n7月,3\n'), { type: 'line' });
    expect(trace.y).toEqual([3, 5, null, 1]);
  });

  test('draws both kinds of heatmap', async () => {
    const correlations = await draw(sales, { type: 'heatmap', y: ['价格', '销量'] });
    expect(correlations.trace.text).toEqual([
      ['1.00', '-1.00'],
      ['-1.00', '1.00'],
    ]);
    const { trace } = await draw(sales, { type: 'heatmap', x: '区域', color: '产品', y: ['利润'] });
    expect(trace.z[trace.y.indexOf('纸')]).toEqual([null, 5, null, -30]);
  });

  test("keeps a waterfall's order, and adds no subtotal twice", async () => {
    const file = await upload(
      'Item,Amount\nRevenue,100\nCost,-60\nEnding cash,15\nTax,-10\nEnding cash,25\n',
    );
    const { trace } = await draw(file, { type: 'waterfall' });
    expect(trace.y).toEqual([100, -60, 40, -10, 30]);
    expect(trace.measure).toEqual(['relative', 'relative', 'total', 'relative', 'total']);
  });

  test('samples a large scatter evenly, the same each time, and says so', async () => {
    const file = await upload(
      `A,B\n${Array.from({ length: 8000 }, (_, n) => `${n},${n % 7}`).join('\n')}\n5,`,
    );
    const { trace, reply } = await draw(file, { type: 'scatter' });
    expect(new Set(trace.x).size).toBe(5000);
    expect(Math.abs(trace.x.filter((x) => x < 4000).length - 2500)).toBeLessThan(150);
    expect(reply).toMatch(/5,000 of the 8,000 points.*lack of a value: 1\./);
    expect((await draw(file, { type: 'scatter' })).trace.x).toEqual(trace.x);
  });

  test.each([
    [{ type: 'bar', y: ['产品'] }, '产品 is a text column'],
    [{ type: 'scatter', x: '区域' }, '区域 is a text column'],
    [{ type: 'pie', y: ['利润'] }, 'that of 华南 is negative'],
    [{ type: 'bar', x: 'Weather' }, 'No single column is called Weather'],
    [{ type: 'bar', result: 'r1' }, 'There is no result r1'],
    [{ type: 'line', filters: [{ column: '日期', values: ['2020'] }] }, 'nothing to draw'],
  ])('refuses %j', async (input, cause) => {
    expect(await call(sales, input)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  });
});

describe('with a model', () => {
  test.each([
    ['各区域销售额柱状图', 'bar', '各区域的销售额合计（万元）'],
    ['画图看看利润趋势', 'line', '各月的利润合计'],
    ['可视化各产品销量占比', 'pie', '各产品的销量合计'],
    ['相关矩阵画图', 'heatmap', '皮尔逊相关系数矩阵'],
    ['用图表对比华东和华南的平均价格', 'bar', '各区域的价格平均值（区域 = 华东 / 华南）'],
    ['2025年1月各区域各产品销量柱状图', 'bar', '各区域、产品的销量合计（日期 = 2025-01）'],
    ['不含华东的各产品销量饼图', 'pie', '各产品的销量合计（区域 ≠ 华东）'],
    ['Plot 销量 against 价格', 'scatter', '销量 against 价格'],
  ])('%s is drawn before the first turn', async (question, type, title) => {
    const { charts } = await ask(question, sales);
    expect(charts.map((chart) => [chart.type, chart.title])).toEqual([[type, title]]);
  });

  test.each([
    '用代码画分组箱线图',
    'Plot a histogram of 价格',
    '各区域库存柱状图',
    '各区域利润率柱状图',
    '不含退货的各产品销量饼图',
  ])('%s is left to the model', async (question) => expect((await ask(question, sales)).charts).toEqual([]));

  test('months across columns are drawn as a line', async () => {
    const { charts } = await ask('月度趋势折线图', await upload('部门,1月,2月,3月\n甲,1,2,3\n乙,10,20,30\n'));
    expect(charts[0].figure.data[0].y).toEqual([11, 22, 33]);
  });

  test('增减 by month draws the changes between months', async () => {
    const { charts } = await ask('画图看每月利润增减', sales);
    expect(charts[0].figure.data[0].y).toEqual([-20, 25, null, 16, 21]);
  });

  test('an earlier result is drawn as it is, or aggregated on request', async () => {
    const { charts } = await ask(
      'How do shops do?',
      shops,
      sql('SELECT Shop, avg(Amount) AS mean FROM df GROUP BY 1;'),
      tool({ type: 'bar', result: 'r1' }),
      tool({ type: 'bar', result: 'r1', aggregate: 'max' }),
    );
    expect(charts).toMatchObject([
      {
        result: 'r1',
        note: 'Only the largest groups are drawn.',
        figure: { data: [{ y: { length: 15, 0: 20 } }] },
      },
      { result: 'r2', figure: { data: [{ y: { length: 16, 15: 5 } }] } },
    ]);
  });

  test.each([
    `SELECT * FROM (VALUES ('a', 12), ('b', 30)) t(name, amount)`,
    `SELECT Shop, CASE WHEN Shop = 'Shop 1' THEN 77 ELSE sum(Amount) END AS amount FROM df GROUP BY 1`,
  ])('the typed numbers of %s are not drawn', async (code) => {
    const { charts, agent_steps } = await ask(
      'How do shops do?',
      shops,
      sql(code),
      tool({ type: 'pie', result: 'r1' }),
    );
    expect(charts).toEqual([]);
    expect(agent_steps[1].observation).toContain('typed into the code');
  });

  test("a scatter's points verify no figure", async () => {
    const { figures } = await ask(
      'Scatter of 价格 and 销售额',
      sales,
      'ACTION: DONE\nIt is 200.20.',
      'ACTION: DONE\nIt is 200.20.',
    );
    expect(figures).toMatchObject([{ verified: false }]);
  });
});

describe('handing over', () => {
  test('the fragment loads Plotly from this server, which lets other sites use it', async () => {
    const { chart } = await draw(sales, { type: 'pie' });
    expect(chart.html).toMatch(/^<div>.*<script src="https:\/\/atrium\.example\/assets\/plotly\.min\.js"/);
    const { headers } = await atrium.anonymous().call('GET', '/assets/plotly.min.js');
    expect(headers.get('cross-origin-resource-policy')).toBe('cross-origin');
  });

  test('a report marks unverified figures, keeps markup inert, and is its owner’s alone', async () => {
    const reply =
      'ACTION: DONE\n**合计：**2,870, not 912.40. <b>x</b> ![a](http://a.example/i) [b](http://a.example) www.a.example';
    const { task_id } = await ask('Total <i>?', shops, sql('SELECT sum(Amount) FROM df'), reply, reply);
    const { body, headers } = await user.call('GET', `/api/task/${task_id}/report`);
    expect(headers.get('content-disposition')).toBe('attachment; filename="Total i.html"');
    for (const part of [
      'data.csv',
      '<strong>合计：</strong>2,870',
      '<mark>912.40 (⚠ unverified)</mark>',
      'SELECT sum(Amount)',
    ])
      expect(body).toContain(part);
    expect(body).not.toMatch(/<(a|b|i|img|script)[ >]/);
    expect((await (await atrium.newUser()).call('GET', `/api/task/${task_id}/report`)).status).toBe(404);
  });
});
