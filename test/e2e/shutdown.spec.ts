import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import type * as v2 from '@modelcontextprotocol/client';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { type Client, uploadForm } from '../support/client.js';
import { ContextSocket } from '../support/context-socket.js';
import { done, heldBack, ORDERS_CSV, silence, until } from '../support/fixtures.js';
import { McpClient } from '../support/mcp.js';
import { listServers, OutsideServer } from '../support/outside-server.js';
import { textResult } from '../support/outside-tools.js';
import { settled } from '../support/requisitions.js';
import { ScriptedModel } from '../support/scripted-model.js';

// Longer than a test may take, so a server that waits for nothing fails it.
const PATIENT = { SHUTDOWN_GRACE_S: '3600' };

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;
let question: { message: string; file_ids: number[] };

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({ ...model.env('internal'), ...PATIENT });
  user = await atrium.admin();
  question = { message: 'Total?', file_ids: [(await user.upload('orders.csv', ORDERS_CSV)).id] };
});
afterEach(() => atrium.stop('SIGKILL'));
afterAll(() => model.stop());

const hasBegunToStop = () => until(() => atrium.log.some(({ context }) => context === 'Shutdown'));

/** Returns once the server has the request's head, with a function that sends its body. */
async function beginUpload() {
  const form = new Response(uploadForm('late.csv', ORDERS_CSV));
  const headers = {
    ...user.headers,
    'content-type': form.headers.get('content-type')!,
    expect: '100-continue',
  };
  const upload = request(`${atrium.url}/api/files/upload`, { method: 'POST', headers });
  await once(upload, 'continue');
  return async () => {
    upload.end(Buffer.from(await form.arrayBuffer()));
    return json((await once(upload, 'response'))[0]);
  };
}

test('requests under way finish, streams end, and nothing new is taken', async () => {
  const report = heldBack(done('Done.'));
  model.script(report.reply);
  const mcp = await McpClient.of(user, '2026-07-28');
  const listening = await (mcp.sdk as v2.Client).listen({
    resourceSubscriptions: ['atrium://context/conversation'],
  });
  const socket = await ContextSocket.open(user);
  const chat = user.ok('POST', '/api/chat', question);
  const call = mcp.sdk.callTool({ name: 'analyze_data', arguments: question });
  const { task_id } = await user.ok('POST', '/api/chat/stream', question);
  const stream = await fetch(`${atrium.url}/api/task/${task_id}/events`, { headers: user.headers });
  const finishUpload = await beginUpload();
  await until(() => model.requests.length === 3);

  const stopped = atrium.stop();
  expect(await stream.text()).not.toContain('"done"');
  expect(await socket.closed).toEqual([1001, 'SHUTDOWN']);
  expect(await listening.closed).toBe('remote');
  for (const path of ['/health/ready', '/api/files']) {
    const { status, body, headers } = await user.call('GET', path);
    expect([status, body.error.code, headers.get('retry-after')]).toEqual([503, 'SHUTTING_DOWN', '5']);
  }
  await user.ok('GET', '/health');

  expect(await finishUpload()).toMatchObject({ name: 'late.csv', rows: 4 });
  report.release();
  expect(await chat).toMatchObject({ status: 'done', reply: 'Done.' });
  expect((await call).structuredContent).toMatchObject({ status: 'done', reply: 'Done.' });
  await stopped;
  expect(atrium.exitCode).toBe(0);
  expect(atrium.log.filter(({ level }) => level > 30)).toEqual([]);
  expect(atrium.log.at(-1).msg).toBe('Stopped');
});

test.each([
  ['its time is up', { SHUTDOWN_GRACE_S: '0.2' }, false],
  ['a second signal comes', PATIENT, true],
])(
  'a request is cut off when %s, and its task goes on after the next start',
  async (_, env, signalsAgain) => {
    await atrium.restart('SIGKILL', env);
    model.script(silence);
    const { id: session_id } = await user.ok('POST', '/api/sessions', { title: 'Cut off' });
    const chat = user.call('POST', '/api/chat', { ...question, session_id }).catch(() => 'cut off');
    await until(() => model.requests.length > 0);

    const stopped = atrium.stop('SIGINT');
    await hasBegunToStop();
    if (signalsAgain) process.kill(atrium.pid, 'SIGINT');
    await stopped;
    expect([await chat, atrium.exitCode]).toEqual(['cut off', 0]);
    expect(atrium.output.stderr).toContain('Requests cut off: 1');

    model.script(done('Taken up.'));
    await atrium.restart('SIGKILL', PATIENT);
    const messages = () => user.ok('GET', `/api/sessions/${session_id}/messages`);
    await until(async () => (await messages()).length === 2);
    expect((await messages())[1].content).toBe('Taken up.');

    // With a kept-alive connection and nothing to do, it stops at once.
    await (await fetch(`${atrium.url}/health`)).text();
    await atrium.stop();
    expect(atrium.exitCode).toBe(0);
  },
);

test('a call of an outside tool, which is never repeated, may finish though no request waits for it', async () => {
  let finish!: () => void;
  const run = () => new Promise<object>((resolve) => (finish = () => resolve(textResult('Paid'))));
  const server = await OutsideServer.start('2026', { pay: { run } });
  try {
    await atrium.restart('SIGKILL', PATIENT);
    listServers(atrium, { desk: server.entry });
    const { task_id } = await user.ok('POST', '/api/servers/desk/tools/pay/stream', {});
    await until(() => server.calls.length > 0);

    const stopped = atrium.stop();
    await hasBegunToStop();
    expect((await user.call('GET', '/health/ready')).status).toBe(503);
    finish();
    await stopped;

    await atrium.restart();
    expect([(await settled(user, task_id)).result?.text, server.calls.length]).toEqual(['Paid', 1]);
  } finally {
    await server.stop();
  }
});
