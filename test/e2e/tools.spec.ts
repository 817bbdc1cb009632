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
