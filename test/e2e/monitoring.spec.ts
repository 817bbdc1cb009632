import { renameSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { ContextSocket } from '../support/context-socket.js';
import { done, heldBack, ORDERS_CSV, until } from '../support/fixtures.js';
import { tokenOf } from '../support/mcp.js';
import { METRICS_TOKEN, scrape } from '../support/metrics.js';
import { ScriptedModel } from '../support/scripted-model.js';

let atrium: Atrium;
let model: ScriptedModel;
let user: Client & { id: number; username: string };
let orders: number;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({
    ...model.env('internal'),
    METRICS_TOKEN,
    TASK_CONCURRENCY: '1',
    TRUST_PROXY: '1',
  });
  user = await atrium.newUser();
  orders = (await user.upload('orders.csv', ORDERS_CSV)).id;
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

const start = (client: Client) =>
  client.ok('POST', '/api/chat/stream', { message: 'Total?', file_ids: [orders] });
const named = (id: string) => user.with({ 'x-request-id': id });

async function lineOf(requestId: string | null) {
  const find = () => atrium.log.filter((line) => line.request_id === requestId && line.msg === 'request');
  await until(() => find().length > 0);
  expect(find()).toHaveLength(1);
  return find()[0];
}

test('readiness fails while the data folder is gone, and liveness does not', async () => {
  const probe = (path: string) => atrium.anonymous().call('GET', path);
  expect((await probe('/health/ready')).status).toBe(200);

  renameSync(atrium.dataDir, `${atrium.dataDir}-away`);
  const [ready, live, metrics] = [await probe('/health/ready'), await probe('/health'), await scrape(atrium)];
  renameSync(`${atrium.dataDir}-away`, atrium.dataDir);

  expect([ready.status, ready.body.error.code, live.status]).toEqual([503, 'DATA_DIR_UNAVAILABLE', 200]);
  expect(ready.body.error.message).not.toContain(atrium.dataDir);
  expect(metrics.atrium_data_dir_free_bytes).toBeUndefined();
  expect((await probe('/health/ready')).status).toBe(200);
  expect((await scrape(atrium)).atrium_data_dir_free_bytes).toBeGreaterThan(0);
});

describe('the log', () => {
  test('has a line for each request, without its query, and none for a probe that passes', async () => {
    await named('probe').ok('GET', '/health');
    const proxied = user.with({ 'x-forwarded-for': '198.51.100.1, 203.0.113.7' });
    const { headers } = await proxied.call('DELETE', '/api/files/999?code=hush');

    expect(await lineOf(headers.get('x-request-id'))).toEqual({
      level: 30,
      time: expect.any(String),
      request_id: expect.stringMatching(/^[\da-f-]{36}$/),
      user_id: user.id,
      context: 'Http',
      method: 'DELETE',
      route: '/api/files/:id',
      path: '/api/files/999',
      status: 404,
      code: 'NOT_FOUND',
      duration_ms: expect.any(Number),
      address: '203.0.113.7',
      msg: 'request',
    });
    expect(atrium.output.stderr).not.toMatch(/hush|"probe"/);
  });

  test("takes a proxy's request id only if it is well-formed", async () => {
    const returned = async (id: string) =>
      (await named(id).call('GET', '/api/me')).headers.get('x-request-id');
    expect(await returned('Root=1-abc')).toBe('Root=1-abc');
    for (const id of ['two words', '"quoted"', 'x'.repeat(129)])
      expect(await returned(id)).toMatch(/^[\da-f-]{36}$/);
  });

  test('has a line for a WebSocket once it closes', async () => {
    (await ContextSocket.open(named('socket'))).socket.close();
    expect(await lineOf('socket')).toMatchObject({ status: 101, user_id: user.id });
  });

  test('joins a task to the request that started it, and not to the one that woke the worker', async () => {
    const report = heldBack(done('Done.'));
    model.script(report.reply);
    const tasks = { first: await start(named('first')), second: await start(named('second')) };
    report.release();

    for (const [request_id, { task_id }] of Object.entries(tasks)) {
      expect(await lineOf(request_id)).toMatchObject({ task_id });
      const ending = () => atrium.log.find((line) => line.task_id === task_id && line.msg === 'task');
      await until(ending);
      expect(ending()).toMatchObject({
        request_id,
        user_id: user.id,
        capability: 'analyze_data',
        status: 'done',
      });
    }
  });
});

describe('the metrics', () => {
  test('are for METRICS_TOKEN and admins, and that token opens nothing else', async () => {
    const status = async (token: string, path = '/metrics') =>
      (
        await atrium
          .anonymous()
          .with({ authorization: `Bearer ${token}` })
          .call('GET', path)
      ).status;
    expect(await status(await tokenOf(await atrium.admin(), { read_only: true }))).toBe(200);
    expect(await status(await tokenOf(user))).toBe(403);
    expect(await status(`${METRICS_TOKEN}x`)).toBe(401);
    expect(await status(METRICS_TOKEN, '/api/admin/users')).toBe(401);
  });

  test('count requests by their route, whatever the address', async () => {
    const before = await scrape(atrium);
    for (const path of ['/api/task/one/status', '/api/task/two/status', '/api/made-up', '/made-up'])
      await user.call('GET', path);
    const after = await scrape(atrium);

    const labels = 'method="GET",route="/api/task/:id/status"';
    expect(after[`atrium_http_requests_total{${labels},status="404"}`]).toBe(2);
    expect(after[`atrium_http_request_duration_seconds_count{${labels}}`]).toBe(2);
    expect(Object.keys(after).join()).not.toMatch(new RegExp(`made-up|orders|${user.username}`));
    expect(before.process_resident_memory_bytes).toBeGreaterThan(0);
  });

  test('follow the queue, the tasks and the model, whose failure leaves the server ready', async () => {
    const before = await scrape(atrium);
    const report = heldBack(done('Done.'));
    model.script(report.reply, (_, response) => void response.writeHead(401).end());
    const tasks = [await start(user), await start(user)];
    await until(() => model.requests.length === 1);

    const during = await scrape(atrium);
    expect(during).toMatchObject({
      'atrium_tasks{state="running"}': 1,
      'atrium_tasks{state="waiting"}': 1,
      'atrium_tasks{state="input_required"}': 0,
      atrium_database_up: 1,
    });
    expect(during['atrium_oldest_task_age_seconds{state="waiting"}']).toBeGreaterThan(0);

    report.release();
    for (const { task_id } of tasks) await user.events(task_id);
    const after = await scrape(atrium);
    const added = (name: string) => after[name]! - (before[name] ?? 0);
    expect(after['atrium_tasks{state="waiting"}']).toBe(0);
    expect(added('atrium_task_duration_seconds_count{capability="analyze_data"}')).toBe(2);
    expect(added('atrium_tasks_ended_total{capability="analyze_data",status="done"}')).toBe(1);
    expect(added('atrium_model_calls_total{provider="internal",status="success"}')).toBe(1);
    expect(added('atrium_model_calls_total{provider="internal",status="error"}')).toBe(1);
    expect(added('atrium_model_call_duration_seconds_count{provider="internal"}')).toBe(2);
    expect(added('atrium_model_tokens_total{provider="internal",kind="prompt"}')).toBe(100);
    expect((await user.call('GET', '/health/ready')).status).toBe(200);
  });
});

test('behind a trusted proxy, failed logins throttle their own client alone', async () => {
  const tryFrom = async (address: string) => {
    const client = atrium.anonymous().with({ 'x-forwarded-for': address });
    return (await client.call('POST', '/api/login', { username: user.username, password: 'wrong' })).status;
  };
  for (let count = 0; count < 5; count++) await tryFrom('203.0.113.1');
  expect([await tryFrom('203.0.113.1'), await tryFrom('203.0.113.2')]).toEqual([429, 401]);
});
