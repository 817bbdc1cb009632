import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, heldBack, ORDERS_CSV, silence, TOTAL_SQL, until } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

const WHOLE_RUN = ['progress', 'step', 'observation', 'step', 'done'];

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;
let orders: number;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({ ...model.env('internal'), TASK_CONCURRENCY: '2', TASK_QUEUE_LIMIT: '4' });
  user = await atrium.admin();
  orders = (await user.upload('orders.csv', ORDERS_CSV)).id;
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

const start = (message = 'Total?', rest: object = {}) =>
  user.ok('POST', '/api/chat/stream', { message, file_ids: [orders], ...rest });
const status = (id: string) => user.ok('GET', `/api/task/${id}/status`);
const cancel = (id: string) => user.call('POST', `/api/task/${id}/cancel`);
const modelCalls = (count: number) => until(() => model.requests.length === count);
const contents = async (id: number) =>
  (await user.ok('GET', `/api/sessions/${id}/messages`)).map(({ content }: any) => content);

async function openStream(client: Client, id: string, query = '') {
  const response = await fetch(`${atrium.url}/api/task/${id}/events${query}`, { headers: client.headers });
  return response.body!.pipeThrough(new TextDecoderStream()).getReader();
}

test('events arrive live, and replay from `after` or Last-Event-ID', async () => {
  const report = heldBack(done('It is 2,000.'));
  model.script(code(TOTAL_SQL), report.reply);
  const { task_id, session_id } = await start();
  const live = user.events(task_id);
  await modelCalls(2);
  expect(await status(task_id)).toEqual({
    task_id,
    session_id,
    status: 'running',
    event_count: 3,
    result: null,
  });

  const stream = await openStream(user, task_id, '?after=3');
  expect((await stream.read()).value).toBe(': heartbeat\n\n');
  report.release();
  expect((await stream.read()).value).toMatch(/^id: 4\ndata: {"type":"step"/);

  const events = await live;
  expect(events.map(({ id, type }) => [id, type])).toEqual(WHOLE_RUN.map((type, index) => [index + 1, type]));
  expect(await user.events(task_id, '?after=3')).toEqual(events.slice(3));
  expect(await user.with({ 'last-event-id': '4' }).events(task_id, '?after=1')).toEqual(events.slice(4));
  expect(await user.events(task_id, '?after=99')).toEqual([]);

  const { id, ...result } = events.at(-1);
  expect(await user.ok('GET', `/api/task/${task_id}/resume`)).toEqual({
    task_id,
    session_id,
    status: 'done',
    event_count: id,
    result,
  });
});

test.each(['SIGKILL', 'SIGTERM'] as const)(
  'after %s and a restart, tasks run to their end with nothing repeated',
  async (signal) => {
    model.script(code(TOTAL_SQL), silence);
    const { task_id, session_id } = await start();
    const waiting = await start('And then?', { session_id });
    await modelCalls(2);

    model.script(done('It is 2,000.'), done('Nothing more.'));
    await atrium.restart(signal);
    const events = await user.events(task_id);
    await user.events(waiting.task_id);

    expect(events.map(({ type }) => type)).toEqual(WHOLE_RUN);
    expect(events.at(-1).figures).toMatchObject([{ verified: true }]);
    expect(model.requests).toHaveLength(2);
    expect(await contents(session_id)).toEqual(['Total?', 'It is 2,000.', 'And then?', 'Nothing more.']);
  },
);

test('a task that keeps crashing the server is given up', async () => {
  model.script(silence);
  const { task_id } = await start();
  for (let crashes = 1; crashes <= 5; crashes++) {
    await modelCalls(crashes);
    await atrium.restart('SIGKILL');
  }
  expect((await user.events(task_id)).at(-1)).toMatchObject({ type: 'error', code: 'TASK_CRASHED' });
}, 180_000);

test("a session's questions run one after another, and another session does not wait for them", async () => {
  const first = heldBack(done('First answer'));
  model.script(first.reply, done('Elsewhere'), done('Second answer'));
  const { session_id } = await start('First?');
  await modelCalls(1);
  const second = await start('Second?', { session_id });

  expect((await user.ask('Other?', { file_ids: [orders] })).reply).toBe('Elsewhere');
  first.release();
  await user.events(second.task_id);

  expect(model.requests[2]!.body.messages[1].content).toContain('assistant: First answer');
  expect(await contents(session_id)).toEqual(['First?', 'First answer', 'Second?', 'Second answer']);
});

test('cancelling hangs up on the model, ends the stream and frees the session', async () => {
  let hungUp = false;
  model.script((_, response) => void response.on('close', () => (hungUp = true)), done('Next answer'));
  const { task_id, session_id } = await start();
  await modelCalls(1);
  const next = await start('Next?', { session_id });

  expect((await cancel(task_id)).body).toEqual({ ok: true });
  expect((await user.events(task_id)).at(-1)).toMatchObject({ type: 'error', code: 'CANCELLED' });
  expect(await status(task_id)).toMatchObject({ status: 'cancelled', result: null });
  expect((await user.events(next.task_id)).at(-1).reply).toBe('Next answer');
  await until(() => hungUp);
});

test('cancelling frees the process of a runaway query', async () => {
  const runaway = code('SELECT sum(a.range * b.range) FROM range(9000000) a, range(9000000) b');
  for (let round = 0; round < 9; round++) {
    model.script(runaway);
    const { task_id } = await start();
    await until(async () => (await status(task_id)).event_count === 2);
    await cancel(task_id);
  }
  model.script(code(TOTAL_SQL), done('It is 2,000.'));
  expect((await user.ask('Total?', { file_ids: [orders] })).figures).toMatchObject([{ verified: true }]);
});

test('one user fills at most half the queue, a full one says so, and deleting a session cancels its tasks', async () => {
  model.script(silence);
  const started = [await start(), await start()];
  await modelCalls(2);
  started.push(await start(), await start());

  const refused = await user.call('POST', '/api/chat/stream', {
    message: 'One too many',
    file_ids: [orders],
  });
  expect([refused.status, refused.body.error.code, model.requests.length]).toEqual([429, 'QUEUE_FULL', 2]);
  expect(JSON.stringify(await user.ok('GET', '/api/sessions'))).not.toContain('One too many');

  const askAsNewUser = async () => {
    const other = await atrium.newUser();
    const { status, body } = await other.call('POST', '/api/chat/stream', { message: 'Hello' });
    return { status, cancel: () => other.call('POST', `/api/task/${body.task_id}/cancel`) };
  };
  const others = [await askAsNewUser(), await askAsNewUser(), await askAsNewUser()];
  expect(others.map(({ status }) => status)).toEqual([200, 200, 429]);
  for (const other of others) await other.cancel();

  for (const { session_id, task_id } of started.toReversed()) {
    await user.ok('DELETE', `/api/sessions/${session_id}`);
    expect(await status(task_id)).toMatchObject({ status: 'cancelled' });
  }
});

test('a user who is disabled gets nothing more from an open stream', async () => {
  const report = heldBack(done('Confidential.'));
  model.script(report.reply);
  const other = await atrium.newUser();
  const { task_id } = await other.ok('POST', '/api/chat/stream', { message: 'Hello' });
  await modelCalls(1);
  const stream = await openStream(other, task_id);
  expect((await stream.read()).value).toContain('progress');

  await user.ok('PUT', `/api/admin/users/${other.id}/toggle`);
  report.release();
  expect(await stream.read()).toEqual({ done: true, value: undefined });
});
