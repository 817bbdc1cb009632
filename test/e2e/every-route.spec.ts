import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { ORDERS_CSV } from '../support/fixtures.js';
import { OAuthApp } from '../support/oauth.js';

// The routes come from the OpenAPI document, so a new one is walked without anyone adding it here.

const OPEN = [
  'GET /health',
  'GET /health/ready',
  'POST /api/login',
  'GET /api/company-sign-in',
  'POST /api/company-sign-in',
  'GET /api/company-sign-in/callback',
];
const isForAdmins = (route: string) =>
  route.includes('/api/admin/') || ['POST /api/settings/provider', 'GET /metrics'].includes(route);

const VALID_FIELDS = {
  message: 'How many rows?',
  user_question: 'How many students?',
  name: 'renamed',
  title: 'renamed',
  sql: 'FROM df',
  type: 'bar',
  internal_only: true,
  form_id: 'none',
  action: 'decline',
};

let atrium: Atrium;
let owner: Client;
let stranger: Client;
let routes: { name: string; method: string; path: string; bodyFields: string[] }[];
let owned: Record<string, string | number>;

beforeAll(async () => {
  atrium = await Atrium.start();
  [owner, stranger] = [await atrium.newUser(), await atrium.newUser()];

  const file = await owner.upload('private.csv', ORDERS_CSV);
  const { task_id, session_id } = await owner.ask('What is the total amount?', { file_ids: [file.id] });
  const token = await owner.ok('POST', '/api/tokens', { name: 'private' });
  const memory = await owner.ok('POST', '/api/memory', { content: 'private' });
  const saved = await owner.ok('POST', '/api/saved-analyses', { task_id, name: 'private' });
  await (await OAuthApp.register(atrium.url, { client_name: 'private' })).signIn(owner);
  const [app] = await owner.ok('GET', '/api/connected-apps');
  owned = {
    files: file.id,
    sessions: session_id,
    task: task_id,
    tokens: token.id,
    'connected-apps': app.id,
    memory: memory.id,
    'saved-analyses': saved.id,
    expense: 1,
    admin: 1,
  };

  const { paths, components } = await atrium.anonymous().ok('GET', '/api/docs-json');
  routes = Object.entries<any>(paths).flatMap(([path, methods]) =>
    Object.entries<any>(methods).map(([lowerCase, { requestBody }]) => {
      const schema = requestBody?.content['application/json']?.schema;
      const body = schema?.$ref ? components.schemas[schema.$ref.split('/').pop()] : schema;
      const method = lowerCase.toUpperCase();
      return { name: `${method} ${path}`, method, path, bodyFields: Object.keys(body?.properties ?? {}) };
    }),
  );
});
afterAll(() => atrium.stop());

/** Calls a route with the owner's id in its path, and a body that passes validation. */
function call(client: Client, { method, path, bodyFields }: (typeof routes)[number], fields: object = {}) {
  const address = path.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value =
      name === 'id'
        ? owned[path.split('/')[2]!]
        : {
            name: 'profiler',
            result: 'r1',
            resultId: 'r1',
            taskId: owned.task,
            index: 0,
            interaction: 'none',
            server: 'none',
            tool: 'none',
            code: 'none',
            provider: 'internal',
          }[name];
    if (value === undefined) throw new Error(`The owner has nothing to try ${path} with`);
    return String(value);
  });
  const known = Object.entries({ ...VALID_FIELDS, file_ids: [owned.files], ...fields });
  const body = Object.fromEntries(known.filter(([field]) => bodyFields.includes(field)));
  return client.call(method, address, method === 'GET' ? undefined : body);
}

async function statuses(client: Client, chosen: typeof routes, fields?: object) {
  expect(chosen.length).toBeGreaterThan(0);
  const found: Record<string, number> = {};
  for (const route of chosen) found[route.name] = (await call(client, route, fields)).status;
  return found;
}

const all = (chosen: typeof routes, status: number) =>
  Object.fromEntries(chosen.map(({ name }) => [name, status]));

test('every route needs a login, except the open ones', async () => {
  const closed = routes.filter(({ name }) => !OPEN.includes(name));
  expect(await statuses(atrium.anonymous(), closed)).toEqual(all(closed, 401));
  expect(await statuses(owner.with({ origin: 'http://other.example' }), closed)).toEqual(all(closed, 403));
  expect(await atrium.anonymous().ok('GET', '/health')).toEqual({
    status: 'ok',
    version: expect.any(String),
  });
});

test("every admin's route refuses other users", async () => {
  const chosen = routes.filter(({ name }) => isForAdmins(name));
  expect(await statuses(stranger, chosen)).toEqual(all(chosen, 403));
});

test("another user's things are 404 on every route, for an admin too, and in no list", async () => {
  // An alias takes a tenant to teach, so expense-words.spec.ts tries another user's.
  const byPath = routes.filter(({ name, path }) => /(?<!aliases\/)\{id\}/.test(path) && !isForAdmins(name));
  const inBody = { file_ids: [owned.files], session_id: owned.sessions, task_id: owned.task };

  for (const client of [stranger, await atrium.admin()]) {
    const ownFile = await client.upload('own.csv', ORDERS_CSV);
    expect(await statuses(client, byPath, { file_ids: [ownFile.id] })).toEqual(all(byPath, 404));
    expect((await client.call('GET', `/api/tools/tables?file_ids=${owned.files}`)).status).toBe(404);
    for (const [field, value] of Object.entries(inBody)) {
      const chosen = routes.filter(({ bodyFields }) => bodyFields.includes(field));
      expect(await statuses(client, chosen, { file_ids: [ownFile.id], [field]: value })).toEqual(
        all(chosen, 404),
      );
    }
    for (const route of routes.filter(({ method, path }) => method === 'GET' && !path.includes('{'))) {
      expect(JSON.stringify((await call(client, route)).body)).not.toMatch(/private|total amount/);
    }
  }

  // The same calls do find the things for their owner, so the 404s above were refusals.
  const deletingLast = byPath.toSorted(
    (a, b) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'),
  );
  expect(await statuses(owner, deletingLast)).toEqual({
    ...all(byPath, 200),
    'POST /api/task/{id}/cancel': 409,
    'POST /api/task/{id}/input': 409,
    // An analysis has no such table. mcp-client.spec.ts tries this route with a task that has.
    'POST /api/task/{id}/tables/{index}/file': 404,
  });
});

test('a malformed id, body or address is a clear error', async () => {
  for (const id of ['abc', '99999999999999999999', '%00', '%E0']) {
    for (const route of routes.filter(({ path }) => path.includes('{id}'))) {
      const { status, body } = await call(await atrium.admin(), {
        ...route,
        path: route.path.replace('{id}', id),
      });
      expect([route.name, [400, 404].includes(status), typeof body.error.message]).toEqual([
        route.name,
        true,
        'string',
      ]);
    }
  }
  const post = async (body: string) => {
    const response = await fetch(`${atrium.url}/api/login`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    return [response.status, ((await response.json()) as any).error.message];
  };
  expect(await post('{"password": hunter2}')).toEqual([
    400,
    'The request could not be read: the body is not valid JSON.',
  ]);
  expect(await post(JSON.stringify({ username: 'x'.repeat(2e6) }))).toEqual([
    400,
    expect.stringContaining('too large'),
  ]);
  expect((await owner.call('GET', '/api/nothing')).body.error.code).toBe('NOT_FOUND');
});

test('the API has a page at /api/docs, and the portal has every other address', async () => {
  expect(await atrium.anonymous().ok('GET', '/api/docs')).toContain('swagger-ui');
  const { body, headers } = await atrium.anonymous().call('GET', '/sessions/1');
  expect(body).toContain('<div id="root">');
  expect(headers.get('content-security-policy')).toContain("default-src 'self'");
});
