import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inspect } from 'node:util';
import { Settings } from '@app/config';
import { Network } from '@app/network';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { EkuaibaoSimulator, STAFF } from '../../../../test/support/tenant.js';
import { EkuaibaoApi } from './ekuaibao.client.js';
import { OutcomeUnknown, Refusal, Unreachable } from './failures.js';
import { Gateway } from './gateway.client.js';
import { LookupsApi } from './lookups.client.js';

let simulator: EkuaibaoSimulator;

beforeAll(async () => {
  simulator = await EkuaibaoSimulator.start();
});
beforeEach(() => {
  simulator.recover();
  simulator.calls.length = 0;
});
afterAll(() => simulator.stop());

function connect(env: Record<string, string> = {}) {
  const settings = new Settings({ ...simulator.environment, ...env });
  const gateway = new Gateway(settings, new Network(settings));
  return { api: new EkuaibaoApi(gateway), lookups: new LookupsApi(gateway) };
}

const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => Promise.reject(new Error('It did not fail')),
    (error) => error,
  );

const form = (outerCode: string) => ({
  outerCode,
  specificationId: simulator.versionOf('tplGeneral'),
  submitterId: STAFF.employee,
  title: '测试',
  requisitionDate: 1773763200000,
  expenseDepartment: 'Acme01:d1',
  requisitionMoney: {
    standard: '1.00',
    standardStrCode: 'CNY',
    standardNumCode: '156',
    standardSymbol: '¥',
    standardUnit: '元',
    standardScale: 2,
  },
});

test.each(['', '/', '/api/openapi', '/api/openapi/'])(
  'reads every page from a host that ends in "%s"',
  async (end) => {
    const departments = await connect({ EKUAIBAO_BASE_URL: simulator.url + end }).lookups.departments();
    expect(departments.map(({ id }) => id)).toEqual(simulator.company.departments.map(({ id }) => id));
  },
);

test('renews an expired token once for all waiting calls', async () => {
  const { lookups } = connect();
  await lookups.templates();
  simulator.expireTokens();
  await Promise.all(Array.from({ length: 12 }, () => lookups.templates()));
  expect(simulator.callsTo('token')).toHaveLength(2);
});

test('tries a read three times', async () => {
  const { lookups } = connect();
  simulator.fail('templates', 'error-before', 2);
  expect(await lookups.templates()).not.toEqual([]);
  simulator.fail('templates', 'drop-before', 3);
  expect(await failureOf(lookups.templates())).toBeInstanceOf(Unreachable);
});

test.each(['error-after', 'drop-after'] as const)('never repeats a write after %s', async (fault) => {
  const { api } = connect();
  simulator.fail('create', fault);
  const error = await failureOf(api.create(form(fault)));
  expect(error).toBeInstanceOf(OutcomeUnknown);
  expect(inspect(error)).not.toContain(simulator.tokens.issued.at(-1)!.slice(0, 20));
  expect(simulator.callsTo('create')).toHaveLength(1);
  expect(await api.byOuterCode(fault)).toMatchObject({ state: 'draft', ownerId: STAFF.employee });
});

test('repeats a write that an expired token stopped', async () => {
  simulator.fail('create', 'expired-token');
  await connect().api.create(form('expired'));
  expect(simulator.callsTo('create').map(({ refusal }) => refusal)).toEqual(['未授权', undefined]);
});

test('puts a refusal in plain words', async () => {
  const error = await failureOf(connect().api.create({ ...form('untitled'), title: undefined }));
  expect(error.text).toEqual({ en: 'Ekuaibao needs a value for “标题”.', zh: '易快报要求填写“标题”。' });
});

test('blames the keys in both shapes of that refusal', async () => {
  const { lookups } = connect({ EKUAIBAO_APP_SECURITY: 'wrong-secret' });
  for (let turn = 0; turn < 2; turn++)
    await expect(lookups.templates()).rejects.toThrow("does not accept Atrium's keys");
});

test('follows no redirect, and repeats no secret that a refusal quotes', async () => {
  const server = createServer((request, response) => {
    if (request.url!.includes('getAccessToken')) response.end('{"value":{"accessToken":"made-up:token"}}');
    else if (request.url!.includes('feeTypes')) response.writeHead(302, { location: simulator.url }).end();
    else response.writeHead(400).end(JSON.stringify({ errorMessage: `${request.url} 9999 0000 1111 2222` }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { lookups } = connect({
    EKUAIBAO_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  });
  const [redirected, quoting] = await Promise.all([lookups.feeTypes(), lookups.rates()].map(failureOf));
  server.close().closeAllConnections();

  expect(redirected.message).toContain('redirect');
  expect(simulator.calls).toEqual([]);
  expect(quoting).toBeInstanceOf(Refusal);
  expect(quoting.reason).toBe('/api/openapi/v2.1/currency?accessToken=[redacted] [redacted]');
});
