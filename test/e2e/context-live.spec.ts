import { once } from 'node:events';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { WebSocketServer } from 'ws';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { ContextSocket, grant, ownSource, post } from '../support/context-socket.js';
import { ORDERS_CSV, until } from '../support/fixtures.js';

const CODE = { contextTypes: ['code'] };
const CLIP = 'libs/core/src/clip.ts';

const root = ownSource();
const receiver = createServer();
const callbacks: ContextSocket[] = [];
let atrium: Atrium;
let admin: Client;
let host: string;

beforeAll(async () => {
  const sockets = new WebSocketServer({ noServer: true });
  receiver.on('upgrade', (upgrade, socket, head) => {
    if (upgrade.url === '/moved') socket.end(`HTTP/1.1 302 Found\r\nLocation: ws://${host}/\r\n\r\n`);
    else sockets.handleUpgrade(upgrade, socket, head, (opened) => callbacks.push(new ContextSocket(opened)));
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  atrium = await Atrium.start({ CONTEXT_ROOTS: root, CONTEXT_CALLBACK_HOSTS: host });
  admin = await atrium.admin();
});
afterAll(async () => {
  await atrium.stop();
  receiver.close();
});

async function withToken(user: Client, rest: object = {}) {
  const { id, token } = await user.ok('POST', '/api/tokens', { name: 'editor', ...rest });
  return Object.assign(atrium.anonymous().with({ authorization: `Bearer ${token}` }), { tokenId: id });
}

async function developer() {
  const user = await atrium.newUser();
  await grant(admin, user, { code: true });
  return user;
}

describe('the WebSocket', () => {
  test('answers as REST does, to a cookie or a token', async () => {
    const params = { ...CODE, scope: { files: [CLIP] } };
    const { context } = (await post(admin, 'getContext', params)).body.result;
    expect(context.code.files[CLIP].content).toContain('export function clip');

    for (const client of [admin.with({ origin: atrium.url }), await withToken(admin)]) {
      const socket = await ContextSocket.open(client);
      expect((await socket.ok('getContext', params)).context).toEqual(context);
    }
  });

  test('is refused as any route is', async () => {
    await expect(ContextSocket.open(atrium.anonymous())).rejects.toEqual({
      status: 401,
      code: 'NOT_LOGGED_IN',
    });
    await expect(ContextSocket.open(admin.with({ authorization: 'Bearer wrong' }))).rejects.toMatchObject({
      status: 401,
    });
    await expect(ContextSocket.open(admin.with({ origin: 'http://other.example' }))).rejects.toEqual({
      status: 403,
      code: 'FOREIGN_ORIGIN',
    });
    expect((await admin.call('GET', '/api/context/ws')).body.error.code).toBe('WEBSOCKET_REQUIRED');
  });

  test('lets a read-only token read and subscribe, and no more', async () => {
    const socket = await ContextSocket.open(await withToken(admin, { read_only: true }));
    const { contextId } = await socket.ok('getContext', CODE);
    await socket.ok('subscribeContext', CODE);
    expect((await socket.call('updateContext', { contextId, updates: [] })).error.code).toBe(
      'READ_ONLY_TOKEN',
    );
    expect((await socket.call('processWithContext', { task: 'Why?' })).error.code).toBe('READ_ONLY_TOKEN');
  });

  test("stays open after a malformed message, in the caller's language, and closes after one that is too long", async () => {
    const socket = await ContextSocket.open(admin.with({ 'accept-language': 'zh' }));
    for (const message of ['{', 'null', Buffer.from([0xff])]) socket.socket.send(message);
    await until(() => socket.messages.length === 3);
    for (const { error } of socket.messages)
      expect(error).toMatchObject({ code: 'INVALID_MESSAGE', message: expect.stringContaining('上下文') });
    await socket.ok('getContext', CODE);

    socket.socket.send('x'.repeat(1_048_577));
    expect((await socket.closed)[0]).toBe(1009);
  });

  test('closes when access ends, whether or not anything is sent', async () => {
    const [leaving, revoking, disabled, demoted] = [
      await developer(),
      await developer(),
      await developer(),
      await developer(),
    ];
    const token = await withToken(revoking);
    const sockets = await Promise.all(
      [leaving, token, disabled, demoted].map((user) => ContextSocket.open(user)),
    );
    await sockets[3]!.ok('subscribeContext', CODE);

    await leaving.ok('POST', '/api/logout');
    await revoking.ok('DELETE', `/api/tokens/${token.tokenId}`);
    sockets[1]!.send('getContext', CODE);
    await admin.ok('PUT', `/api/admin/users/${disabled.id}/toggle`);
    await grant(admin, demoted, { code: false });
    writeFileSync(join(root, 'unheard.ts'), '');

    expect(await Promise.all(sockets.map(({ closed }) => closed))).toEqual([
      [4401, 'NOT_LOGGED_IN'],
      [4401, 'NOT_LOGGED_IN'],
      [4403, 'ACCOUNT_DISABLED'],
      [4403, 'PERMISSION_DENIED'],
    ]);
    expect([sockets[1]!.messages, sockets[3]!.news]).toEqual([[], []]);
  });

  test('is limited for each user', async () => {
    const user = await atrium.newUser();
    const sockets = await Promise.all(Array.from({ length: 20 }, () => ContextSocket.open(user)));
    await expect(ContextSocket.open(user)).rejects.toEqual({ status: 429, code: 'TOO_MANY_CONNECTIONS' });
    await sockets[0]!.close();
    await until(() => ContextSocket.open(user).catch(() => false));
  });

  test('leaves alone a request that offers another upgrade', async () => {
    const headers = {
      ...admin.headers,
      'content-type': 'application/json',
      connection: 'Upgrade',
      upgrade: 'h2c',
    };
    const sent = request(`${atrium.url}/api/context`, { method: 'POST', headers });
    sent.end(JSON.stringify({ type: 'request', id: '甲', method: 'getContext', params: CODE }));
    const [response] = await once(sent, 'response');
    expect(await json(response)).toMatchObject({ id: '甲', status: 'success' });
  });
});

describe('a subscription', () => {
  test("hears of an edit to Atrium's source, which the next getContext has", async () => {
    const socket = await ContextSocket.open(admin);
    const { contextId } = await socket.ok('getContext', { ...CODE, scope: { files: [CLIP] } });
    const { subscriptionId } = await socket.ok('subscribeContext', {
      ...CODE,
      filters: { filePatterns: ['libs/**'] },
    });

    appendFileSync(join(root, CLIP), 'export const edited = true;\n');
    await socket.hears('file-changed', CLIP);
    expect(socket.messages.at(-1)).toEqual({
      version: '1.0',
      type: 'notification',
      id: expect.any(String),
      timestamp: expect.any(String),
      source: 'atrium',
      target: 'client',
      payload: { subscriptionId, contextType: 'code', event: 'file-changed', path: CLIP },
    });
    const { delta } = await socket.ok('getContext', { since: contextId });
    expect(delta.modified.find(({ path }: any) => path === `/code/files/${CLIP}`).value.content).toContain(
      'edited',
    );

    writeFileSync(join(root, 'libs/新.ts'), '');
    await socket.hears('file-created', 'libs/新.ts');
    rmSync(join(root, 'libs/新.ts'));
    await socket.hears('file-deleted', 'libs/新.ts');
  });

  test('keeps to its filters, and ends when its owner unsubscribes', async () => {
    const socket = await ContextSocket.open(admin);
    const filters = { filePatterns: ['*.py'], events: ['file-created'] };
    const { subscriptionId } = await socket.ok('subscribeContext', { ...CODE, filters });
    const witness = await ContextSocket.open(admin);
    await witness.ok('subscribeContext', CODE);
    const write = async (path: string, event: string) => {
      appendFileSync(join(root, path), '# more\n');
      await witness.hears(event, path);
    };

    await write('libs/a.py', 'file-created');
    await write('libs/a.py', 'file-changed');
    await write('libs/a.rb', 'file-created');
    expect((await post(await developer(), 'unsubscribeContext', { subscriptionId })).status).toBe(404);
    await write('b.py', 'file-created');
    await socket.hears('file-created', 'b.py');
    await socket.ok('unsubscribeContext', { subscriptionId });
    await write('c.py', 'file-created');

    expect((await socket.call('unsubscribeContext', { subscriptionId })).error.code).toBe(
      'SUBSCRIPTION_NOT_FOUND',
    );
    expect(socket.news.map(({ path }) => path)).toEqual(['libs/a.py', 'b.py']);
  });

  test("hears of its owner's new messages, and of nobody else's", async () => {
    const [user, other] = [await atrium.newUser(), await atrium.newUser()];
    const socket = await ContextSocket.open(user);
    await socket.ok('subscribeContext', {
      contextTypes: ['conversation'],
      filters: { filePatterns: ['*.ts'] },
    });
    const ask = async (asker: Client) =>
      asker.ask('What is the total amount?', {
        file_ids: [(await asker.upload('orders.csv', ORDERS_CSV)).id],
      });

    await ask(other);
    const messages = await user.ok('GET', `/api/sessions/${(await ask(user)).session_id}/messages`);
    await socket.hears('message-added', String(messages[1].id));
    expect(socket.news.map(({ path }) => path)).toEqual(messages.map(({ id }: any) => String(id)));
  });

  test('is refused with its cause', async () => {
    const socket = await ContextSocket.open(await atrium.newUser());
    const codeOf = async (params: object) => (await socket.call('subscribeContext', params)).error.code;
    expect(await codeOf(CODE)).toBe('PERMISSION_DENIED');
    expect(await codeOf({ contextTypes: ['weather'] })).toBe('UNKNOWN_CONTEXT_TYPE');
    expect(await codeOf({ contextTypes: ['conversation'], filters: { events: ['file-changed'] } })).toBe(
      'NOTHING_TO_WATCH',
    );
    expect(await codeOf({ ...CODE, filters: { events: ['file-touched'] } })).toBe('INVALID_INPUT');
    expect(await codeOf({ ...CODE, callback: `http://${host}` })).toBe('INVALID_INPUT');
    expect(await post(admin, 'subscribeContext', CODE)).toMatchObject({
      status: 400,
      body: { error: { code: 'CALLBACK_REQUIRED' } },
    });
  });

  test('is one of at most 50, and a closed connection gives its own back', async () => {
    const user = await developer();
    const [first, second] = [await ContextSocket.open(user), await ContextSocket.open(user)];
    await Promise.all(Array.from({ length: 50 }, () => first.ok('subscribeContext', CODE)));
    expect((await second.call('subscribeContext', CODE)).error).toMatchObject({
      code: 'TOO_MANY_SUBSCRIPTIONS',
      details: { limit: 50 },
    });
    await first.close();
    await until(async () => (await second.call('subscribeContext', CODE)).result);
    expect(atrium.output.stderr).not.toContain('Warning');
  });
});

describe('a callback', () => {
  const subscribe = (user: Client, callback = `ws://${host}/`) =>
    post(user, 'subscribeContext', { ...CODE, callback });

  test('gets the notifications until it is unsubscribed', async () => {
    const { subscriptionId, expiresAt } = (await subscribe(admin)).body.result;
    expect(Math.round((Date.parse(expiresAt) - Date.now()) / 3_600_000)).toBe(24);
    writeFileSync(join(root, 'called.ts'), '');
    await callbacks.at(-1)!.hears('file-created', 'called.ts');

    await post(admin, 'unsubscribeContext', { subscriptionId });
    expect(await callbacks.at(-1)!.closed).toEqual([1000, 'UNSUBSCRIBED']);
  });

  test('goes only to a listed host, and follows no redirect', async () => {
    const before = callbacks.length;
    for (const unlisted of [host.replace('127.0.0.1', 'localhost'), new URL(atrium.url).host])
      expect((await subscribe(admin, `ws://${unlisted}`)).body.error.code).toBe('CALLBACK_NOT_ALLOWED');
    expect(await subscribe(admin, `ws://${host}/moved`)).toMatchObject({
      status: 502,
      body: { error: { code: 'CALLBACK_FAILED', message: expect.stringContaining('302') } },
    });
    expect(callbacks).toHaveLength(before);
  });

  test('ends with the token that made it', async () => {
    const token = await withToken(admin);
    await subscribe(token);
    await admin.ok('DELETE', `/api/tokens/${token.tokenId}`);
    writeFileSync(join(root, 'uncalled.ts'), '');
    expect([await callbacks.at(-1)!.closed, callbacks.at(-1)!.news]).toEqual([[4401, 'NOT_LOGGED_IN'], []]);
  });

  test('is told of a shutdown, as a WebSocket is, and by default no host is allowed', async () => {
    await subscribe(admin);
    const socket = await ContextSocket.open(admin);
    await atrium.restart('SIGTERM', { CONTEXT_CALLBACK_HOSTS: '' });

    for (const { closed } of [socket, callbacks.at(-1)!]) expect(await closed).toEqual([1001, 'SHUTDOWN']);
    expect((await subscribe(admin)).status).toBe(403);
  });
});
