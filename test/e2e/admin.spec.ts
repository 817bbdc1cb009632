import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Client } from '../support/client.js';
import { NovaSimulator } from '../support/college.js';
import { code, done, heldBack, ORDERS_CSV, TOTAL_SQL, until } from '../support/fixtures.js';
import { listServers, OutsideServer } from '../support/outside-server.js';
import { chunk, type Reply, ScriptedModel, sendEvents } from '../support/scripted-model.js';
import { STAFF, startWithTenant, type Tenant } from '../support/tenant.js';

const KEY = 'made-up-key-of-the-model';
const TEST = '/api/admin/providers/internal/test';
const CHINESE = { 'accept-language': 'zh' };

let model: ScriptedModel;
let nova: NovaSimulator;
let tenant: Tenant;
let admin: Client;

beforeAll(async () => {
  [model, nova] = await Promise.all([ScriptedModel.start(), NovaSimulator.start()]);
  tenant = await startWithTenant({
    ...model.env('internal'),
    ...nova.environment,
    LLM_INTERNAL_API_KEY: KEY,
  });
  admin = await tenant.atrium.admin();
});
afterAll(() => Promise.all([tenant.stop(), model.stop(), nova.stop()]));

/** A reply for which the model reports these tokens. */
const costing =
  (prompt_tokens: number, completion_tokens: number, content: string, ending = 'stop'): Reply =>
  (_, response) => {
    sendEvents(response, chunk({ content }, ending), { usage: { prompt_tokens, completion_tokens } });
    response.end();
  };

const refusingTheKey: Reply = (_, response) => {
  response.writeHead(401, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ error: { message: `Wrong key: ${KEY}` } }));
};

describe('usage', () => {
  const NONE = {
    analyst_tasks: 0,
    ekuaibao_tasks: 0,
    bip_tasks: 0,
    other_tasks: 0,
    model_calls: 0,
    estimated_calls: 0,
    prompt_tokens: 0,
    completion_tokens: 0,
  };
  const dayIn = (timeZone: string, ahead = 0) =>
    new Date(Date.now() + ahead * 86_400_000).toLocaleDateString('sv', { timeZone });
  const usage = (zone = 'UTC', from = dayIn(zone, -1), to = dayIn(zone, 1)) =>
    admin.ok('GET', `/api/admin/usage?from=${from}&to=${to}&time_zone=${zone}`);
  const totalOf = async ({ id }: { id: number }) =>
    (await usage()).users.find(({ user }: any) => user?.id === id).total;

  test("is the model's own counts, by user, and outlasts a deleted session and a crash", async () => {
    expect(await usage()).toEqual({ time_zone: 'UTC', calls_since: null, total: NONE, days: [], users: [] });
    const [ann, bob] = [await tenant.atrium.newUser(), await tenant.atrium.newUser()];
    const file = await ann.upload('orders.csv', ORDERS_CSV);
    model.script(
      costing(1000, 1, code(TOTAL_SQL)),
      costing(200, 20, done('Done.')),
      costing(30, 4, done('Hello.')),
    );
    const { session_id } = await ann.ask('Tell me about it', { file_ids: [file.id] });
    await Promise.all([bob.ask('Hello'), bob.ask('Hello'), bob.ask('Hello')]);
    await ann.ok('DELETE', `/api/sessions/${session_id}`);
    await tenant.atrium.restart('SIGKILL');

    const counts = (
      analyst_tasks: number,
      model_calls: number,
      prompt_tokens: number,
      completion_tokens: number,
    ) => ({
      ...NONE,
      analyst_tasks,
      model_calls,
      prompt_tokens,
      completion_tokens,
    });
    expect(await usage()).toMatchObject({
      calls_since: expect.any(String),
      total: counts(4, model.requests.length, 1290, 33),
      users: [
        { user: { username: ann.username }, total: counts(1, 2, 1200, 21) },
        { user: { username: bob.username }, total: counts(3, 3, 90, 12) },
      ],
    });
  });

  test('puts a call in the day of the chosen zone, and in no other', async () => {
    // These two are 25 hours apart, so they never share a date.
    for (const timeZone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
      const { calls_since, days } = await usage(timeZone);
      const day = new Date(calls_since).toLocaleDateString('sv', { timeZone });
      expect(days.at(-1).day).toBe(day);
      expect((await usage(timeZone, day, day)).days).toEqual([days.at(-1)]);
      expect((await usage(timeZone, dayIn(timeZone, -9), dayIn(timeZone, -2))).total).toEqual(NONE);
    }
  });

  test('holds what retries and failures cost, and marks what it had to count itself', async () => {
    const user = await tenant.atrium.newUser();
    model.script(costing(500, 0, ''), costing(60, 7, 'Blocked', 'content_filter'));
    expect((await user.call('POST', '/api/chat', { message: 'Hello' })).status).toBe(502);
    expect(model.requests).toHaveLength(2);
    const spent = { ...NONE, analyst_tasks: 1, model_calls: 1, prompt_tokens: 560, completion_tokens: 7 };
    expect(await totalOf(user)).toEqual(spent);

    model.script(refusingTheKey);
    await user.call('POST', '/api/chat', { message: 'Hello' });
    expect(await totalOf(user)).toEqual({ ...spent, analyst_tasks: 2, model_calls: 2 });

    model.script((_, response) => {
      sendEvents(response, chunk({ content: done('Hello.') }, 'stop'));
      response.end();
    });
    await user.ask('Hello');
    const total = await totalOf(user);
    expect(total).toMatchObject({ model_calls: 3, estimated_calls: 1 });
    expect(total.prompt_tokens).toBeGreaterThan(560);
  });

  test('counts each task under its assistant', async () => {
    model.script(refusingTheKey);
    const user = await tenant.newEmployee();
    await user.ok('POST', '/api/bip/session', { cookie: nova.login() });
    await user.call('POST', '/api/expense/requisitions', { user_input: '去上海出差三天，6800元' });
    await user.call('POST', '/assistant/ask', { user_question: 'What are my grades?' });
    expect(await totalOf(user)).toMatchObject({
      analyst_tasks: 0,
      ekuaibao_tasks: 1,
      bip_tasks: 1,
      other_tasks: 0,
      model_calls: model.requests.length,
    });
  });

  test.each([
    ['from=2026-02-30&to=2026-03-01', 'from'],
    ['from=2026-03-02&to=2026-03-01', 'ends before it starts'],
    ['from=2025-01-01&to=2026-01-02', 'at most 366 days'],
    ['from=2026-03-01&to=2026-03-01&time_zone=Mars', 'time_zone'],
  ])('refuses %s', async (query, cause) => {
    const { status, body } = await admin.call('GET', `/api/admin/usage?${query}`);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  });
});

test('a connection test asks the model, and gives the time or the cause, without the key', async () => {
  model.script('OK', refusingTheKey);
  expect(await admin.ok('POST', TEST)).toEqual({ ok: true, duration_ms: expect.any(Number) });
  expect(model.requests).toMatchObject([{ body: { model: 'scripted-internal' } }]);

  const failure = await admin.with(CHINESE).ok('POST', TEST);
  expect(failure).toEqual({
    ok: false,
    code: 'MODEL_KEY_REFUSED',
    message: expect.stringContaining('请检查 LLM_INTERNAL_API_KEY'),
  });
  expect(failure.message).not.toContain(KEY);
  expect((await admin.call('POST', '/api/admin/providers/external/test')).status).toBe(503);
  expect((await admin.call('POST', '/api/admin/providers/other/test')).status).toBe(400);
});

test("a user's link is checked against Ekuaibao, and never from a stored copy", async () => {
  const user = await tenant.atrium.newUser();
  const linkTo = async (ekuaibao_staff: string) => {
    await admin.ok('PUT', `/api/admin/users/${user.id}`, { ekuaibao_staff });
    return admin.ok('GET', `/api/admin/users/${user.id}/employee`);
  };
  expect(await linkTo('')).toEqual({ state: 'unlinked' });
  expect(await linkTo('nobody')).toEqual({
    state: 'broken',
    message: expect.stringContaining('no employee has this id'),
  });
  expect(await linkTo('lisi@example.com')).toEqual({
    state: 'linked',
    employee: { id: STAFF.colleague, name: '李四' },
  });

  tenant.simulator.down = true;
  const unchecked = await linkTo('lisi@example.com').finally(() => (tenant.simulator.down = false));
  expect(unchecked).toEqual({ state: 'unchecked', message: expect.stringContaining('Ekuaibao') });
});

describe('integrations', () => {
  const check = async (name: string, client = admin) =>
    (await client.ok('POST', `/api/admin/integrations/${name}/check`)).findings;

  test('each is checked in Chinese while the model still keeps its check waiting', async () => {
    const slow = heldBack('OK');
    model.script(slow.reply);
    const models = check('models');
    await until(() => model.requests.length === 1);

    const chinese = admin.with(CHINESE);
    const names = (await chinese.ok('GET', '/api/admin/integrations')).map(({ name }: any) => name);
    expect(names).toEqual(
      expect.arrayContaining([
        'bip',
        'company sign-in',
        'context roots',
        'ekuaibao',
        'mcp servers',
        'models',
        'python',
      ]),
    );
    for (const name of names.filter((name: string) => name !== 'models')) {
      const findings = await check(name, chinese);
      expect(findings.length).toBeGreaterThan(0);
      for (const { status, text } of findings) {
        expect(status).not.toBe('failed');
        expect(text).toMatch(/。$/);
      }
    }

    slow.release();
    expect(await models).toEqual([
      { status: 'ok', text: expect.stringContaining('scripted-internal, answered in') },
      { status: 'skipped', text: expect.stringContaining('LLM_EXTERNAL_BASE_URL') },
    ]);
    expect((await admin.call('POST', '/api/admin/integrations/other/check')).status).toBe(404);
  });

  test('each MCP server has a finding of its own', async () => {
    const [desk, gone] = [await OutsideServer.start('2026'), await OutsideServer.start('2026')];
    await gone.stop();
    listServers(tenant.atrium, {
      gone: gone.entry,
      desk: desk.entry,
      typo: { ...desk.entry, tools: ['bok'] },
    });
    expect(await check('mcp servers').finally(() => desk.stop())).toEqual([
      { status: 'failed', text: expect.stringContaining('gone') },
      { status: 'ok', text: `desk answers. Tools that may be used: ${desk.entry.tools.length}.` },
      { status: 'warning', text: expect.stringContaining('typo does not offer bok') },
    ]);
  });
});
