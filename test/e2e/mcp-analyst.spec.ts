import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { ORDERS_CSV, TOTAL_SQL, workbook } from '../support/fixtures.js';
import { McpClient, REVISIONS, type Revision, tokenOf } from '../support/mcp.js';

const SALES = readFileSync('samples/sales.xlsx');
const BY_REGION = 'SELECT region, sum(amount) AS amount FROM df GROUP BY ALL ORDER BY 2 DESC';

let atrium: Atrium;
const open: McpClient[] = [];

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterEach(() => Promise.all(open.splice(0).map((client) => client.close())));
afterAll(() => atrium.stop());

async function connect(user: Client, revision: Revision = '2026-07-28', token: object = {}) {
  open.push(await McpClient.connect(atrium.url, await tokenOf(user, token), revision));
  return open.at(-1)!;
}

async function newcomer(revision?: Revision) {
  const user = await atrium.newUser();
  return { user, mcp: await connect(user, revision) };
}

async function read(mcp: McpClient, uri: string): Promise<string> {
  return ((await mcp.sdk.readResource({ uri })).contents[0] as any).text;
}

const resourcesOf = async (mcp: McpClient) =>
  (await mcp.sdk.listResources()).resources
    .map(({ uri }) => uri)
    .filter((uri) => !uri.startsWith('atrium://context/'));

describe.each(REVISIONS)('a client of %s', (revision) => {
  test('analyses a file with its own SQL, and gets what REST gives', async () => {
    const { user, mcp } = await newcomer(revision);
    const file = await mcp.upload('sales.xlsx', SALES);
    expect(file).toEqual(await user.ok('GET', `/api/files/${file.id}`));
    expect(await mcp.ok('describe_file', { file_id: file.id })).toEqual(file);
    expect(await mcp.ok('list_files')).toEqual({ files: await user.ok('GET', '/api/files') });

    const query = { file_ids: [file.id], sql: 'SELECT sum("Revenue") AS total FROM df_Orders' };
    const reply = await mcp.ok('query_data', query);
    expect(reply.results).toMatchObject([{ columns: ['total'], rows: [['445587.50']], row_count: 1 }]);
    expect(reply).toEqual(await user.ok('POST', '/api/query', query));
    expect(await user.ok('GET', '/api/sessions')).toEqual([]);
  });

  test('gets a chart as data, a figure and a link to the session that keeps it', async () => {
    const { user, mcp } = await newcomer(revision);
    const { id } = await mcp.upload('orders.csv', ORDERS_CSV);
    const request = { file_ids: [id], sql: BY_REGION, type: 'bar', title: 'Orders by region' };
    const { results, charts, session_id, portal_url } = await mcp.ok('create_chart', request);

    expect(results[0].rows[0]).toEqual(['East', '1500.30']);
    expect(charts).toMatchObject([
      { title: request.title, figure: { data: [{ x: ['East', 'North', 'West'], y: [1500.3, 400.7, 99] }] } },
    ]);
    expect(portal_url).toBe(`${atrium.url}/sessions/${session_id}`);
    const [, answer] = await user.ok('GET', `/api/sessions/${session_id}/messages`);
    expect(answer.metadata.charts[0].figure).toEqual(charts[0].figure);
    expect(await user.ok('POST', '/api/chart', request)).toMatchObject({ results, charts });
  });

  test('asks the analyst, follows up, and reads the report and the file as resources', async () => {
    const { mcp } = await newcomer(revision);
    const { id } = await mcp.ok('upload_file', { name: '订单.csv', content_text: ORDERS_CSV });
    const first = await mcp.ok('analyze_data', { message: 'What is the total amount?', file_ids: [id] });
    const { session_id } = first;
    const second = await mcp.ok('analyze_data', { message: 'total amount by region', session_id });
    await mcp.ok('analyze_data', { message: 'Why is the sky blue?', session_id });
    expect(second).toMatchObject({ answered: true, reply: expect.stringContaining('1,500.30') });

    const reports = [second, first].map(({ task_id }) => `atrium://reports/${task_id}`);
    expect(await resourcesOf(mcp)).toEqual(expect.arrayContaining([...reports, `atrium://files/${id}`]));
    expect(await resourcesOf(mcp)).toHaveLength(3);
    const report = await read(mcp, reports[1]!);
    for (const part of ['# What is the total amount?', '订单.csv', first.reply, '    SELECT', '| 2000.00 |'])
      expect(report).toContain(part);
    expect(JSON.parse(await read(mcp, `atrium://files/${id}`)).tables[0].name).toBe('df_订单');
  });
});

test('every input is described, and each prompt names only tools that exist', async () => {
  const { mcp } = await newcomer();
  const { tools } = await mcp.sdk.listTools();
  const analysts = tools.filter(({ name }) => !name.endsWith('_task'));
  const undescribed = analysts.flatMap(({ name, inputSchema }) =>
    Object.entries<any>(inputSchema.properties ?? {}).flatMap(([field, { description }]) =>
      description ? [] : `${name}.${field}`,
    ),
  );
  expect(undescribed).toEqual([]);

  const { prompts } = await mcp.sdk.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(['analyze_file', 'check_file', 'repeat_analysis']);
  for (const { name, arguments: wanted = [] } of prompts) {
    const values = Object.fromEntries(wanted.map((argument) => [argument.name, `my ${argument.name}`]));
    const { text } = (await mcp.sdk.getPrompt({ name, arguments: values })).messages[0]!.content as any;
    for (const value of Object.values(values)) expect(text).toContain(value);
    expect(tools.map((tool) => tool.name)).toEqual(expect.arrayContaining(text.match(/\w+_\w+/g)));
  }
});

test('memory is saved and listed, and a saved chart is found and run on a new file', async () => {
  const { user, mcp } = await newcomer();
  const entry = await mcp.ok('save_memory', { content: 'Amounts are net of returns' });
  expect(await mcp.ok('list_memory')).toEqual({ entries: [entry] });
  expect(await user.ok('GET', '/api/memory')).toEqual([entry]);

  const may = await mcp.upload('may.csv', ORDERS_CSV);
  const { task_id } = await mcp.ok('create_chart', { file_ids: [may.id], sql: BY_REGION, type: 'pie' });
  await user.ok('POST', '/api/saved-analyses', { task_id, name: 'Monthly' });
  const june = await mcp.upload('june.csv', 'region,amount\nEast,7.25\nWest,3.00\n');
  const [saved] = (await mcp.ok('list_saved_analyses')).saved_analyses;
  const run = await mcp.ok('run_saved_analysis', { saved_analysis_id: saved.id, file_ids: [june.id] });
  expect(run.charts[0].figure.data[0]).toMatchObject({ labels: ['East', 'West'], values: [7.25, 3] });
});

test("a read-only token lists, describes and queries, and nobody reaches another's file", async () => {
  const [user, { mcp: stranger }] = [await atrium.newUser(), await newcomer()];
  const { id } = await user.upload('orders.csv', ORDERS_CSV);
  const query = { file_ids: [id], sql: TOTAL_SQL };
  const mcp = await connect(user, '2025-11-25', { read_only: true });

  const offered = (await mcp.sdk.listTools()).tools.map(({ name }) => name);
  expect(offered).toEqual(
    expect.arrayContaining(['list_files', 'describe_file', 'list_memory', 'list_saved_analyses']),
  );
  for (const name of ['upload_file', 'create_chart', 'analyze_data', 'save_memory', 'run_saved_analysis'])
    expect(offered).not.toContain(name);
  expect((await mcp.ok('query_data', query)).results[0].rows).toEqual([['2000.00']]);
  const script = atrium
    .anonymous()
    .with({ authorization: `Bearer ${await tokenOf(user, { read_only: true })}` });
  expect((await script.call('POST', '/api/query', query)).status).toBe(200);

  expect((await stranger.error('query_data', query)).code).toBe('NOT_FOUND');
  expect((await stranger.error('describe_file', { file_id: id })).code).toBe('NOT_FOUND');
  for (const uri of [`files/${id}`, 'files/abc', 'files/99999999999', 'reports/\0'])
    await expect(read(stranger, `atrium://${uri}`)).rejects.toThrow(/not found/i);
});

test('a mistake gets an answer that says how to correct it', async () => {
  const { mcp } = await newcomer();
  const file_ids = [(await mcp.upload('orders.csv', ORDERS_CSV)).id];
  const chart = (sql: string, rest = {}) =>
    ['create_chart', { file_ids, sql, type: 'bar', ...rest }] as const;
  const query = (sql: string) => ['query_data', { file_ids, sql }] as const;
  for (const [[tool, input], hint] of [
    [query('SELECT amout FROM df'), 'Candidate bindings: "amount"'],
    [query('FROM orders'), 'The tables are: df_orders, df'],
    [query('DELETE FROM df'), 'Only one SELECT'],
    [chart("FROM (VALUES ('East', 5), ('West', 7))"), 'typed into the code'],
    [chart('SELECT DISTINCT region, 500 AS goal FROM df'), 'typed into the code'],
    [chart('FROM df'), 'region = East stands in several rows'],
    [chart('SELECT DISTINCT region FROM df'), 'no number column'],
    [chart(BY_REGION, { y: ['profit'] }), 'Choose from: region, amount'],
    [chart(BY_REGION, { values: [1, 2] }), 'Unrecognized key: "values"'],
    [['upload_file', { name: 'a.csv' }], 'content_base64 or content_text'],
    [['upload_file', { name: 'a.csv', content_base64: 'YSxiCjEsM' }], 'must be padded base64'],
    [['upload_file', { name: 'a.pdf', content_text: '%PDF-1.7' }], 'PDF'],
  ] as const) {
    expect((await mcp.error(tool, input)).message).toContain(hint);
  }
  const { results } = await mcp.ok(...query("FROM df WHERE region = 'east'"));
  expect(results[0].warnings[0]).toContain('The nearest values are "East"');
});

test('a chart that fails leaves no session of its own, and takes away no other', async () => {
  const { user, mcp } = await newcomer();
  const file_ids = [(await mcp.upload('orders.csv', ORDERS_CSV)).id];
  const { id } = await user.ok('POST', '/api/sessions', { title: 'Mine' });
  const wrong = { file_ids, type: 'bar', sql: 'SELECT amout FROM df' };

  for (const input of [wrong, { ...wrong, session_id: id }])
    expect((await mcp.error('create_chart', input)).code).toBe('SQL_ERROR');
  expect(await user.ok('GET', '/api/sessions')).toMatchObject([{ id }]);
});

test('a chart shows every value that was selected, whatever its name, and a line runs forwards in time', async () => {
  const { mcp } = await newcomer();
  const file_ids = [(await mcp.upload('sales.xlsx', SALES)).id];
  const traces = async (type: string, sql: string) =>
    (await mcp.ok('create_chart', { file_ids, type, sql })).charts[0].figure.data;

  const counts = 'SELECT year("Date") AS "Year", count(*) AS "No", sum("Quantity") FROM df GROUP BY ALL';
  expect(await traces('bar', counts)).toMatchObject([{ y: [240] }, { y: [2705] }]);
  const months = `SELECT date_trunc('month', "Date") AS m, sum("Revenue") FROM df GROUP BY ALL ORDER BY 2`;
  const [{ x }] = await traces('line', months);
  expect([x.length, x]).toEqual([12, x.toSorted()]);
});

describe('a reply that is too large', () => {
  test('keeps the first rows, and says that they are not all', async () => {
    const { mcp } = await newcomer();
    const lines = Array.from(
      { length: 6000 },
      (_, at) => `${at},${(at * 7919) % 1000}.25,${'memo '.repeat(30)}`,
    );
    const file_ids = [(await mcp.upload('long.csv', ['size,cost,memo', ...lines].join('\n'))).id];

    const narrow = await mcp.ok('query_data', { file_ids, sql: 'SELECT size FROM df' });
    expect(narrow).toEqual({
      results: [
        expect.objectContaining({ row_count: 6000, warnings: [expect.stringContaining('Only the first')] }),
      ],
    });
    const { results, left_out } = await mcp.ok('query_data', { file_ids, sql: 'FROM df LIMIT 900' });
    const kept = results[0].rows.length;
    expect(kept).toBeGreaterThan(300);
    expect(left_out).toEqual([expect.stringContaining(`r1 has only the first ${kept} of its 900 rows`)]);

    const chart = await mcp.ok('create_chart', {
      file_ids,
      sql: 'SELECT size, cost FROM df',
      type: 'scatter',
    });
    expect(chart.charts[0]).toMatchObject({ type: 'scatter', note: expect.stringContaining('6,000') });
    expect(chart.charts[0].figure).toBeUndefined();
    expect(chart.left_out.join()).toMatch(/`html`.*Plotly `figure`/);
  });

  test('is cut short when it is an error that quotes a value', async () => {
    const { mcp } = await newcomer();
    const file_ids = [(await mcp.upload('orders.csv', ORDERS_CSV)).id];
    const { message } = await mcp.error('query_data', { file_ids, sql: "SELECT repeat('x', 500000)::int" });
    expect(message).toMatch(/^Conversion Error/);
    expect(message.length).toBeLessThanOrEqual(4000);
  });

  test('of a wide or many-sheeted file says how to reach the rest', async () => {
    const { mcp } = await newcomer();
    const table = (width: number) => [
      Array.from({ length: width }, (_, at) => `measure ${at + 1}x`),
      ...[1, 2, 3].map((row) => Array.from({ length: width }, (_, at) => row * 1.5 + at * 10)),
    ];
    const wide = await mcp.upload('wide.xlsx', workbook({ Wide: table(900) }));
    const { length } = wide.tables[0].columns;
    expect(wide.left_out.at(-1)).toContain(`first ${length} columns are described, and the widest has 900`);
    const sql = wide.left_out.at(-1).split('with: ')[1].replace('<table>', 'df');
    expect((await mcp.ok('query_data', { file_ids: [wide.id], sql })).results[0].rows).toHaveLength(900);

    const sheets = Object.fromEntries(Array.from({ length: 80 }, (_, at) => [`Shop ${at + 1}`, table(12)]));
    const many = await mcp.upload('many.xlsx', workbook(sheets));
    expect(many.left_out.at(-1)).toMatch(new RegExp(`^Only ${many.tables.length} of 80 tables.*df_Shop_80$`));
  });
});

test('a task stays withheld once its internal-only session and file are deleted', async () => {
  const { user, mcp } = await newcomer();
  const { id } = await mcp.upload('orders.csv', ORDERS_CSV);
  const { task_id, session_id } = await mcp.ok('analyze_data', { message: 'total amount', file_ids: [id] });
  await user.ok('PUT', `/api/files/${id}`, { internal_only: true });
  for (const path of [`sessions/${session_id}`, `files/${id}`]) await user.ok('DELETE', `/api/${path}`);

  expect((await mcp.error('get_task', { task_id })).code).toBe('INTERNAL_ONLY');
});

test('internal-only data reaches a client in no way, until an admin allows it', async () => {
  const { user, mcp } = await newcomer();
  const SECRET = 'region,bonus\nEast,10.50\nWest,20.25\n';
  const secret = await mcp.upload('secret.csv', SECRET);
  const plain = await mcp.upload('orders.csv', ORDERS_CSV);
  const correction = { sheet: 'secret', range: 'A1:B', columns: { B: { type: 'text' } } };
  const { task_id, session_id } = await mcp.ok('analyze_data', {
    message: 'total bonus',
    file_ids: [secret.id],
  });
  const later = await mcp.ok('analyze_data', { message: 'total amount', file_ids: [plain.id], session_id });
  const saved = await user.ok('POST', '/api/saved-analyses', { task_id, name: 'secret' });
  await user.ok('PUT', `/api/files/${secret.id}/reading`, { tables: [correction] });
  const alike = await mcp.upload('alike.csv', SECRET);

  const everyList = async () =>
    JSON.stringify([
      await mcp.ok('list_files'),
      await mcp.ok('list_memory'),
      await mcp.ok('list_saved_analyses'),
      await mcp.sdk.listResources(),
    ]);
  const offer = async () => (await mcp.ok('describe_file', { file_id: alike.id })).offer?.file_name;
  const expectEverythingListed = async () => {
    expect(await everyList()).toMatch(/secret.csv.*total bonus.*"secret".*reports\//);
    expect(await offer()).toBe('secret.csv');
  };
  await expectEverythingListed();

  await user.ok('PUT', `/api/files/${secret.id}`, { internal_only: true });
  expect(await everyList()).not.toMatch(/secret|bonus|total amount|reports\//);
  expect(await everyList()).toContain('orders.csv');
  expect(await offer()).toBeUndefined();
  const chart = { sql: BY_REGION, type: 'bar' };
  for (const [tool, input] of [
    ['describe_file', { file_id: secret.id }],
    ['query_data', { file_ids: [plain.id, secret.id], sql: 'FROM unknown' }],
    ['create_chart', { ...chart, file_ids: [secret.id] }],
    ['create_chart', { ...chart, file_ids: [plain.id], session_id }],
    ['analyze_data', { message: 'How many rows?', file_ids: [secret.id], active_table: 'unknown' }],
    ['analyze_data', { message: 'How many rows?', session_id }],
    ['run_saved_analysis', { saved_analysis_id: saved.id, file_ids: [plain.id], parameters: { unknown: 1 } }],
    ['get_task', { task_id }],
    ['get_task', { task_id: later.task_id }],
  ] as const) {
    expect([tool, (await mcp.error(tool, input)).code]).toEqual([tool, 'INTERNAL_ONLY']);
  }
  for (const uri of [`files/${secret.id}`, `reports/${task_id}`, `reports/${later.task_id}`])
    await expect(read(mcp, `atrium://${uri}`)).rejects.toThrow('internal-only');
  expect(await user.ok('GET', '/api/sessions')).toHaveLength(1);

  await atrium.restart('SIGTERM', { MCP_ALLOW_INTERNAL_DATA: 'true' });
  await expectEverythingListed();
  expect(await read(mcp, `atrium://reports/${task_id}`)).toContain('30.75');
});
