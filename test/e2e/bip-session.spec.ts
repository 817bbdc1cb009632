import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { PASSWORD, runCommand } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { type College, NovaSimulator, startWithCollege, STUDENTS } from '../support/college.js';
import { ScriptedModel } from '../support/scripted-model.js';

// Some of these tests start the server twice.
jest.setTimeout(180_000);

const SESSION = '/api/bip/session';

let college: College;
let atrium: College['atrium'];
let nova: College['nova'];

beforeAll(async () => {
  college = await startWithCollege({ LOG_LEVEL: 'debug' });
  ({ atrium, nova } = college);
});
beforeEach(() => nova.reset());
afterAll(() => college.stop());

const query = (user: Client) =>
  user.call('POST', '/assistant/ask', { user_question: 'How many students are in CSE?' });

/** How many requests a query costs, which is more with empty caches. */
async function costOfQuery(user: Client) {
  const before = nova.requests.length;
  await user.ok('POST', '/assistant/ask', { user_question: 'How many lendable library books?' });
  return nova.requests.length - before;
}

async function pairExtension(user: Client) {
  const { token } = await user.ok('POST', '/api/bip/extension/pairing');
  const client = atrium
    .anonymous()
    .with({ authorization: `Bearer ${token}`, origin: 'chrome-extension://id' });
  const send = (cookie = nova.login()) => client.call('PUT', '/api/bip/extension/session', { cookie });
  return { token, client, send };
}

describe('a pasted login', () => {
  test("connects its user alone, and only the portal's cookies are sent on, as they were", async () => {
    const [user, stranger] = [await atrium.newUser(), await atrium.newUser()];
    const login = nova.login();
    const { name, email } = nova.student();

    const cookie = `curl '${nova.url}/nova' -b '_ga=1; ${login}; other_session=2'`;
    expect(await user.ok('POST', SESSION, { cookie })).toEqual({
      connected: true,
      expired: false,
      user: { name, email },
      portal_url: `${nova.url}/nova`,
      simulated: false,
      pairing: null,
    });
    expect(nova.requests[0]).toMatchObject({ method: 'GET', headers: { cookie: login } });
    expect(await stranger.ok('GET', SESSION)).toMatchObject({ connected: false, expired: false, user: null });
    expect((await query(stranger)).body.error.code).toBe('BIP_SESSION_REQUIRED');
  });

  test('that does not work is refused, and leaves the stored one', async () => {
    const user = await college.newStudent();
    const refusal = async (cookie: unknown) => {
      const { status, body } = await user.call('POST', SESSION, { cookie });
      return [status, body.error.message];
    };
    expect(await refusal('bip_session=stale')).toEqual([409, expect.stringContaining('does not accept')]);
    expect(await refusal('theme=dark')).toEqual([400, expect.stringContaining('no session cookie')]);
    expect(await refusal(`curl https://other.example.test -b '${nova.login()}'`)).toEqual([
      400,
      expect.stringContaining('went to other.example.test'),
    ]);
    expect((await query(user)).status).toBe(200);
  });

  test('is reported as expired once the portal has refused it', async () => {
    const user = await college.newStudent();
    nova.expire('login-page');
    expect((await query(user)).status).toBe(409);
    expect(await user.ok('GET', SESSION)).toMatchObject({ connected: false, expired: true, user: null });

    expect(await user.ok('POST', SESSION, { cookie: nova.login() })).toMatchObject({
      connected: true,
      expired: false,
    });
  });

  test("outlives a refusal that passes, and does not take that reply's cookies", async () => {
    const user = await college.newStudent();
    nova.fail('proxy-401');
    expect((await query(user)).status).toBe(409);
    expect((await query(user)).status).toBe(200);
    expect((await user.ok('GET', SESSION)).connected).toBe(true);
  });

  test('is forgotten on DELETE, with its caches and the extension', async () => {
    const user = await college.newStudent();
    const extension = await pairExtension(user);
    const cold = await costOfQuery(user);

    expect(await user.ok('DELETE', SESSION)).toMatchObject({
      connected: false,
      expired: false,
      pairing: null,
    });
    expect((await query(user)).status).toBe(409);
    expect((await extension.send()).status).toBe(401);
    await user.ok('POST', SESSION, { cookie: nova.login() });
    expect(await costOfQuery(user)).toBe(cold);
  });
});

describe("the extension's token", () => {
  test('hands in a login and can do nothing else, and nothing else can stand in for it', async () => {
    const user = await atrium.newUser();
    const extension = await pairExtension(user);
    expect((await extension.send()).body).toEqual({ ok: true });
    expect(await user.ok('GET', SESSION)).toMatchObject({
      connected: true,
      pairing: { last_used_at: expect.any(String) },
    });

    for (const path of [SESSION, '/api/files', '/api/tokens'])
      expect([path, (await extension.client.call('GET', path)).status]).toEqual([path, 401]);
    const asProgram = atrium.anonymous().with({ authorization: `Bearer ${extension.token}` });
    for (const path of ['/mcp', '/assistant/ask', '/api/bip/extension/pairing'])
      expect([path, (await asProgram.call('POST', path, {})).status]).toEqual([path, 401]);
    expect(await user.ok('GET', '/api/tokens')).toEqual([]);

    const { token } = await user.ok('POST', '/api/tokens', { name: 'personal' });
    for (const client of [user, atrium.anonymous().with({ authorization: `Bearer ${token}` })])
      expect((await client.call('PUT', '/api/bip/extension/session', { cookie: nova.login() })).status).toBe(
        401,
      );
  });

  test("keeps warm caches, and replaces no login with a guest's or another person's", async () => {
    const user = await college.newStudent();
    const extension = await pairExtension(user);
    const [cold, warm] = [await costOfQuery(user), await costOfQuery(user)];
    expect(warm).toBeLessThan(cold);

    expect((await extension.send()).status).toBe(200);
    expect((await extension.send('bip_session=guest')).body.error.code).toBe('BIP_SESSION_REQUIRED');
    expect((await extension.send(nova.login(STUDENTS.other))).body.error.code).toBe('BIP_ANOTHER_PERSON');
    expect((await user.ok('GET', SESSION)).user.name).toBe(nova.student().name);
    expect(await costOfQuery(user)).toBe(warm);
  });

  test('ends with a new pairing, unpairing or a new password, and waits while the user is disabled', async () => {
    const [user, admin] = [await atrium.newUser(), await atrium.admin()];
    const [first, second] = [await pairExtension(user), await pairExtension(user)];
    expect([(await first.send()).status, (await second.send()).status]).toEqual([401, 200]);
    await user.ok('DELETE', '/api/bip/extension/pairing');
    expect((await second.send()).status).toBe(401);

    const third = await pairExtension(user);
    await admin.ok('PUT', `/api/admin/users/${user.id}/toggle`);
    expect((await third.send()).body.error.code).toBe('ACCOUNT_DISABLED');
    await admin.ok('PUT', `/api/admin/users/${user.id}/toggle`);
    expect((await third.send()).status).toBe(200);
    await admin.ok('PUT', `/api/admin/users/${user.id}`, { password: `${PASSWORD}-2` });
    expect((await third.send()).status).toBe(401);
  });
});

test('no cookie or token is in a reply, a prompt, a log or any file of the data folder', async () => {
  const model = await ScriptedModel.start();
  model.script('{}');
  await atrium.restart('SIGTERM', model.env('internal'));
  const user = await atrium.newUser();
  const extension = await pairExtension(user);
  const login = nova.login();
  const replies = [
    await user.call('POST', SESSION, { cookie: [login] }),
    await user.call('POST', SESSION, { cookie: login.repeat(100) }),
    await user.call('POST', SESSION, { cookie: `curl -b '${login}` }),
    await user.call('POST', SESSION, { cookie: login }),
    await extension.send(login),
    await user.call('POST', '/assistant/ask', { user_question: 'my achievements' }),
  ];
  replies.push(
    await user.call('POST', '/assistant/ask', { user_question: 'What do people think of the labs?' }),
  );
  nova.fail('drop', { times: Infinity });
  replies.push(await user.call('POST', SESSION, { cookie: login }));

  const { output } = atrium;
  await atrium.restart('SIGTERM', { LLM_INTERNAL_BASE_URL: '' });
  await model.stop();
  expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 200, 200, 200, 200, 502]);
  expect(model.requests).not.toEqual([]);
  const files = readdirSync(atrium.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
  const everything = [JSON.stringify([replies, output, model.requests]), ...files].join();
  const secrets = nova.requests
    .flatMap(({ cookies }) => [cookies.bip_session!, cookies['XSRF-TOKEN']!, cookies.app_forward_auth!])
    .map((value) => value.slice(0, 30));
  expect([...secrets, extension.token].filter((secret) => everything.includes(secret))).toEqual([]);
});

test('the newest cookies are sent, also after a restart', async () => {
  const user = await college.newStudent();
  for (const between of [() => Promise.resolve(), () => atrium.restart()]) {
    await query(user);
    const { setCookies } = nova.requests.at(-1)!;
    await between();
    nova.reset();
    await query(user);
    expect(setCookies.join()).toContain(`bip_session=${nova.requests[0]!.cookies.bip_session};`);
  }
});

test('the student is asked for once, and again when another person connects', async () => {
  const { profile } = nova;
  // Nova 3 does not tell the user's e-mail.
  nova.profile = 3;
  const user = await college.newStudent(STUDENTS.namesake);
  const askAfter = async (studentId: number) => {
    await user.ok('POST', SESSION, { cookie: nova.login(studentId) });
    return user.ok('POST', '/assistant/ask', { user_question: 'Faculties teaching me' });
  };
  try {
    const { task_id, form } = await askAfter(STUDENTS.namesake);
    const [{ name, options }] = form.fields;
    const reply = { form_id: form.id, action: 'accept', values: { [name]: options[0].value } };
    await user.ok('POST', `/api/task/${task_id}/input`, reply);
    expect((await askAfter(STUDENTS.namesake)).status).toBe('done');
    expect((await askAfter(STUDENTS.secondNamesake)).status).toBe('input_required');
  } finally {
    nova.profile = profile;
  }
});

describe('atrium doctor', () => {
  test('asks for a page and a list, with no cookie', async () => {
    await college.newStudent();
    nova.reset();
    const { status, stdout } = await runCommand(['doctor'], atrium.env);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/answers, and asks for a login.\n.*Stored logins: [1-9]/),
    ]);
    expect(nova.requests.map(({ method, cookies }) => [method, cookies])).toEqual([
      ['GET', {}],
      ['GET', {}],
    ]);
  });

  test('fails when the portal does', async () => {
    nova.fail('server-error', { times: Infinity });
    const { status, stdout } = await runCommand(['doctor'], nova.environment);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^bip\n +failed /m)]);
  });
});

test('a lost key means reconnecting', async () => {
  const user = await college.newStudent();
  renameSync(join(atrium.dataDir, 'bip.key'), join(atrium.dataDir, 'lost.key'));
  expect((await user.ok('GET', SESSION)).connected).toBe(false);
  expect((await query(user)).body.error.code).toBe('BIP_SESSION_REQUIRED');

  await user.ok('POST', SESSION, { cookie: nova.login() });
  expect((await query(user)).status).toBe(200);
});

// Last, since it leaves the server with another portal.
test("a new BIP_BASE_URL gets none of the old portal's cookies", async () => {
  const user = await college.newStudent();
  const moved = await NovaSimulator.start();
  try {
    await atrium.restart('SIGTERM', moved.environment);
    expect((await query(user)).body.error.code).toBe('BIP_SESSION_REQUIRED');
    expect(moved.requests).toEqual([]);
    expect((await runCommand(['doctor'], atrium.env)).stdout).toContain('warning Unreadable logins');
  } finally {
    await moved.stop();
  }
});
