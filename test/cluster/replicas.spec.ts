import { afterAll, beforeAll, expect, test } from '@jest/globals';
import pg from 'pg';
import { Atrium, PASSWORD, runCommand } from '../support/atrium.js';
import { Client } from '../support/client.js';
import { ContextSocket } from '../support/context-socket.js';
import { code, done, heldBack, ORDERS_CSV, silence, TOTAL_SQL, until } from '../support/fixtures.js';
import { McpClient, REVISIONS, tokenOf } from '../support/mcp.js';
import { listServers, OutsideServer } from '../support/outside-server.js';
import { Postgres } from '../support/postgres.js';
import { begin, general, reply } from '../support/requisitions.js';
import { RoundRobin } from '../support/round-robin.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { freshStorage } from '../support/storage.js';
import { EkuaibaoSimulator, linkedUser } from '../support/tenant.js';

const WHOLE_RUN = ['progress', 'step', 'observation', 'step', 'done'].map((type, index) => [index + 1, type]);

let postgres: Postgres;
let model: ScriptedModel;
let simulator: EkuaibaoSimulator;
let env: Record<string, string>;
let servers: Atrium[];
let workers: Atrium[] = [];
let proxy: RoundRobin;
/** One user: through the proxy, and at each of the two servers. */
let user: Client, left: Client, right: Client;
let orders: number;

const at = ({ url }: { url: string }, client: Client) => new Client(url, client.headers);
const startTask = async (client = user) =>
  (await client.ok('POST', '/api/chat/stream', { message: 'Total?', file_ids: [orders] })).task_id as string;
const shapeOf = (events: any[]) => events.map(({ id, type }) => [id, type]);

async function sql(text: string) {
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

beforeAll(async () => {
  [postgres, model, simulator] = await Promise.all([
    Postgres.start(),
    ScriptedModel.start(),
    EkuaibaoSimulator.start(),
  ]);
  env = {
    ...(await freshStorage(postgres.url)),
    ...model.env('internal'),
    ...model.env('external'),
    ...simulator.environment,
    TASK_CONCURRENCY: '2',
  };
  servers = await Promise.all([0, 1].map(() => Atrium.start(env, 'serve --no-worker')));
  proxy = await RoundRobin.start(servers.map(({ url }) => url));
  left = await linkedUser(servers[0]!);
  [user, right] = [at(proxy, left), at(servers[1]!, left)];
  orders = (await user.upload('orders.csv', ORDERS_CSV)).id;
});
afterAll(async () => {
  await Promise.all([proxy, ...servers, ...workers].map((each) => each.stop()));
  await Promise.all([postgres, model, simulator].map((each) => each.stop()));
});

test('servers that started together migrated once, and made one admin', async () => {
  const names = (await sql('SELECT name FROM migrations')).map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
  expect(servers.filter(({ output }) => output.stdout.includes('First start'))).toHaveLength(1);
});

test('a task waits in BullMQ until there is a worker, which serves no user', async () => {
  model.script(code(TOTAL_SQL), done('It is 2,000.'));
  const id = await startTask();
  await until(async () => (await sql('SELECT id FROM bullmq.job').catch(() => [])).length > 0);
  expect(await sql('SELECT id FROM bullmq.job')).toEqual([{ id: `${id}-0` }]);
  expect(model.requests).toEqual([]);

  workers = await Promise.all([0, 1].map(() => Atrium.start(env, 'worker')));
  expect(shapeOf(await user.events(id))).toEqual(WHOLE_RUN);
  await until(async () => (await sql('SELECT id FROM bullmq.job')).length === 0);
  const statuses = ['/health', '/api/files', '/'].map(
    async (path) => (await at(workers[0]!, user).call('GET', path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 404, 404]);
});

test('servers and workers run apart only on PostgreSQL', async () => {
  for (const command of [['worker'], ['serve', '--no-worker']])
    expect(await runCommand(command)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('DATABASE_URL'),
    });
});

test('each server streams a task as it goes, woken by the worker', async () => {
  const report = heldBack(done('It is 2,000.'));
  model.script(code(TOTAL_SQL), report.reply);
  const id = await startTask();
  await until(() => model.requests.length === 2);
  const streams = await Promise.all(
    [left, right].map(({ url, headers }) => fetch(`${url}/api/task/${id}/events`, { headers })),
  );
  const listener = new pg.Client(env.DATABASE_URL);
  const heard: string[] = [];
  await listener.on('notification', ({ payload }) => heard.push(payload!)).connect();
  await listener.query('LISTEN atrium');

  report.release();
  for (const stream of streams)
    expect((await stream.text()).match(/(?<=^id: )\d+/gm)).toEqual(['1', '2', '3', '4', '5']);
  await until(() => heard.some((payload) => payload.endsWith(id)));
  await listener.end();
});

test('the workers share the tasks, and a cancellation at any server reaches them', async () => {
  let hangUps = 0;
  model.script((_, response) => void response.on('close', () => hangUps++));
  const ids = await Promise.all([0, 1, 2, 3].map(() => startTask()));
  // Twice as many as one worker takes.
  await until(() => model.requests.length === 4);

  for (const id of ids) await user.ok('POST', `/api/task/${id}/cancel`);
  await until(() => hangUps === 4);
});

test('a form that one server showed is answered at the other, and of two answers at once one counts', async () => {
  model.script('No JSON here.');
  const asked = await begin(left, general('两台服务器'));
  const replies = await Promise.allSettled([reply(left, asked), reply(right, asked)]);

  expect(replies.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect((await user.ok('GET', '/api/expense/documents')).documents).toContainEqual(
    expect.objectContaining({ title: '两台服务器' }),
  );
});

test.each(REVISIONS)(
  'an MCP client of %s gets its form and its result through the proxy',
  async (revision) => {
    const client = await McpClient.of(user, revision, { onForm: () => ({ action: 'accept', content: {} }) });
    const { document } = await client.ok('create_smart_expense', general(revision));
    expect(document.title).toBe(revision);
    await client.close();
  },
);

test('a call to an outside server of 2025 goes on at the worker that holds it open', async () => {
  const outside = await OutsideServer.start('2025');
  listServers(servers[0]!, { desk: outside.entry });
  const booking = { email: 'li@example.com', layout: 'u', slot: 'pm', drinks: ['tea'], equipment: ['board'] };
  const book = () => user.ok('POST', '/api/servers/desk/tools/book_room', { arguments: {} });

  const asked = await Promise.all([...Array(8).keys()].map(book));
  for (const outcome of asked) expect((await reply(user, outcome, booking)).text).toContain('accept');

  await user.ok('POST', `/api/task/${(await book()).task_id}/cancel`);
  await until(() => outside.calls.at(-1)!.signal.aborted);
  expect(outside.calls).toHaveLength(9);
  await outside.stop();
});

test("a subscriber at one server hears of a worker's message, and is unsubscribed at the other", async () => {
  const socket = await ContextSocket.open(left);
  const { subscriptionId } = await socket.ok('subscribeContext', { contextTypes: ['conversation'] });
  model.script(done('Hello.'));
  const { session_id } = await right.ask('Hello?');
  const [, answer] = await right.ok('GET', `/api/sessions/${session_id}/messages`);
  await socket.hears('message-added', String(answer.id));

  const unsubscribe = { type: 'request', method: 'unsubscribeContext', params: { subscriptionId } };
  const admin = at(servers[1]!, await servers[0]!.admin());
  expect((await admin.call('POST', '/api/context', unsubscribe)).body.status).toBe('error');
  expect((await right.call('POST', '/api/context', unsubscribe)).body.status).toBe('success');
  expect((await socket.call('unsubscribeContext', { subscriptionId })).status).toBe('error');
  await socket.close();
});

test('the switch of provider holds at the other server and at the workers', async () => {
  await (await servers[0]!.admin()).ok('POST', '/api/settings/provider', { provider: 'external' });
  model.script(done('Hello.'));
  await right.ask('Hello?');
  expect(model.requests.map(({ body }) => body.model)).toEqual(['scripted-external']);
});

test('a token revoked, or a user disabled, at one server is refused by the other', async () => {
  const other = await servers[0]!.newUser();
  const bearer = new Client(servers[1]!.url, { authorization: `Bearer ${await tokenOf(other)}` });
  const statuses = () =>
    Promise.all(
      [bearer, at(servers[1]!, other)].map(async (each) => (await each.call('GET', '/api/files')).status),
    );
  expect(await statuses()).toEqual([200, 200]);

  const [{ id }] = await other.ok('GET', '/api/tokens');
  await other.ok('DELETE', `/api/tokens/${id}`);
  expect(await statuses()).toEqual([401, 200]);
  await (await servers[0]!.admin()).ok('PUT', `/api/admin/users/${other.id}/toggle`);
  expect(await statuses()).toEqual([401, 403]);
});

test('wrong passwords are counted across the servers', async () => {
  const { username } = await servers[0]!.newUser();
  const logIn = async (password: string) =>
    (await new Client(proxy.url).call('POST', '/api/login', { username, password })).status;

  const guesses = await Promise.all([...Array(8).keys()].map((n) => logIn(`guess-${n}`)));
  expect(guesses.sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
  expect([await logIn(PASSWORD), await logIn(PASSWORD)]).toEqual([429, 429]);
});

test('a crash of PostgreSQL gives a clear error, and tasks and those who wait for them go on afterwards', async () => {
  const report = heldBack(done('It is 2,000.'));
  model.script(code(TOTAL_SQL), report.reply);
  const answer = user.ask('Total?', { file_ids: [orders] });
  await until(() => model.requests.length === 2);

  await postgres.halt('immediate');
  report.release();
  for (const client of [left, right]) {
    const { status, body } = await client.call('GET', '/api/files');
    expect([status, body.error.code]).toEqual([503, 'DATABASE_UNAVAILABLE']);
  }
  await until(() => workers.some(({ output }) => output.stderr.includes('cannot be reached')));
  await postgres.resume();

  const { task_id, session_id, figures } = await answer;
  expect(figures).toMatchObject([{ verified: true }]);
  expect(shapeOf(await user.events(task_id))).toEqual(WHOLE_RUN);
  expect(await user.ok('GET', `/api/sessions/${session_id}/messages`)).toHaveLength(2);
});

test.each(['SIGTERM', 'SIGKILL'] as const)(
  'the tasks of a worker that gets %s are finished by another',
  async (signal) => {
    model.script(silence);
    const ids = await Promise.all([0, 1, 2, 3].map(() => startTask()));
    await until(() => model.requests.length === 4);
    const status = (id: string) => user.ok('GET', `/api/task/${id}/status`);

    model.script(done('Taken over.'));
    await workers[0]!.restart(signal);
    await until(() => model.requests.length === 2);
    await until(async () => {
      const all = await Promise.all(ids.map(status));
      return all.filter(({ result }) => result?.reply === 'Taken over.').length === 2;
    });
    for (const id of ids) await user.call('POST', `/api/task/${id}/cancel`);
  },
);
