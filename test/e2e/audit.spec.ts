import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { type Atrium, PASSWORD, runCommand } from '../support/atrium.js';
import { audited } from '../support/audit.js';
import type { Client } from '../support/client.js';
import { until } from '../support/fixtures.js';
import { listServers, OutsideServer } from '../support/outside-server.js';
import { textResult } from '../support/outside-tools.js';
import { begin, general, reply, settled, tryReply } from '../support/requisitions.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { runSql } from '../support/stored.js';
import { startWithTenant, type Tenant } from '../support/tenant.js';

let tenant: Tenant;
let atrium: Atrium;
let admin: Client;
let model: ScriptedModel;

beforeAll(async () => {
  model = await ScriptedModel.start();
  tenant = await startWithTenant({ ...model.env('external'), TRUST_PROXY: '2' });
  atrium = tenant.atrium;
  admin = await atrium.admin();
});
afterEach(() => tenant.simulator.recover());
afterAll(() => Promise.all([tenant.stop(), model.stop()]));

/** As two proxies pass on the request of a client that has made up an address of its own. */
const from = (address: string) => ({ 'x-forwarded-for': `192.0.2.66, ${address}, 10.0.0.2` });
const logIn = (address: string, username: string, password: string) =>
  atrium.anonymous().with(from(address)).call('POST', '/api/login', { username, password });
const brief = ({ actor, action, outcome, target, details }: any) => [actor, action, outcome, target, details];

describe('logins', () => {
  test("have the client's address, and never what was typed", async () => {
    const { id, username } = await atrium.newUser();
    const { headers } = await logIn('203.0.113.1:50123', username.toUpperCase(), PASSWORD);
    await logIn('[2001:db8::1]:443', username, 'mistyped-password');
    await logIn('203.0.113.3', PASSWORD, username);
    await admin.ok('PUT', `/api/admin/users/${id}/toggle`);
    await logIn('203.0.113.4', username, PASSWORD);

    const entries = (await audited(atrium, { kind: 'login' })).slice(-4);
    expect(entries.map((entry) => [...brief(entry), entry.address])).toEqual([
      [username, 'login.password', 'success', username, {}, '203.0.113.1'],
      [null, 'login.password', 'failure', username, { code: 'WRONG_LOGIN' }, '2001:db8::1'],
      [null, 'login.password', 'failure', null, { code: 'WRONG_LOGIN' }, '203.0.113.3'],
      [null, 'login.password', 'failure', username, { code: 'ACCOUNT_DISABLED' }, '203.0.113.4'],
    ]);
    expect(entries[0].request_id).toBe(headers.get('x-request-id'));
  });

  test('of a throttled client cannot fill the log', async () => {
    const { username } = await atrium.newUser();
    for (let port = 1; port <= 25; port++) await logIn(`203.0.113.9:${port}`, username, 'wrong');
    const failures = await audited(atrium, { username, outcome: 'failure' });
    const minutes = failures
      .filter(({ details }) => details.code === 'TOO_MANY_LOGINS')
      .map(({ time }) => time.slice(0, 16));
    expect(failures.length - minutes.length).toBe(5);
    expect(minutes.length).toBeGreaterThan(0);
    expect(minutes).toEqual([...new Set(minutes)]);
  });
});

describe('changes', () => {
  test('to a user are kept with who made them, and a refused one is not', async () => {
    const { id, username } = await atrium.newUser();
    const path = `/api/admin/users/${id}`;
    await admin.ok('PUT', path, {
      display_name: username,
      ekuaibao_staff: 'E-1',
      password: 'another-password',
    });
    await admin.ok('PUT', path, { display_name: username });
    await admin.ok('PUT', `${path}/context-permissions`, { grants: { code: true } });
    await admin.ok('PUT', `${path}/toggle`);
    await admin.ok('PUT', `${path}/toggle`);
    expect((await admin.call('PUT', '/api/admin/users/1', { is_admin: false })).status).toBe(409);
    expect((await runCommand(['user', 'grant-admin', username], atrium.env)).status).toBe(0);

    const entries = (await audited(atrium, { kind: 'change' })).slice(-6);
    expect(entries.map(brief)).toEqual([
      ['admin', 'user.add', 'success', username, { is_admin: false }],
      ['admin', 'user.change', 'success', username, { ekuaibao_staff: 'E-1', new_password: true }],
      ['admin', 'user.permissions', 'success', username, { code: true }],
      ['admin', 'user.disable', 'success', username, {}],
      ['admin', 'user.enable', 'success', username, {}],
      [null, 'user.change', 'success', username, { is_admin: true }],
    ]);
    expect(entries.at(-1).address).toBeNull();
    expect(await audited(atrium, { kind: 'change', username })).toEqual(entries);
  });

  test('to the choice of model are kept', async () => {
    await admin.ok('POST', '/api/settings/provider', { provider: 'external', pins: { bip: null } });
    expect(brief((await audited(atrium)).at(-1))).toEqual([
      'admin',
      'provider.change',
      'success',
      null,
      { provider: 'external', 'pins.bip': null },
    ]);
  });
});

describe('outside writes', () => {
  const writesOf = async ({ username }: { username: string }) =>
    (await audited(atrium, { kind: 'write', username })).map(brief);

  test('to Ekuaibao have one entry each, also when the answer is lost', async () => {
    const user = await tenant.newEmployee();
    const card = await begin(user, general('审计'));
    expect(await writesOf(user)).toEqual([]);
    tenant.simulator.fail('create', 'drop-after');
    const { document } = await reply(user.with(from('203.0.113.20')), card, { submit: true });

    expect(await writesOf(user)).toEqual([
      [user.username, 'ekuaibao.create', 'success', document.code, { template: '通用申请' }],
      [user.username, 'ekuaibao.submit', 'success', document.code, { state: 'approving' }],
    ]);
    expect((await audited(atrium)).at(-1)).toMatchObject({ address: '203.0.113.20', task_id: card.task_id });
  });

  test.each([
    ['expired-token', ['failure'], ['failure', 'success']],
    ['error-before', ['unknown'], ['success']],
  ] as const)('that meet %s are %j, and %j after a retry', async (fault, before, after) => {
    const user = await tenant.newEmployee();
    const outcomes = async () => (await writesOf(user)).map(([, , outcome]) => outcome);
    const card = await begin(user, general(fault));
    tenant.simulator.fail('create', fault, 100);
    const offerToRetry = await reply(user, card);
    expect(await outcomes()).toEqual(before);

    tenant.simulator.recover();
    await reply(user, offerToRetry);
    expect(await outcomes()).toEqual(after);
  });

  test('are on record before they are sent, and settled after a crash', async () => {
    const user = await tenant.newEmployee();
    const card = await begin(user, general('崩溃'));
    const hold = tenant.simulator.hold('create');
    const cutOff = tryReply(user, card).catch(() => undefined);
    await hold.reached;
    expect(await writesOf(user)).toEqual([
      [user.username, 'ekuaibao.create', 'unknown', null, expect.anything()],
    ]);

    await atrium.restart('SIGKILL');
    hold.release();
    await cutOff;
    const { code } = (await settled(user, card.task_id)).result.document;
    expect(await writesOf(user)).toEqual([
      [user.username, 'ekuaibao.create', 'success', code, expect.anything()],
    ]);
  }, 120_000);

  test('are the calls of every tool that is not marked read-only, without their arguments', async () => {
    const server = await OutsideServer.start('2026', {
      look: { annotations: { readOnlyHint: true }, run: () => textResult('Seen') },
    });
    const tools = ['look', 'reply_with', 'book_room'];
    listServers(atrium, {
      desk: { url: server.entry.url, tools, headers: { Authorization: 'Bearer made-up-key' } },
    });
    const user = await atrium.newUser();
    const call = async (tool: string, values = {}) =>
      (await user.call('POST', `/api/servers/desk/tools/${tool}`, { arguments: values })).body;
    try {
      await call('look');
      await call('reply_with', { ...textResult('Private words'), isError: true });
      await reply(user, await call('book_room'), { email: 'li@example.com', layout: 'u' });
    } finally {
      await server.stop();
    }

    expect(await writesOf(user)).toEqual([
      [user.username, 'mcp.call', 'failure', 'desk/reply_with', { code: 'SERVER_ERROR' }],
      [user.username, 'mcp.call', 'success', 'desk/book_room', {}],
    ]);
    const desk = `${new URL(server.entry.url).origin} (look, reply_with, book_room)`;
    expect((await audited(atrium)).filter(({ target }) => target === 'mcp_servers').map(brief)).toEqual([
      [null, 'integration.change', 'success', 'mcp_servers', { desk }],
    ]);
  });
});

test('the log is for admins, and its pages hold every entry once', async () => {
  expect((await (await atrium.newUser()).call('GET', '/api/admin/audit')).status).toBe(403);
  expect((await admin.call('GET', '/api/admin/audit?kind=other')).status).toBe(400);

  const paged: unknown[] = [];
  for (let before = ''; ;) {
    const { entries, next } = await admin.ok('GET', `/api/admin/audit?limit=2${before}`);
    paged.unshift(...entries.reverse());
    if (next === null) break;
    before = `&before=${next}`;
  }
  expect(paged).toEqual(await audited(atrium));
  expect(JSON.stringify(paged)).not.toMatch(/-password|made-up-key|Private words/);
});

test('a start notes a changed integration, and purges what is older than AUDIT_RETENTION_DAYS', async () => {
  const [old, recent, ...rest] = await audited(atrium);
  for (const [{ id }, days] of [
    [old, 11],
    [recent, 9],
  ]) {
    await runSql(
      atrium.env,
      `UPDATE audit_entries SET created_at = ${Date.now() - days * 86_400_000} WHERE id = ${id}`,
    );
  }
  await atrium.restart('SIGTERM', {
    AUDIT_RETENTION_DAYS: '10',
    PURGE_AFTER_DAYS: '1',
    LLM_EXTERNAL_BASE_URL: '',
  });
  await until(async () => (await audited(atrium))[0].id !== old.id);

  const kept = await audited(atrium);
  expect(kept.slice(0, -1).map(({ id }) => id)).toEqual([recent, ...rest].map(({ id }) => id));
  const EKUAIBAO_BASE_URL = new URL(atrium.env.EKUAIBAO_BASE_URL!).origin;
  expect(brief(kept.at(-1))).toEqual([
    null,
    'integration.change',
    'success',
    'settings',
    { EKUAIBAO_BASE_URL },
  ]);
  expect(kept.filter(({ target }) => target === 'settings')).toHaveLength(2);
});
