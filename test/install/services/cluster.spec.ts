import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { PASSWORD } from '../../support/atrium.js';
import type { Client } from '../../support/client.js';
import { until } from '../../support/fixtures.js';
import { ScriptedModel } from '../../support/scripted-model.js';
import { REQUIRED } from '../support/compose.js';
import { Stack } from '../support/stack.js';
import {
  expectLargestUpload,
  expectLiveEvents,
  expectOwnAddress,
  expectPython,
  expectWebSocket,
  logIn,
} from '../support/uses.js';
import { trustProxy } from '../support/visitor.js';

let stack: Stack;
let model: ScriptedModel;
let admin: Client;
let ca: string;

beforeAll(async () => {
  model = await ScriptedModel.start();
  const settings = { ...REQUIRED, TLS_CERTIFICATE: 'internal', ADMIN_PASSWORD: PASSWORD };
  stack = await Stack.create(['cluster', 'tls'], { ...settings, ...model.env('internal') });
  await stack.up('postgres', 'sandbox', 'balancer', 'proxy');
  await stack.up('atrium', 'worker');
  ca = await trustProxy(stack);
  await until(async () => (await fetch(`${REQUIRED.PUBLIC_URL}/health/ready`)).ok);
  admin = await logIn(REQUIRED.PUBLIC_URL);
});
afterAll(() => Promise.all([stack.down(), model.stop()]));

/** Sends requests through both proxies, and counts those that each replica logged. */
async function shares(count: number) {
  const id = crypto.randomUUID();
  for (let sent = 0; sent < count; sent++) await admin.with({ 'x-request-id': id }).ok('GET', '/api/files');
  const logged = () => stack.running('atrium').map(({ container }) => container.output.split(id).length - 1);
  await until(() => logged().reduce((sum, one) => sum + one) === count);
  return logged();
}

async function balancerSays(news: RegExp, cause: () => unknown) {
  const { container } = stack.running('balancer')[0]!;
  const before = container.output.length;
  await cause();
  await container.reaches(() => news.test(container.output.slice(before)));
}

test('two replicas take requests in turn', () => until(async () => (await shares(6)).join() === '3,3'));

test("the worker's events arrive as they happen", () => expectLiveEvents(admin, model));
test('the worker runs Python in the sandbox', () => expectPython(admin, model));
test('a 50 MB upload passes', () => expectLargestUpload(admin));
test('a WebSocket passes', () => expectWebSocket(admin, ca));
test("Atrium sees the client's address", () => expectOwnAddress(admin));

test('a third replica joins by itself', async () => {
  stack.services.atrium.scale = 3;
  await stack.up('atrium');
  await until(async () => (await shares(6)).join() === '2,2,2');
});

test('no request fails when a replica is killed', async () => {
  await stack.running('atrium')[0]!.container.stop('SIGKILL');
  expect(await shares(6)).not.toContain(0);
});

test('a replica that stops answering is left out until it is ready again', async () => {
  const { container } = stack.running('atrium')[0]!;
  await balancerSays(/ready\/\w+ is DOWN, reason: Layer7 timeout/, () =>
    process.kill(container.pid, 'SIGSTOP'),
  );
  expect(await shares(4)).toEqual([0, 4]);

  process.kill(container.pid, 'SIGCONT');
  await until(async () => (await shares(4)).join() === '2,2');
});

test('while PostgreSQL is down, users are told so', async () => {
  const [postgres] = stack.running('postgres');
  await balancerSays(/backend '?ready'? has no server available/, () => postgres!.container.stop('SIGINT'));
  expect((await admin.call('GET', '/api/files')).body.error.code).toBe('DATABASE_UNAVAILABLE');

  await stack.up('postgres');
  await until(async () => (await admin.call('GET', '/api/files')).status === 200);
});
