import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { ORDERS_CSV, until } from '../support/fixtures.js';
import { METRICS_TOKEN, scrape } from '../support/metrics.js';
import { Postgres } from '../support/postgres.js';
import { freshStorage } from '../support/storage.js';

let postgres: Postgres;
let server: Atrium;
let worker: Atrium;

beforeAll(async () => {
  postgres = await Postgres.start();
  const env = { ...(await freshStorage(postgres.url)), METRICS_TOKEN };
  [server, worker] = await Promise.all([Atrium.start(env, 'serve --no-worker'), Atrium.start(env, 'worker')]);
});
afterAll(async () => {
  await Promise.all([server.stop(), worker.stop()]);
  await postgres.stop();
});

test("a worker counts the tasks that it ends, and logs them under the server's request id", async () => {
  const user = await server.admin();
  const { id } = await user.upload('orders.csv', ORDERS_CSV);
  await user.with({ 'x-request-id': 'asked' }).ask('What is the total amount?', { file_ids: [id] });

  await until(() => worker.log.some(({ msg, request_id }) => msg === 'task' && request_id === 'asked'));
  const ended = 'atrium_tasks_ended_total{capability="analyze_data",status="done"}';
  expect([(await scrape(worker))[ended], (await scrape(server))[ended]]).toEqual([1, undefined]);
});

test('without the database, servers and workers are alive but not ready, until it is back', async () => {
  await postgres.halt('immediate');
  for (const atrium of [server, worker]) {
    const { status, body } = await atrium.anonymous().call('GET', '/health/ready');
    expect([status, body.error.code]).toEqual([503, 'DATABASE_UNAVAILABLE']);
    await atrium.anonymous().ok('GET', '/health');
    const metrics = await scrape(atrium);
    expect([metrics.atrium_database_up, metrics['atrium_tasks{state="waiting"}']]).toEqual([0, undefined]);
  }

  await postgres.resume();
  for (const atrium of [server, worker]) {
    await until(async () => (await atrium.anonymous().call('GET', '/health/ready')).status === 200);
  }
});
