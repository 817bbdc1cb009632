import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, heldBack, ORDERS_CSV, TOTAL_SQL, until, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { scratchFolder } from '../support/storage.js';

const BUDGET = {
  预算: [
    ['示例公司预算表'],
    ['单位：万元'],
    ['部门', '预算'],
    ['甲', 10],
    ['乙', 25],
    ['丙', 7],
    ['合计', 42],
  ],
};

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
  user = await atrium.admin();
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

const pathOf = (file: any) => `/api/files/${file.id}`;
const toTable = (file: any, change: object) => ({
  tables: [{ sheet: file.tables[0].sheet, range: 'A1:B', ...change }],
});
const correct = (file: any, corrections: object, client = user) =>
  client.ok('PUT', `${pathOf(file)}/reading`, corrections);
const sumOf = (file: any) => file.tables[0].columns.at(-1).sum;

test('the upload reply shows a table, its unit and its total beside the raw grid', async () => {
  const file = await user.upload('budget.xlsx', workbook(BUDGET));
  expect(file).toMatchObject({ version: 1, corrections: { tables: [] } });
  expect(file.tables).toMatchObject([
    {
      range: 'A3:B7',
      header_rows: 1,
      non_data_rows: [3, 7],
      columns: [{ letter: 'A' }, { letter: 'B', type: 'number', unit: '万元', sum: '42' }],
      totals: { sheet_rows: [7] },
    },
  ]);
  expect(file.grids[0].rows.map(({ cells }: any) => cells)).toEqual(
    BUDGET.预算.map((row) => row.map(String)),
  );
  expect(await user.ok('GET', pathOf(file))).toEqual(file);
});

describe('a correction', () => {
  test.each<[string, string, object, object]>([
    ['the range', ORDERS_CSV, { range: 'A1:B3' }, { rows: 2, columns: [{}, { sum: '1500.30' }] }],
    ['rows to leave out', ORDERS_CSV, { leave_out_rows: [2, 4] }, { columns: [{}, { sum: '700.90' }] }],
    ['no header', 'Alder,Birch\nCedar,Elm\n', { header_rows: 0 }, { rows: 2 }],
    [
      'two header rows',
      'Who,Where\nName,City\nAda,Alder\n',
      { header_rows: 2 },
      { rows: 1, columns: [{ name: 'Who / Name' }, { name: 'Where / City' }] },
    ],
    [
      'a row that was taken for a total',
      'item,cost\nPens,2\nInk,3\nTotal,5\n',
      { keep_rows: [4] },
      { rows: 3, columns: [{}, { sum: '10' }] },
    ],
    [
      "a column's type",
      ORDERS_CSV,
      { columns: { B: { type: 'text' } } },
      { columns: [{}, { type: 'text' }] },
    ],
    [
      'the date order',
      'day,visits\n01/02/2025,5\n03/04/2025,6\n',
      { columns: { A: { date_order: 'day_first' } } },
      { columns: [{ min: '2025-02-01', max: '2025-04-03' }, {}] },
    ],
  ])('sets %s, and can be undone', async (_, csv, change, expected) => {
    const file = await user.upload('list.csv', csv);
    expect(file.tables).not.toMatchObject([expected]);
    const corrections = toTable(file, change);
    expect(await correct(file, corrections)).toMatchObject({ version: 2, corrections, tables: [expected] });
    expect(await correct(file, {})).toMatchObject({ version: 3, tables: file.tables });
  });

  test('sets the encoding', async () => {
    const file = await user.upload('names.csv', 'name,n\ncafé,1\n');
    const corrected = await correct(file, { encoding: 'windows-1252' });
    expect([corrected.encoding, corrected.tables[0].preview]).toEqual(['windows-1252', [['cafÃ©', '1']]]);
  });

  test('that cannot be followed says why, and loses nothing', async () => {
    const upload = await user.upload('orders.csv', ORDERS_CSV);
    const file = await correct(upload, toTable(upload, { leave_out_rows: [2] }));
    const stored = () => readdirSync(join(atrium.dataDir, 'users'), { recursive: true });
    const before = stored();

    const cases: [object, RegExp][] = [
      [toTable(file, { sheet: 'Other' }), /no sheet "Other".*"orders"/],
      [toTable(file, { range: 'everything' }), /like A3:F20/],
      [toTable(file, { range: 'B5:A1' }), /B5:A1/],
      [toTable(file, { range: 'A90:B99' }), /A90:B99/],
      [toTable(file, { header_row: 2 }), /header_row/],
      [{ encoding: 'morse' }, /encoding/],
    ];
    for (const [corrections, cause] of cases) {
      const { status, body } = await user.call('PUT', `${pathOf(file)}/reading`, corrections);
      expect([status, body.error?.message]).toEqual([400, expect.stringMatching(cause)]);
    }

    expect(await user.ok('GET', pathOf(file))).toEqual(file);
    expect(stored()).toEqual(before);
    expect(readdirSync(join(atrium.dataDir, 'incoming'))).toEqual([]);
  });

  test("to another user's file, or to a deleted one, is not found", async () => {
    const file = await user.upload('orders.csv', ORDERS_CSV);
    const attempt = (client: Client) => client.call('PUT', `${pathOf(file)}/reading`, {});
    expect((await attempt(await atrium.newUser())).status).toBe(404);
    expect((await user.ok('GET', pathOf(file))).version).toBe(1);
    await user.ok('DELETE', pathOf(file));
    expect((await attempt(user)).status).toBe(404);
  });

  test('leaves earlier answers and a running task with their version', async () => {
    const file = await user.upload('orders.csv', ORDERS_CSV);
    model.script(code(TOTAL_SQL), done('It is 2,000.'));
    const { session_id } = await user.ask('Total?', { file_ids: [file.id] });
    const messages = () => user.ok('GET', `/api/sessions/${session_id}/messages`);
    const earlier = await messages();

    const query = heldBack(code(TOTAL_SQL));
    model.script(query.reply, done('It is 2,000.'));
    const running = user.ask('Total, once more?', { session_id });
    await until(() => model.requests.length === 1);
    await correct(file, toTable(file, { leave_out_rows: [2] }));
    query.release();
    expect((await running).results.at(-1).rows).toEqual([['2000.00']]);

    model.script(code(TOTAL_SQL), done('It is 799.90.'));
    expect((await user.ask('And now?', { session_id })).results.at(-1).rows).toEqual([['799.90']]);
    expect((await messages()).slice(0, 2)).toEqual(earlier);
  });

  test('made at the same time as another gets a version of its own', async () => {
    const file = await user.upload('orders.csv', ORDERS_CSV);
    const both = await Promise.all(
      [2, 3].map((row) => correct(file, toTable(file, { leave_out_rows: [row] }))),
    );
    expect(both.map(sumOf)).toEqual(['799.90', '1699.80']);
    expect(both.map(({ version }) => version).sort()).toEqual([2, 3]);

    const latest = both.find(({ version }) => version === 3);
    expect(await user.ok('GET', pathOf(file))).toEqual(latest);
    model.script(code(TOTAL_SQL), done('Done.'));
    expect((await user.ask('Total?', { file_ids: [file.id] })).results[0].rows).toEqual([[sumOf(latest)]]);
  });
});

describe('an offer', () => {
  const MARCH = 'Day,Payee,March cost\n01/03/2025,Alder,10\n02/03/2025,Test entry,999\n03/03/2025,Birch,20\n';
  const APRIL =
    'Day,Payee,April cost\n01/04/2025,Cedar,1\n02/04/2025,Elm,2\n03/04/2025,Fir,4\n02/03/2025,Test entry,555\n';

  async function userWhoCorrectedMarch() {
    const owner = await atrium.newUser();
    const march = await owner.upload('march.csv', MARCH);
    const change = { range: 'A1:C', leave_out_rows: [3], columns: { A: { date_order: 'day_first' } } };
    await correct(march, toTable(march, change), owner);
    return { owner, march };
  }

  test("comes with next month's file, and changes nothing until it is accepted", async () => {
    const { owner, march } = await userWhoCorrectedMarch();
    const april = await owner.upload('april.csv', APRIL);
    expect([april.version, sumOf(april)]).toEqual([1, '562']);
    expect(april.offer).toMatchObject({
      file_id: march.id,
      file_name: 'march.csv',
      notes: [
        { text: expect.stringContaining('day first') },
        { text: expect.stringMatching(/5 .*Test entry/) },
      ],
    });

    const accepted = await correct(april, april.offer.corrections, owner);
    expect([sumOf(accepted), accepted.tables[0].columns[0].max]).toEqual(['7', '2025-04-03']);
    expect(accepted.offer).toBeUndefined();
  });

  test('is not made for another layout, to another user, or after the corrections were undone', async () => {
    const { owner, march } = await userWhoCorrectedMarch();
    expect((await owner.upload('orders.csv', ORDERS_CSV)).offer).toBeUndefined();
    expect((await user.upload('april.csv', APRIL)).offer).toBeUndefined();
    await correct(march, {}, owner);
    expect((await owner.upload('april.csv', APRIL)).offer).toBeUndefined();
  });

  test('carries an encoding to a file that is garbled in the same way', async () => {
    const owner = await atrium.newUser();
    const bytes = (rows: string) => Buffer.from(`Straße,Größe\n${rows}`, 'latin1');
    const first = await owner.upload('first.csv', bytes('Alder,1\n'));
    await correct(first, { encoding: 'gb18030' }, owner);
    const next = await owner.upload('next.csv', bytes('Birch,2\nCedar,3\n'));
    expect(next.offer.corrections).toEqual({ encoding: 'gb18030', tables: [] });
  });
});

test('atrium inspect marks the rows of the raw grid, and follows a file of corrections', async () => {
  const [file, corrections] = ['budget.xlsx', 'corrections.json'].map((name) => join(scratchFolder(), name));
  writeFileSync(file!, workbook(BUDGET));
  const inspectWith = (json: string) => {
    writeFileSync(corrections!, json);
    return runCommand(['inspect', file!, '--corrections', corrections!]);
  };

  const { stdout } = await inspectWith(
    '{"tables": [{"sheet": "预算", "range": "A3:B", "leave_out_rows": [5]}]}',
  );
  expect(stdout).toMatch(/3 +header +部门.*\n +4 +data +甲.*\n +5 +left out +乙[^]*7 +total +合计/);
  expect(stdout).toMatch(/A3:B7[^]*预算: number in 万元.*sum 17\n/);
  expect(await inspectWith('{"tables"')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/corrections\.json: .*not valid JSON/),
  });
});
