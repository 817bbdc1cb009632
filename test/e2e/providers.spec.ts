import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { done, heldBack, ORDERS_CSV, until } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

const SETTINGS = '/api/settings/provider';

let atrium: Atrium;
let inside: ScriptedModel;
let outside: ScriptedModel;
let admin: Client;

beforeAll(async () => {
  [inside, outside] = await Promise.all([ScriptedModel.start(), ScriptedModel.start()]);
  atrium = await Atrium.start({ ...inside.env('internal'), ...outside.env('external') });
  admin = await atrium.admin();
});
beforeEach(() => {
  inside.script(done('inside'));
  outside.script(done('outside'));
});
afterAll(() => Promise.all([atrium.stop(), inside.stop(), outside.stop()]));

const whoAnswers = async (rest: object = {}) => (await admin.ask('Hello', rest)).reply;
const switchTo = (provider: string) => admin.ok('POST', SETTINGS, { provider });
const upload = async (fields = {}) => (await admin.upload('orders.csv', ORDERS_CSV, fields)).id;

test('a switch takes effect at once and survives a restart, while a running task finishes where it began', async () => {
  expect(await admin.ok('GET', SETTINGS)).toMatchObject({
    provider: 'internal',
    label: '公司内部模型',
    model: 'scripted-internal',
    pins: { analyst: null, ekuaibao: 'internal', bip: 'internal', context: 'internal' },
  });
  const thought = heldBack('ACTION: THINK\nWait.');
  inside.script(thought.reply, done('inside'));
  const running = whoAnswers();
  await until(() => inside.requests.length === 1);

  expect(await switchTo('external')).toMatchObject({ provider: 'external', label: '外部模型' });
  thought.release();
  expect([await running, await whoAnswers()]).toEqual(['inside', 'outside']);

  await atrium.restart();
  expect(await whoAnswers()).toBe('outside');
});

test('users choose only when they may, and a pin overrules them', async () => {
  await switchTo('external');
  const choosing = async (provider: string) =>
    (await admin.call('POST', '/api/chat', { message: 'Hello', provider })).status;
  expect(await choosing('internal')).toBe(403);

  await admin.ok('POST', SETTINGS, { users_may_choose: true });
  expect(await whoAnswers({ provider: 'internal' })).toBe('inside');

  await admin.ok('POST', SETTINGS, { pins: { analyst: 'internal' } });
  expect([await whoAnswers(), await choosing('external')]).toEqual(['inside', 403]);
  await admin.ok('POST', SETTINGS, { pins: { analyst: null } });
});

test('a failing internal model never falls back to the external one', async () => {
  await switchTo('internal');
  inside.script((_, response) => void response.writeHead(503, { 'retry-after': '0' }).end());
  expect((await admin.call('POST', '/api/chat', { message: 'Hello' })).status).toBe(502);
  expect(outside.requests).toEqual([]);
});

describe('an internal-only file', () => {
  beforeEach(() => switchTo('external'));

  test('keeps its session inside for good, even after the file is replaced and deleted', async () => {
    const [secret, open] = [await upload({ internal_only: 'true' }), await upload()];
    const { session_id, reply } = await admin.ask('Hello', { file_ids: [secret], provider: 'external' });
    expect((await admin.call('PUT', `/api/files/${secret}`, { internal_only: false })).status).toBe(400);
    await admin.ok('DELETE', `/api/files/${secret}`);

    expect([reply, await whoAnswers({ session_id, file_ids: [open] })]).toEqual(['inside', 'inside']);
    expect((await admin.ok('GET', '/api/sessions'))[0]).toMatchObject({
      id: session_id,
      internal_only: true,
    });
    expect(outside.requests).toEqual([]);
    expect(await whoAnswers({ file_ids: [open] })).toBe('outside');
  });

  test('that is marked while its task runs sends nothing more outside', async () => {
    const file = await upload();
    const thought = heldBack('ACTION: THINK\nWait.');
    outside.script(thought.reply, done('outside'));
    const running = whoAnswers({ file_ids: [file] });
    await until(() => outside.requests.length === 1);

    await admin.ok('PUT', `/api/files/${file}`, { internal_only: true });
    thought.release();
    expect([await running, outside.requests.length]).toEqual(['inside', 1]);
  });

  test('is analysed by rules when there is no internal model', async () => {
    const file = await upload({ internal_only: 'true' });
    await atrium.restart('SIGTERM', { LLM_INTERNAL_BASE_URL: '' });

    const analysis = await admin.ask('What is the total amount?', { file_ids: [file] });
    expect(analysis).toMatchObject({
      mode: 'rules',
      answered: true,
      reply: expect.stringContaining('2,000.00'),
    });
    expect(outside.requests).toEqual([]);
  });
});
