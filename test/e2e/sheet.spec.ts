import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';

const FEES =
  'Fees of March,,\nPayee,Fee,Share\nAlder,1234567890123.45,12.5%\nBirch,,7%\nSubtotal,1234567890123.45,\nCedar,0.10,80.5%\n';

let atrium: Atrium;
let user: Client;

beforeAll(async () => {
  atrium = await Atrium.start();
  user = await atrium.newUser();
});
afterAll(() => atrium.stop());

test("rows come with exact values and the sheet's own numbers, from any version", async () => {
  const { id } = await user.upload('fees.csv', FEES);
  const first = await user.ok('GET', `/api/files/${id}/rows`);
  expect(first).toEqual({
    rows: [
      { row: 3, cells: ['Alder', '1234567890123.45', '0.125'] },
      { row: 4, cells: ['Birch', null, '0.070'] },
      { row: 6, cells: ['Cedar', '0.10', '0.805'] },
    ],
    row_count: 3,
    percentages: [2],
  });

  await user.ok('PUT', `/api/files/${id}/reading`, {
    tables: [{ sheet: 'fees', range: 'A2:C6', leave_out_rows: [4] }],
  });
  expect(await user.ok('GET', `/api/files/${id}/rows?offset=1&limit=1`)).toMatchObject({
    rows: [{ row: 6 }],
  });
  expect(await user.ok('GET', `/api/files/${id}/rows?version=1`)).toEqual(first);
  expect(await user.ok('GET', `/api/files/${id}/rows?offset=9`)).toMatchObject({ rows: [], row_count: 2 });

  const refused = { 'version=3': 404, 'table=1': 404, 'limit=1001': 400, 'offset=-1': 400, 'offset=x': 400 };
  for (const [query, status] of Object.entries(refused))
    expect([query, (await user.call('GET', `/api/files/${id}/rows?${query}`)).status]).toEqual([
      query,
      status,
    ]);
});

test.each([
  { language: 'en', sample: 'sales.xlsx', table: 0, first: 'What is the total Revenue by Region?' },
  { language: 'en', sample: 'sales.xlsx', table: 1, first: 'What is the total Budget?' },
  { language: 'zh', sample: '销售.xlsx', table: 0, first: '各区域的销售额合计是多少？' },
  { language: 'zh', sample: '销售.xlsx', table: 1, first: '预算合计是多少？' },
])('the rules answer all that is suggested, from $first on', async ({ language, sample, table, first }) => {
  const client = user.with({ 'accept-language': language });
  const { id, tables } = await client.upload(sample, readFileSync(`samples/${sample}`));
  const address = `/api/suggestions?file_ids=${id}&active_table=${tables[table].name}`;
  const { active_table, questions } = await client.ok('GET', address);
  expect([active_table, questions[0], questions.length]).toEqual([tables[table].name, first, 6]);

  for (const question of questions) {
    const { answered } = await client.ask(question, { file_ids: [id], active_table });
    expect([question, answered]).toEqual([question, true]);
  }
});

test('no suggestion adds up ids, years or prices, and none is about the file of another', async () => {
  const { id } = await user.upload(
    'cars.csv',
    'Ref,Order ID,Built,Make,Price\n1,507,2019,Alder,10\n2,311,2021,Birch,25\n3,920,2019,Alder,40\n',
  );
  const { questions } = await user.ok('GET', `/api/suggestions?file_ids=${id}`);
  expect(questions[0]).toBe('What is the average Price by Make?');
  expect(questions.join()).not.toMatch(/Ref|Order ID|Built|total/);

  const stranger = await atrium.newUser();
  expect((await stranger.call('GET', `/api/suggestions?file_ids=${id}`)).status).toBe(404);
});

test('any user can learn that Python is off', async () => {
  expect(await user.ok('GET', '/api/settings/python')).toEqual({ available: false });
});
