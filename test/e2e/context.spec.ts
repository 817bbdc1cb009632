import { readFileSync } from 'node:fs';
import { Users } from '@app/accounts';
import { AppError, type ContextProvider, ContextProviderRegistry } from '@app/core';
import { Database } from '@app/database';
import { Purger } from '@app/ops';
import { afterAll, beforeAll, describe, expect, jest, test } from '@jest/globals';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { Contexts } from '../../libs/context/src/contexts/contexts.service.js';
import { MAX_CONTEXTS } from '../../libs/context/src/contexts/contexts.store.js';
import { Providers } from '../../libs/context/src/gathering/providers.service.js';
import { AT_ONCE, WaitingLine } from '../../libs/context/src/gathering/waiting-line.js';
import { Client } from '../support/client.js';
import { applyDelta, item, providerFixture } from '../support/context.js';
import { embeddedAtrium } from '../support/embedded-atrium.js';
import { until } from '../support/fixtures.js';
import { HolidaysProvider } from '../support/holidays-provider.js';
import { freshStorage } from '../support/storage.js';

// The providers here are made up, so that they can fail, hang and change on cue. The real ones have specs of their own.

const SETTING = 'plain-words-as-a-key';

let atrium: Awaited<ReturnType<typeof embeddedAtrium>>;
let admin: Client;
let user: Client;
let userId: number;
let count = 0;

beforeAll(async () => {
  atrium = await embeddedAtrium({
    ...(await freshStorage()),
    ADMIN_PASSWORD: SETTING,
  });
  [admin, user] = [await atrium.newUser('boss'), await atrium.newUser('reader')];
  const users = atrium.app.get(Users);
  await users.change(await users.idOf('boss'), { is_admin: true });
  userId = await users.idOf('reader');
});
afterAll(() => atrium.app.close());

function provide(
  items = [item(['files', 'src/a.js'], { content: 'one' })],
  rest: Partial<ContextProvider> = {},
) {
  const provider = providerFixture(`type${++count}`, items, rest);
  atrium.app.get(ContextProviderRegistry).register(provider);
  return provider;
}

const send = (method: string, params: unknown, client = user) =>
  client.call('POST', '/api/context', { type: 'request', method, params });
const ok = async (method: string, params: unknown, client = user) =>
  (await client.ok('POST', '/api/context', { type: 'request', method, params })).result;
const get = (params: object, client = user) => ok('getContext', params, client);
const getOf = ({ name }: ContextProvider, params = {}, client = user) =>
  get({ contextTypes: [name], ...params }, client);
const update = (contextId: string, ...updates: object[]) => ok('updateContext', { contextId, updates });
const refusal = ({ status, body }: { status: number; body: any }) => [status, body.error?.code];
const query = (sql: string) => atrium.app.get(Database).run((db) => db.query(sql));

test('the provider that the docs show works', async () => {
  expect(readFileSync('docs/reference/context-protocol.md', 'utf8')).toContain(
    readFileSync('test/support/holidays-provider.ts', 'utf8'),
  );
  atrium.app.get(ContextProviderRegistry).register(new HolidaysProvider());

  const { context, metadata } = await get({ contextTypes: ['holidays'] });
  expect(context.holidays.map(({ name }: any) => name)).toEqual(['元旦', '春节']);
  expect(metadata).toMatchObject({
    ttl: 3600,
    tokenCount: countTokens(JSON.stringify(context)),
    omittedCount: 0,
  });
});

describe('the message', () => {
  test('a whole envelope is answered to its id and source', async () => {
    const { name } = provide();
    const response = await user.ok('POST', '/api/context', {
      version: '1.0',
      type: 'request',
      id: 'req-1',
      timestamp: '2026-01-01T00:00:00Z',
      source: 'editor',
      target: 'context-provider',
      payload: { method: 'getContext', params: { contextTypes: [name], priority: 'high', scope: null } },
    });
    expect(response).toMatchObject({
      version: '1.0',
      type: 'response',
      id: 'req-1',
      target: 'editor',
      status: 'success',
      result: { context: { [name]: { files: { 'src/a.js': { content: 'one' } } } } },
    });
  });

  test.each([
    [{}, 'INVALID_MESSAGE'],
    [{ type: 'request' }, 'INVALID_MESSAGE'],
    [{ type: 'response', method: 'getContext' }, 'INVALID_MESSAGE'],
    [{ type: 'request', version: '2.0', method: 'getContext' }, 'INVALID_MESSAGE'],
    [{ type: 'request', method: 'constructor' }, 'UNKNOWN_METHOD'],
  ])('%j is %s', async (message, code) => {
    const { status, body } = await user.call('POST', '/api/context', { id: 7, ...message });
    expect(status).toBe(400);
    expect(body).toMatchObject({ type: 'response', id: 7, status: 'error', error: { code, details: {} } });
  });

  test.each([
    [{ contextTypes: ['weather'] }, 'UNKNOWN_CONTEXT_TYPE'],
    [{ contextTypes: 'code' }, 'INVALID_INPUT'],
    [{ maxTokens: 0 }, 'INVALID_INPUT'],
    [{ maxTokens: 200_001 }, 'TOKEN_LIMIT_EXCEEDED'],
    [{ scope: { files: Array(201).fill('a') } }, 'SCOPE_LIMIT_EXCEEDED'],
    [{ scope: { directories: Array(51).fill('a') } }, 'SCOPE_LIMIT_EXCEEDED'],
    [{ scope: { timeRange: { start: '2026-02-01', end: '2026-01-01' } } }, 'INVALID_INPUT'],
    [{ scope: { timeRange: { start: 'soon' } } }, 'INVALID_INPUT'],
  ])('bad params %# are %s', async (params, code) => {
    expect(refusal(await send('getContext', { contextTypes: [provide().name], ...params }))).toEqual([
      400,
      code,
    ]);
  });

  test('times reach a provider as milliseconds, and a last day counts whole', async () => {
    const echo = provide([], { getContext: ({ scope }) => Promise.resolve([item([], scope.timeRange)]) });
    const read = async (timeRange: object) =>
      (await getOf(echo, { scope: { timeRange } })).context[echo.name];
    expect(await read({ start: '1970-01-01T08:00:01+08:00', end: '1970-01-01' })).toEqual({
      start: 1000,
      end: 86_399_999,
    });
    expect(await read({ start: '1970-01-01T00:00:02', end: 5000 })).toEqual({ start: 2000, end: 5000 });
  });
});

describe('providers', () => {
  test('a passing failure is tried again three times, and then named beside the rest, uncached', async () => {
    const getContext = jest
      .fn<ContextProvider['getContext']>()
      .mockRejectedValue(new TypeError('/private/path'));
    const [sound, broken] = [provide(), provide([], { getContext })];
    const params = { contextTypes: [sound.name, broken.name] };

    const { context, metadata } = await get(params);
    expect(getContext).toHaveBeenCalledTimes(4);
    expect(Object.keys(context)).toEqual([sound.name]);
    expect(metadata.failedProviders).toEqual([
      { name: broken.name, code: 'INTERNAL', message: expect.not.stringContaining('private') },
    ]);

    getContext.mockRejectedValueOnce(new Error('once more')).mockResolvedValue([]);
    expect(await get(params)).toMatchObject({
      context: { [broken.name]: {} },
      metadata: { failedProviders: [] },
    });
  });

  test('a bad request is an error at once', async () => {
    const outside = new AppError('forbidden', 'OUTSIDE', { en: 'Outside.', zh: '超出范围。' });
    const getContext = jest.fn<ContextProvider['getContext']>().mockRejectedValue(outside);
    const contextTypes = [provide().name, provide([], { getContext }).name];
    const reply = await send('getContext', { contextTypes }, user.with({ 'accept-language': 'zh' }));
    expect([...refusal(reply), reply.body.error.message]).toEqual([403, 'OUTSIDE', '超出范围。']);
    expect(getContext).toHaveBeenCalledTimes(1);
  });

  test.each([
    ['getContext', { getContext: () => new Promise<never>(() => {}) }],
    ['initialize', { initialize: () => new Promise<never>(() => {}) }],
    ['a rendering', { getContext: () => Promise.resolve([item(['a'], new Promise(() => {}))]) }],
  ])('one that hangs in %s meets its deadline', async (_, hang) => {
    const slow = provide([], { ...hang, capabilities: { restricted: false, ttlSeconds: 1, deadlineMs: 50 } });
    const sound = provide();
    const { context, metadata } = await get({ contextTypes: [slow.name, sound.name] });
    expect(Object.keys(context)).toEqual([sound.name]);
    expect(metadata.failedProviders).toMatchObject([{ name: slow.name, code: 'PROVIDER_TIMEOUT' }]);
  });

  test('they run side by side', async () => {
    const arrived: (() => void)[] = [];
    const getContext = () =>
      new Promise<never[]>((resolve) => {
        if (arrived.push(() => resolve([])) === 2) for (const release of arrived) release();
      });
    const contextTypes = [provide([], { getContext }).name, provide([], { getContext }).name];
    expect((await get({ contextTypes })).metadata.failedProviders).toEqual([]);
  });

  test('one starts once at its first use, and only a started one is cleaned up', async () => {
    const lifecycle = () => ({
      initialize: jest.fn(() => Promise.resolve()),
      cleanup: jest.fn(() => Promise.resolve()),
    });
    const [used, unused] = [lifecycle(), lifecycle()];
    const registry = new ContextProviderRegistry();
    registry.register(providerFixture('used', [], used));
    registry.register(providerFixture('unused', [], unused));
    const providers = new Providers(registry);

    await Promise.all([1, 2].map(() => providers.call(providers.named('used'), () => Promise.resolve())));
    await providers.onModuleDestroy();
    const calls = [used.initialize, used.cleanup, unused.initialize, unused.cleanup].map(
      ({ mock }) => mock.calls.length,
    );
    expect(calls).toEqual([1, 1, 0, 0]);
  });

  test('priority orders the requests that wait', async () => {
    const releases: (() => void)[] = [];
    const served: unknown[] = [];
    const gate = provide([], {
      getContext: ({ scope }) =>
        scope.query
          ? Promise.resolve((served.push(scope.query), []))
          : new Promise((resolve) => releases.push(() => resolve([]))),
    });
    const run = jest.spyOn(WaitingLine.prototype, 'run');
    const blockers = Array.from({ length: AT_ONCE }, () => getOf(gate));
    await until(() => releases.length === AT_ONCE);
    const waiting = ['low', 'normal', 'high'].map((priority) =>
      getOf(gate, { priority, scope: { query: priority } }),
    );
    await until(() => run.mock.calls.length === AT_ONCE + 3);
    run.mockRestore();

    releases.pop()!();
    await Promise.all(waiting);
    expect(served).toEqual(['high', 'normal', 'low']);
    for (const release of releases) release();
    await Promise.all(blockers);
  });
});

describe('the cache', () => {
  test('serves the same user and request until the revision changes', async () => {
    const provider = provide();
    const [first, second] = [await getOf(provider), await getOf(provider, { priority: 'low' })];
    expect([first.metadata.cached, second.metadata.cached, provider.calls]).toEqual([false, true, 1]);
    expect(second.context).toEqual(first.context);

    await getOf(provider, {}, admin);
    await getOf(provider, { maxTokens: 100 });
    await getOf(provider, { scope: { files: ['a'] } });
    provider.edits++;
    await getOf(provider);
    expect(provider.calls).toBe(5);
  });

  test('holds nothing of a provider with no revision', async () => {
    const provider = provide([], { revision: undefined });
    await getOf(provider);
    expect((await getOf(provider)).metadata.cached).toBe(false);
  });
});

describe('updates', () => {
  test('are an overlay on one context, which its id and its deltas read back', async () => {
    const provider = provide([
      item(['files', 'src/a.js'], { content: 'one' }),
      item(['files', 'b.js'], { content: 'two' }),
    ]);
    const { name } = provider;
    const [{ contextId, context }, twin] = [await getOf(provider), await getOf(provider)];
    await update(
      contextId,
      { operation: 'update', path: `/${name}/files/src/a.js`, value: { content: 'edited' } },
      { operation: 'remove', path: `/${name}/files/b.js` },
      { operation: 'add', path: `/${name}/files/c.js`, value: { content: 'new' } },
    );
    const expected = { [name]: { files: { 'src/a.js': { content: 'edited' }, 'c.js': { content: 'new' } } } };
    const reread = await get({ contextId });
    expect([reread.contextId, reread.context]).toEqual([contextId, expected]);
    expect((await get({ contextId: twin.contextId })).context).toEqual(context);
    expect((await getOf(provider)).context).toEqual(context);

    const next = await get({ since: contextId });
    expect(next.context).toBeUndefined();
    expect([applyDelta(context, next.delta), applyDelta(expected, next.delta)]).toEqual([expected, expected]);
    expect((await get({ since: next.contextId })).delta).toEqual({ added: [], modified: [], removed: [] });
  });

  test('append to a list, and find a position as it was last shown', async () => {
    const provider = provide([item(['lines', 40], 'b'), item(['lines', 7], 'a')]);
    const { contextId } = await getOf(provider);
    const lines = async () => (await get({ contextId })).context[provider.name].lines;
    const path = `/${provider.name}/lines`;
    await update(contextId, ...['c', 'd'].map((value) => ({ operation: 'add', path: `${path}/-`, value })));
    expect(await lines()).toEqual(['a', 'b', 'c', 'd']);
    await update(
      contextId,
      { operation: 'remove', path: `${path}/1` },
      { operation: 'update', path: `${path}/2`, value: 'C' },
    );
    expect(await lines()).toEqual(['a', 'C', 'd']);
  });

  test.each([
    [{ operation: 'remove', path: '/*/files/none.js' }, 'INVALID_UPDATE'],
    [{ operation: 'update', path: '/*/lines/3', value: 1 }, 'INVALID_UPDATE'],
    [{ operation: 'add', path: '/*/files/x' }, 'INVALID_UPDATE'],
    [{ operation: 'add', path: '/*', value: 1 }, 'INVALID_UPDATE'],
    [
      { operation: 'add', path: '/*/files/x', value: JSON.parse('['.repeat(50) + ']'.repeat(50)) },
      'INVALID_UPDATE',
    ],
    [{ operation: 'add', path: '/*/elsewhere', value: 1 }, 'NO_SUCH_PLACE'],
    [{ operation: 'add', path: '/__proto__/polluted', value: 1 }, 'UNKNOWN_CONTEXT_TYPE'],
    [{ operation: 'move', path: '/*/files/x' }, 'INVALID_INPUT'],
  ])('none applies if one is refused (%#)', async (bad, code) => {
    const provider = provide();
    const { contextId, context } = await getOf(provider);
    const updates = [{ operation: 'add', path: '/*/files/new.js', value: 1 }, bad].map((one) => ({
      ...one,
      path: one.path.replace('*', provider.name),
    }));
    expect(refusal(await send('updateContext', { contextId, updates }))).toEqual([400, code]);
    expect((await get({ contextId })).context).toEqual(context);
  });

  test('sent at once all count', async () => {
    const provider = provide([]);
    const { contextId } = await getOf(provider);
    const add = (value: number) => ({ operation: 'add', path: `/${provider.name}/lines/-`, value });
    await Promise.all(
      [0, 2, 4, 6].flatMap((n) => [update(contextId, add(n), add(n + 1)), get({ contextId })]),
    );
    const { lines } = (await get({ contextId })).context[provider.name];
    expect(lines.toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(lines.map((n: number) => n % 2)).toEqual([0, 1, 0, 1, 0, 1, 0, 1]);
  });

  test('keep a key such as __proto__ as plain data', async () => {
    const provider = provide([item(['files'], {})]);
    const { contextId, context } = await getOf(provider);
    const value = JSON.parse('{"__proto__":{"polluted":1}}');
    await update(contextId, { operation: 'add', path: `/${provider.name}/files/__proto__`, value });
    const expected = `{"${provider.name}":{"files":{"__proto__":{"__proto__":{"polluted":1}}}}}`;
    expect(JSON.stringify((await get({ contextId })).context)).toBe(expected);
    expect(JSON.stringify(applyDelta(context, (await get({ since: contextId })).delta))).toBe(expected);
    expect({}).not.toHaveProperty('polluted');
  });

  test('are bounded in all', async () => {
    const provider = provide();
    const { contextId } = await getOf(provider);
    const add = (n: number) => ({
      operation: 'add',
      path: `/${provider.name}/files/${n}.txt`,
      value: 'word '.repeat(150_000),
    });
    await update(contextId, add(1));
    await update(contextId, add(2));
    expect(refusal(await send('updateContext', { contextId, updates: [add(3)] }))).toEqual([
      400,
      'UPDATE_LIMIT_EXCEEDED',
    ]);
  });
});

describe('stored contexts', () => {
  test("another's id is not found, and only one's own are listed", async () => {
    const provider = provide();
    const stranger = await atrium.newUser('stranger');
    const [{ contextId }, own] = [await getOf(provider), await getOf(provider, {}, stranger)];
    for (const [method, params] of [
      ['getContext', { contextId }],
      ['getContext', { since: contextId }],
      ['updateContext', { contextId, updates: [] }],
    ] as const) {
      const reply = await send(method, params, stranger);
      expect(refusal(reply)).toEqual([404, 'CONTEXT_NOT_FOUND']);
      expect(reply.body.error.details.availableContexts).toEqual([own.contextId]);
    }
  });

  test('an expired one is gone, and is purged with its overlay', async () => {
    const provider = provide();
    const { contextId } = await getOf(provider);
    await update(contextId, { operation: 'add', path: `/${provider.name}/files/x`, value: 1 });
    await query('UPDATE contexts SET expires_at = 1');
    expect(refusal(await send('getContext', { contextId }))).toEqual([404, 'CONTEXT_NOT_FOUND']);

    await atrium.app.get(Purger).purge();
    expect(await query('SELECT id FROM contexts UNION SELECT id FROM context_overlays')).toEqual([]);
  });

  test('polling stays within the limit, and pushes out no context with updates', async () => {
    const provider = provide();
    const { contextId } = await getOf(provider);
    await update(contextId, { operation: 'add', path: `/${provider.name}/files/x`, value: 1 });
    for (let turn = 0; turn <= MAX_CONTEXTS.plain; turn++) {
      await atrium.app.get(Contexts).get({ contextTypes: [provider.name] }, { userId, language: 'en' });
    }
    expect(
      await query(`SELECT id FROM contexts WHERE owner_id = ${userId} AND overlay_id IS NULL`),
    ).toHaveLength(MAX_CONTEXTS.plain);
    expect((await get({ contextId })).context[provider.name].files.x).toBe(1);
  });
});

describe('safety', () => {
  const grant = (grants: object) =>
    admin.call('PUT', `/api/admin/users/${userId}/context-permissions`, { grants });

  test('a restricted type is for admins unless granted, and a withdrawal holds for what is cached or kept', async () => {
    const provider = provide([], { capabilities: { restricted: true, ttlSeconds: 600 } });
    const { name } = provider;
    expect((await getOf(provider, {}, admin)).context).toEqual({ [name]: {} });
    expect(refusal(await send('getContext', { contextTypes: [name] }))).toEqual([403, 'PERMISSION_DENIED']);

    await grant({ [name]: true });
    const permissions = await admin.ok('GET', `/api/admin/users/${userId}/context-permissions`);
    expect(permissions).toContainEqual({ name, restricted: true, granted: true });
    const { contextId } = await getOf(provider);

    await grant({ [name]: false });
    for (const params of [{ contextTypes: [name] }, { contextId }, { since: contextId }]) {
      expect(refusal(await send('getContext', params))).toEqual([403, 'PERMISSION_DENIED']);
    }
    const updates = [{ operation: 'add', path: `/${name}/files/x`, value: 1 }];
    expect(refusal(await send('updateContext', { contextId, updates }))).toEqual([403, 'PERMISSION_DENIED']);
    expect(refusal(await grant({ weather: true }))).toEqual([400, 'UNKNOWN_CONTEXT_TYPE']);
  });

  test('a provider learns of its extra permission, past the cache', async () => {
    const provider = provide([], {
      capabilities: { restricted: false, ttlSeconds: 600, extraPermissions: ['more'] },
      getContext: ({ permissions }) => Promise.resolve([item([], permissions!.includes('more'))]),
    });
    for (const more of [false, true, false]) {
      await grant({ more });
      expect((await getOf(provider)).context[provider.name]).toBe(more);
    }
  });

  test('a read-only token gets, and does not update', async () => {
    const { token } = await user.ok('POST', '/api/tokens', { name: 'editor', read_only: true });
    const editor = new Client(atrium.url, { authorization: `Bearer ${token}` });
    const { contextId } = await getOf(provide(), {}, editor);
    expect((await send('updateContext', { contextId, updates: [] }, editor)).status).toBe(403);
  });

  test('internal-only data reaches no caller from whom it is withheld, not even by name', async () => {
    const open = item(['tables', 'open'], 1);
    const provider = provide([], {
      getContext: ({ caller }) =>
        Promise.resolve(caller.withholdInternal ? [open] : [open, item(['tables', 'payroll'], 2)]),
    });
    const { contextId } = await getOf(provider);
    for (const params of [{ contextTypes: [provider.name] }, { since: contextId }, { contextId }]) {
      const result = await atrium.app
        .get(Contexts)
        .get(params, { userId, language: 'en', withholdInternal: true });
      expect(JSON.stringify(result)).toContain('open');
      expect(JSON.stringify(result)).not.toContain('payroll');
    }
  });

  test('secrets leave in no value, key, list or overlay, and are not stored', async () => {
    const provider = provide([
      item(['files', '.env'], { content: 'COLOUR=ultramarine', language: 'dotenv' }),
      item(['notes', SETTING], {
        url: 'postgres://me:hunter22@db/x',
        password: 'swordfish',
        [SETTING]: [SETTING],
      }),
      item(['large', SETTING], 'word '.repeat(9000)),
    ]);
    const { contextId } = await getOf(provider);
    const value = { content: `const key = '${SETTING}';` };
    await update(contextId, { operation: 'add', path: `/${provider.name}/files/b.js`, value });

    const result = await get({ contextId });
    const leaving = JSON.stringify([result, await query('SELECT entries FROM context_overlays')]);
    expect(leaving).not.toMatch(new RegExp(`ultramarine|hunter22|swordfish|${SETTING}`));
    expect(result.context[provider.name].files).toMatchObject({
      '.env': { content: expect.stringContaining('COLOUR='), language: 'dotenv' },
      'b.js': { content: expect.stringContaining('const key') },
    });
    expect(result.metadata.omitted).toHaveLength(1);
  });
});
