import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { ORDERS_CSV } from '../support/fixtures.js';

let atrium: Atrium;
let user: Client;
let orders: number[];

beforeAll(async () => {
  atrium = await Atrium.start();
  user = await atrium.newUser();
  orders = [(await user.upload('orders.csv', ORDERS_CSV)).id];
});
afterAll(() => atrium.stop());

test('the tools are listed with the schema of their input', async () => {
  const tools = await user.ok('GET', '/api/tools');
  expect(tools.map(({ name }: any) => name)).toEqual(['profiler', 'statistics', 'chart']);
  expect(tools[1].input_schema.required).toEqual(['kind']);
});

test('an unknown tool or a wrong input is refused before a session is made', async () => {
  const refusal = async (name: string, input: object) => {
    const { status, body } = await user.call('POST', `/api/tools/${name}`, { file_ids: orders, input });
    return [status, body.error.message];
  };
  expect(await refusal('oracle', {})).toEqual([404, expect.stringContaining('profiler, statistics')]);
  expect(await refusal('statistics', { kind: 'luck' })).toEqual([400, expect.stringContaining('kind')]);
  expect(await user.ok('GET', '/api/sessions')).toEqual([]);
});

test('a run is kept in its session as a readable line and a checked answer', async () => {
  const input = {
    kind: 'share',
    value: 'amount',
    by: 'region',
    filters: [{ column: 'region', op: '!=', values: ['North'] }],
  };
  const analysis = await user.ok('POST', '/api/tools/statistics', { file_ids: orders, input });
  expect(analysis).toMatchObject({ status: 'done', answered: true, mode: 'rules' });
  expect(analysis.reply).toContain('1,500.3');
  expect(analysis.figures.filter(({ verified }: any) => !verified)).toEqual([]);

  const { session_id } = analysis;
  const chinese = user.with({ 'accept-language': 'zh-CN' });
  const { task_id } = await chinese.ok('POST', '/api/tools/profiler/stream', {
    session_id,
    input: { check: 'missing' },
  });
  expect((await user.events(task_id)).at(-1).type).toBe('done');
  const messages = await user.ok('GET', `/api/sessions/${session_id}/messages`);
  expect(messages.map(({ content }: any) => content)).toEqual([
    'Statistics: shares (value amount; by region; region ≠ North)',
    analysis.reply,
    '数据质量：缺失值',
    expect.stringMatching(/缺失/),
  ]);
});

test('a column that the table lacks is named, with those that it has', async () => {
  const input = { kind: 'share', value: 'profit', by: 'region' };
  const { status, body } = await user.call('POST', '/api/tools/statistics', { file_ids: orders, input });
  expect([status, body.error.message]).toEqual([400, expect.stringMatching(/profit.*amount/)]);
});
