import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, PASSWORD } from '../support/atrium.js';
import type { Client } from '../support/client.js';

let atrium: Atrium;
let admin: Client;

beforeAll(async () => {
  atrium = await Atrium.start({ PUBLIC_URL: 'http://atrium.example' });
  admin = await atrium.admin();
});
afterAll(() => atrium.stop());

const statusOf = async (client: Client) => (await client.call('GET', '/api/me')).status;
const logIn = (username: string, password: string) =>
  atrium.anonymous().call('POST', '/api/login', { username, password });
const listed = async (id: number) =>
  (await admin.ok('GET', '/api/admin/users')).find((user: any) => user.id === id);

async function tokenOf(user: Client) {
  const { id, token } = await user.ok('POST', '/api/tokens', { name: 'script' });
  return { id, token, client: atrium.anonymous().with({ authorization: `Bearer ${token}` }) };
}

test('the first start prints a random password once, and a login outlives a restart', async () => {
  const fresh = await Atrium.start({ ADMIN_PASSWORD: '' });
  try {
    const password = /Admin password: (\S+)/.exec(fresh.output.stdout)![1];
    const client = await fresh.login('admin', password);
    await fresh.restart('SIGTERM', { ADMIN_PASSWORD: 'comes-too-late' });

    expect(fresh.output.stdout).not.toMatch(/password/i);
    expect(await statusOf(client)).toBe(200);
    await expect(fresh.login('admin', 'comes-too-late')).rejects.toThrow('401');
    expect(await statusOf(atrium.anonymous().with(client.headers))).toBe(401);
  } finally {
    await fresh.stop();
  }
});

describe('a login', () => {
  test('is an HttpOnly, SameSite cookie that lasts 24 hours', async () => {
    const { body, headers } = await logIn('Admin', PASSWORD);
    const cookie = headers.get('set-cookie')!;
    const { iat, exp } = JSON.parse(Buffer.from(cookie.split('.')[1]!, 'base64url').toString());

    expect(body).toEqual({ ok: true, username: 'admin', display_name: 'admin' });
    expect(cookie).toMatch(/^access_token=.+; Max-Age=86400;.*; HttpOnly; SameSite=Lax$/);
    expect(exp - iat).toBe(86_400);
  });

  test('fails alike for a wrong password and an unknown name, in the language asked for', async () => {
    const [wrong, unknown] = await Promise.all([
      logIn('admin', 'not-the-password'),
      logIn('nobody', PASSWORD),
    ]);
    const chinese = await atrium
      .anonymous()
      .with({ 'accept-language': 'zh-CN,en;q=0.5' })
      .call('GET', '/api/me');

    expect([wrong.status, wrong.body]).toEqual([401, unknown.body]);
    expect(chinese.body.error).toEqual({ code: 'NOT_LOGGED_IN', message: expect.stringContaining('登录') });
  });

  test('ends at logout, even for a copy of the cookie, and the user goes offline', async () => {
    const user = await atrium.newUser();
    const copy = user.with({});
    expect(await listed(user.id)).toMatchObject({ online: true });

    await user.ok('POST', '/api/logout');
    expect(await statusOf(copy)).toBe(401);
    expect(await listed(user.id)).toMatchObject({ online: false });
  });

  test('is throttled after five failures, also when they come at once, until the password is reset', async () => {
    const { id, username } = await atrium.newUser();
    const guesses = await Promise.all([...'abcdefgh'].map((guess) => logIn(username, guess)));

    expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
    expect((await logIn(username, PASSWORD)).status).toBe(429);
    expect((await logIn('admin', PASSWORD)).status).toBe(200);

    await admin.ok('PUT', `/api/admin/users/${id}`, { password: 'a-new-password' });
    expect((await logIn(username, 'a-new-password')).status).toBe(200);
  });

  test('is refused from a foreign Origin, while a token is not', async () => {
    const from = (origin: string, client = admin) => statusOf(client.with({ origin }));
    const origins = [
      atrium.url,
      'http://atrium.example',
      'http://other.example',
      'http://127.0.0.1:1',
      'null',
    ];

    expect(await Promise.all(origins.map((origin) => from(origin)))).toEqual([200, 200, 403, 403, 403]);
    expect(await from('http://other.example', (await tokenOf(admin)).client)).toBe(200);
  });
});

test('a personal token works until it is revoked, and is stored nowhere', async () => {
  const user = await atrium.newUser();
  const { id, token, client } = await tokenOf(user);

  expect(await client.ok('GET', '/api/me')).toMatchObject({ username: user.username });
  expect(await user.ok('GET', '/api/tokens')).toEqual([
    {
      id,
      name: 'script',
      read_only: false,
      created_at: expect.any(String),
      last_used_at: expect.any(String),
    },
  ]);
  for (const name of readdirSync(atrium.dataDir).filter((one) => one.includes('sqlite'))) {
    const stored = readFileSync(join(atrium.dataDir, name));
    expect([stored.includes(token), stored.includes(PASSWORD)]).toEqual([false, false]);
  }
  await user.ok('DELETE', `/api/tokens/${id}`);
  expect(await statusOf(client)).toBe(401);
});

test('a read-only token reads, and can neither write nor make itself a better token', async () => {
  const user = await atrium.newUser();
  const { id, token } = await user.ok('POST', '/api/tokens', { name: 'reader', read_only: true });
  const reader = atrium.anonymous().with({ authorization: `Bearer ${token}` });

  for (const refused of [
    await reader.call('POST', '/api/tokens', { name: 'writer' }),
    await reader.call('POST', '/api/memory', { content: 'note' }),
    await reader.call('DELETE', `/api/tokens/${id}`),
  ])
    expect([refused.status, refused.body.error.code]).toEqual([403, 'READ_ONLY_TOKEN']);
  expect(await reader.ok('GET', '/api/tokens')).toMatchObject([{ id, read_only: true }]);
});

test('a new password ends every other login and token', async () => {
  const user = await atrium.newUser();
  const others = [user.with({}), await atrium.login(user.username), (await tokenOf(user)).client];
  const change = (current_password: string, new_password: string) =>
    user.call('POST', '/api/password', { current_password, new_password });

  expect((await change('not-the-password', 'a-new-password')).body.error.code).toBe('WRONG_PASSWORD');
  expect((await change(PASSWORD, '密'.repeat(25))).body.error.message).toContain('72 bytes');
  expect((await change(PASSWORD, 'a-new-password')).status).toBe(200);

  expect(await Promise.all([user, ...others].map(statusOf))).toEqual([200, 401, 401, 401]);
  expect((await logIn(user.username, PASSWORD)).status).toBe(401);
});

describe('an admin', () => {
  test('disables a user at once, and enabling brings no old login back', async () => {
    const user = await atrium.newUser();
    const { client: script } = await tokenOf(user);

    expect(await admin.ok('PUT', `/api/admin/users/${user.id}/toggle`)).toEqual({
      id: user.id,
      is_active: false,
    });
    expect([
      await statusOf(user),
      await statusOf(script),
      (await logIn(user.username, PASSWORD)).status,
    ]).toEqual([403, 403, 403]);

    await admin.ok('PUT', `/api/admin/users/${user.id}/toggle`);
    expect([await statusOf(user), await statusOf(script)]).toEqual([401, 200]);
  });

  test('grants and takes back admin, but the last admin stays', async () => {
    const user = await atrium.newUser();
    await admin.ok('PUT', `/api/admin/users/${user.id}`, {
      is_admin: true,
      display_name: '示例用户',
      ekuaibao_staff: 'S1',
    });
    expect(await listed(user.id)).toMatchObject({
      is_admin: true,
      display_name: '示例用户',
      ekuaibao_staff: 'S1',
    });
    await user.ok('PUT', `/api/admin/users/${user.id}`, { is_admin: false });

    expect((await admin.call('PUT', `/api/admin/users/${user.id}`, { is_active: false })).status).toBe(400);

    const { id } = await admin.ok('GET', '/api/me');
    const refusals = [
      await admin.call('PUT', `/api/admin/users/${id}/toggle`),
      await admin.call('PUT', `/api/admin/users/${id}`, { is_admin: false }),
    ];
    expect(refusals.map(({ status, body }) => [status, body.error.code])).toEqual(
      Array(2).fill([409, 'LAST_ADMIN']),
    );
    expect(await listed(id)).toMatchObject({ is_admin: true, is_active: true });
  });

  test('imports all the users of a CSV, or none', async () => {
    const importCsv = (csv: string) => admin.call('POST', '/api/admin/users/import', { csv });

    expect((await importCsv('username,password\nsample1,\nsample2,short')).body.error.message).toMatch(
      /Line 3: password/,
    );
    expect((await importCsv('username\nsample1\nADMIN')).body.error.code).toBe('USERNAME_TAKEN');
    expect((await importCsv('username,pasword\nsample1,x')).body.error.message).toContain('pasword');

    const { body } = await importCsv(
      `\uFEFFUsername,password,display_name\r\nsample1,,示例一\r\nsample2,${PASSWORD}\r\n`,
    );
    expect(body[1]).toEqual({ id: expect.any(Number), username: 'sample2' });
    expect((await logIn('sample1', body[0].password)).body.display_name).toBe('示例一');
  });
});
