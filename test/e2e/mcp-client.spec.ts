import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { until } from '../support/fixtures.js';
import { listen, listServers, OutsideServer, REVISIONS, type Revision } from '../support/outside-server.js';
import { type OutsideTool, question, textResult } from '../support/outside-tools.js';

const SECRET = 'made-up-key-of-the-desk';
const BOOKING = { email: 'li@example.com', layout: 'u', slot: 'pm', drinks: ['tea'], equipment: ['board'] };

let atrium: Atrium;
let user: Client;
let stranger: Client;
const servers = {} as Record<Revision, OutsideServer>;
let patience: AbortController;
let isSignedIn = false;
let polls = 0;

const MORE_TOOLS: Record<string, OutsideTool> = {
  impatient: {
    async run(_, { ask }) {
      await ask({ city: question('Which city?') }, patience.signal).catch(() => undefined);
      return textResult('Went to Paris');
    },
  },
  needs_sign_in: {
    run() {
      if (isSignedIn) return textResult('Welcome');
      const page = {
        mode: 'url',
        message: 'Sign in.',
        url: 'https://desk.example/login',
        elicitationId: '1',
      };
      throw Object.assign(new Error('Sign in'), { code: -32042, data: { elicitations: [page] } });
    },
  },
  busy_at_first: {
    run: () => (polls++ ? textResult('Ready') : { resultType: 'input_required', requestState: '{}' }),
  },
  throws: {
    run() {
      throw new Error(`The key ${SECRET} has expired`);
    },
  },
};

beforeAll(async () => {
  atrium = await Atrium.start();
  [user, stranger] = [await atrium.newUser(), await atrium.newUser()];
  for (const revision of REVISIONS) servers[revision] = await OutsideServer.start(revision, MORE_TOOLS);
});
afterAll(() => Promise.all([atrium.stop(), ...Object.values(servers).map((server) => server.stop())]));

function useAsDesk(server: OutsideServer, changes: object = {}) {
  Object.assign(server, { calls: [], headers: [] });
  listServers(atrium, {
    desk: { ...server.entry, headers: { Authorization: `Bearer ${SECRET}` }, ...changes },
  });
}

const path = (tool: string) => `/api/servers/desk/tools/${tool}`;
const call = (tool: string, input: object = {}) => user.ok('POST', path(tool), { arguments: input });
const start = async (tool: string) => (await user.ok('POST', `${path(tool)}/stream`, {})).task_id as string;

const reply = ({ task_id, form }: any, action: string, values?: object, client = user) =>
  client.call('POST', `/api/task/${task_id}/input`, { form_id: form.id, action, values });
const accept = async (outcome: any, values?: object) => (await reply(outcome, 'accept', values)).body;

async function failure(pending: ReturnType<Client['call']>) {
  const { status, body } = await pending;
  return `${status} ${body.error?.code}: ${body.error?.message}`;
}
const failureOf = (tool: string, input: object = {}) =>
  failure(user.call('POST', path(tool), { arguments: input }));
const lastEvent = async (taskId: string) => (await user.events(taskId)).at(-1);

describe.each(REVISIONS)('a server of %s', (revision) => {
  let server: OutsideServer;
  beforeEach(() => useAsDesk((server = servers[revision])));

  test('only the allowed tools are listed and called', async () => {
    useAsDesk(server, { tools: ['stock', 'retired'] });
    expect(await user.ok('GET', '/api/servers')).toEqual([{ name: 'desk' }]);
    expect(await user.ok('GET', '/api/servers/desk/tools')).toMatchObject({
      tools: [
        {
          name: 'stock',
          description: 'Lists what is in stock.',
          fields: [
            { name: 'min_units', type: 'integer', required: true, minimum: 0 },
            { name: 'warehouse', type: 'string', title: 'Warehouse', required: false },
          ],
          json_fields: [{ name: 'except', title: 'Except', required: false }],
        },
      ],
      missing: ['retired'],
    });
    expect(await failureOf('book_room')).toMatch(/^403 TOOL_NOT_ALLOWED: .*book_room/);
    expect(await failureOf('retired')).toMatch(/^502 TOOL_NOT_OFFERED: .*retired/);
    expect(await failure(user.call('GET', '/api/servers/other/tools'))).toMatch(/^404 .*other/);
    expect(server.calls).toEqual([]);
  });

  test('a table comes with progress, is saved and analysed, and belongs to its caller', async () => {
    const { task_id, tables } = await call('stock', { min_units: 50 });
    expect(tables).toEqual([
      {
        name: 'stock_items',
        columns: ['item', 'warehouse', 'units', 'price'],
        rows: [
          ['Bolts', 'North', 120, 0.25],
          ['Nuts', 'North', 80, 0.1],
        ],
      },
    ]);
    expect((await user.events(task_id)).map(({ type, text }) => (type === 'progress' ? text : type))).toEqual(
      ['Waiting for desk', 'Counting (1/2)', 'Pricing (2/2)', 'done'],
    );

    const file = await user.ok('POST', `/api/task/${task_id}/tables/0/file`);
    expect((await user.ask('What is the total units?', { file_ids: [file.id] })).reply).toContain('200');
    expect((await user.call('POST', `/api/task/${task_id}/tables/1/file`)).status).toBe(404);
    expect((await stranger.call('POST', `/api/task/${task_id}/tables/0/file`)).status).toBe(404);
    await until(() => server.sessions.size === 0);
  });

  test('its form reaches the caller alone, under the listed name, and the checked answer goes back', async () => {
    const asked = await call('book_room');
    expect(asked.form).toMatchObject({ server_name: 'desk', message: 'Which room do you need?' });
    expect(asked.form.fields.map(({ name }: any) => name).join()).toBe(
      'email,people,catering,floor,layout,slot,drinks,equipment',
    );
    expect((await reply(asked, 'accept', BOOKING, stranger)).status).toBe(404);
    expect(await failure(reply(asked, 'accept', { ...BOOKING, people: 21 }))).toMatch(/^400 .*people/);

    expect(JSON.parse((await accept(asked, BOOKING)).text)).toEqual({
      action: 'accept',
      content: { ...BOOKING, people: 4, catering: false, floor: 'ground' },
    });
    expect(server.calls).toHaveLength(revision === '2025' ? 1 : 2);
    expect(new Set(server.calls.map(({ id }) => id)).size).toBe(server.calls.length);
  });

  test('several questions at once and in turn, one of them declined', async () => {
    const city = await call('interview');
    const day = await accept(city, { answer: 'Oslo' });
    const hotel = (await reply(day, 'decline')).body;
    expect([city, day, hotel].map(({ form }) => form.message)).toEqual([
      'Which city?',
      'Which day?',
      'Which hotel in Oslo?',
    ]);
    expect(JSON.parse((await accept(hotel, { answer: 'Fjord' })).text)).toEqual({
      city: { action: 'accept', content: { answer: 'Oslo' } },
      day: { action: 'decline' },
      hotel: { action: 'accept', content: { answer: 'Fjord' } },
    });
    expect(server.calls).toHaveLength(revision === '2025' ? 1 : 3);
  });

  test('parallel forms of two users each get their own answer', async () => {
    const emails = Array.from({ length: 8 }, (_, index) => `guest${index}@example.com`);
    const echoed = emails.map(async (email, index) => {
      const client = index % 2 ? user : stranger;
      const asked = await client.ok('POST', path('book_room'), {});
      return JSON.parse((await reply(asked, 'accept', { ...BOOKING, email }, client)).body.text).content
        .email;
    });
    expect(await Promise.all(echoed)).toEqual(emails);
  });

  test('a link is shown as a form, unless it is no web address', async () => {
    const asked = await call('link_account', { url: 'https://desk.example/login' });
    expect(asked.form).toMatchObject({ server_name: 'desk', url: 'https://desk.example/login', fields: [] });
    expect(JSON.parse((await accept(asked)).text)).toEqual({ action: 'accept' });
    expect(await failureOf('link_account', { url: 'javascript:alert(1)' })).toMatch(/^502 .*link/);
  });

  test('cancelling the task cancels the call', async () => {
    const taskId = await start('never_ends');
    await until(() => server.calls.length > 0);
    await user.ok('POST', `/api/task/${taskId}/cancel`);
    await until(() => server.calls[0]!.signal.aborted);
    expect(await lastEvent(taskId)).toMatchObject({ type: 'error', code: 'CANCELLED' });
  });

  test('a tool that is disallowed while its form waits gets no answer', async () => {
    const asked = await call('book_room');
    useAsDesk(server, { tools: [] });
    expect(await failure(reply(asked, 'accept', BOOKING))).toMatch(/^403 TOOL_NOT_ALLOWED/);
    expect(server.calls).toEqual([]);
  });

  test("the server gets its headers and none of the caller's, and what it quotes of them is hidden", async () => {
    const { token } = await user.ok('POST', '/api/tokens', { name: 'script' });
    const byToken = user.with({ authorization: `Bearer ${token}` });
    const result = { ...textResult(`Your key: ${SECRET}`), structuredContent: { [SECRET]: [SECRET] } };
    expect(await byToken.ok('POST', path('reply_with'), { arguments: result })).toMatchObject({
      text: 'Your key: [redacted]',
      structured: { '[redacted]': ['[redacted]'] },
      notes: [expect.stringContaining('quoted a credential')],
    });
    expect(await failureOf('throws')).toMatch(/^502 SERVER_ERROR: .*The key \[redacted\] has expired/);
    expect(await failureOf('reply_with', { ...textResult('No such room'), isError: true })).toBe(
      '502 SERVER_ERROR: The server “desk” reported an error: No such room',
    );
    expect(new Set(server.headers.map(({ authorization }) => authorization))).toEqual(
      new Set([`Bearer ${SECRET}`]),
    );
    expect(JSON.stringify(server.headers)).not.toMatch(/atrium_|access_token/);
    expect(JSON.stringify(atrium.output)).not.toContain(SECRET);
  });

  test('a reply that is too large, or a server that dies in mid-call, is a clear error', async () => {
    const doomed = await OutsideServer.start(revision, { flood: { run: () => textResult('x'.repeat(6e6)) } });
    useAsDesk(doomed);
    const flooded = await failureOf('flood');
    const failed = failureOf('never_ends');
    await until(() => doomed.calls.length === 2);
    await doomed.stop();
    expect(flooded).toMatch(/^502 SERVER_REPLY_TOO_LARGE: .*5 MB/);
    expect(await failed).toMatch(/^502 SERVER_HUNG_UP: .*may have run/);
  });
});

describe('a call to a server of 2025, which stays open', () => {
  beforeEach(() => useAsDesk(servers[2025]));

  test('is not timed while its form waits, unlike a silent one that began later', async () => {
    useAsDesk(servers[2025], { timeout_s: 5 });
    const asked = await call('book_room');
    expect(await failureOf('never_ends')).toMatch(/^502 SERVER_TIMEOUT: .*within 5 s.*may have run/);
    expect(await accept(asked, BOOKING)).toMatchObject({ status: 'done', notes: [] });
  });

  test('is closed when its task is cancelled at the form', async () => {
    const { task_id } = await call('book_room');
    expect(servers[2025].calls[0]!.signal.aborted).toBe(false);
    await user.ok('POST', `/api/task/${task_id}/cancel`);
    await until(() => servers[2025].calls[0]!.signal.aborted);
  });

  test('closes a form that the server has given up on, and says so', async () => {
    patience = new AbortController();
    const { task_id } = await call('impatient');
    patience.abort();
    expect(await lastEvent(task_id)).toMatchObject({
      text: 'Went to Paris',
      notes: [expect.stringContaining('without your answer')],
    });
  });

  test('ends at once when the server dies while its form waits', async () => {
    const doomed = await OutsideServer.start('2025');
    useAsDesk(doomed);
    const { task_id } = await call('book_room');
    await doomed.stop();
    expect((await lastEvent(task_id)).code).toBe('SERVER_HUNG_UP');
  });

  test('is made again only once the user has been to the page that its error names', async () => {
    const declined = (await reply(await call('needs_sign_in'), 'decline')).body;
    expect(declined).toMatchObject({ status: 'done', notes: [expect.stringContaining('did not run')] });
    const asked = await call('needs_sign_in');
    expect(asked.form.url).toBe('https://desk.example/login');
    isSignedIn = true;
    expect((await accept(asked)).text).toBe('Welcome');
    expect(servers[2025].calls).toHaveLength(3);
  });
});

test('a server of 2026 that asks nothing yet is called back', async () => {
  useAsDesk(servers[2026]);
  expect((await call('busy_at_first')).text).toBe('Ready');
  expect(servers[2026].calls).toHaveLength(2);
});

test('CSV in a text is saved with its numbers as numbers and its codes as text', async () => {
  useAsDesk(servers[2026]);
  const { task_id } = await call('reply_with', textResult('code,price\n007,10\n12,10.25\n13,0.50'));
  expect((await user.ok('POST', `/api/task/${task_id}/tables/0/file`)).tables[0].columns).toMatchObject([
    { name: 'code', type: 'text', min: '007' },
    { name: 'price', type: 'number', sum: '20.75' },
  ]);
});

test('a header that is no credential changes neither data nor a link, and is hidden only in an error', async () => {
  const server = servers[2026];
  useAsDesk(server, { url: `${server.entry.url}?api_key=${SECRET}`, headers: { 'X-Tenant': 'contoso' } });
  const row = ['contoso', 'sk-winter-jacket-blue-large'];
  expect(await call('reply_with', textResult(`tenant,sku\n${row.join()}`))).toMatchObject({
    tables: [{ rows: [row] }],
    notes: [],
  });
  const url = 'https://desk.example/contoso/login';
  expect((await call('link_account', { url })).form.url).toBe(url);
  expect((await call('reply_with', textResult(SECRET))).text).toBe('[redacted]');
  expect(await failureOf('reply_with', { ...textResult('Not contoso'), isError: true })).toMatch(
    /Not \[redacted\]$/,
  );
});

test('wrong arguments are refused before the server hears of them', async () => {
  useAsDesk(servers[2026]);
  expect(await failureOf('stock', { ids: [2 ** 60] })).toMatch(/^400 .*ids: .*too many digits/);
  expect(await failureOf('stock', [1])).toMatch(/^400 .*arguments/);
  expect(await failure(user.call('POST', path('stock'), { min_units: 1 }))).toMatch(/^400 .*min_units/);
  expect(servers[2026].headers).toEqual([]);
});

test.each(['SIGKILL', 'SIGTERM'] as const)(
  'after %s a form of 2026 goes on, other calls fail, and no tool runs twice',
  async (signal) => {
    const waiting: Record<string, any> = {};
    const running: string[] = [];
    for (const revision of REVISIONS) {
      useAsDesk(servers[revision]);
      waiting[revision] = await call('book_room');
      running.push(await start('never_ends'));
      await until(() => servers[revision].calls.length === 2);
    }
    await atrium.restart(signal);

    for (const taskId of running) expect((await lastEvent(taskId)).code).toBe('CALL_INTERRUPTED');
    expect(await failure(reply(waiting[2025], 'accept', BOOKING))).toMatch(
      /^409 CALL_INTERRUPTED: .*did not repeat/,
    );
    expect((await accept(waiting[2026], BOOKING)).text).toContain(BOOKING.email);
    expect(servers[2025].calls.map(({ name }) => name)).toEqual(['book_room', 'never_ends']);
    expect(servers[2026].calls.map(({ name }) => name)).toEqual(['book_room', 'never_ends', 'book_room']);
  },
);

test('each way for a server to be out of order is named, and holds up no other', async () => {
  const strays: unknown[] = [];
  const elsewhere = await listen((request, response) => response.end(String(strays.push(request.headers))));
  const others = {
    silent: await listen(() => undefined),
    down: await listen(() => undefined),
    moved: await listen((_, response) => response.writeHead(307, { location: elsewhere.url }).end()),
    locked: await listen(({ headers }, response) => response.writeHead(401).end(JSON.stringify(headers))),
    broken: await listen(({ headers }, response) => response.writeHead(500).end(JSON.stringify(headers))),
    website: await listen((_, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
    ),
  };
  await others.down.stop();
  const entries = Object.entries(others).map(([name, { url }]) => [
    name,
    { url: `${url}?key=${SECRET}`, headers: { 'X-Key': SECRET }, tools: [] },
  ]);
  listServers(atrium, { ...Object.fromEntries(entries), desk: servers[2026].entry });
  const toolsOf = (name: string) => failure(user.call('GET', `/api/servers/${name}/tools`));

  try {
    const silent = toolsOf('silent');
    expect(await user.ok('GET', '/api/servers')).toHaveLength(7);
    expect((await user.ok('GET', '/api/servers/desk/tools')).missing).toEqual([]);
    const failures = await Promise.all(['down', 'moved', 'locked', 'broken', 'website'].map(toolsOf));
    expect([...failures, await silent]).toEqual([
      '502 SERVER_UNREACHABLE: The server “down” cannot be reached (ECONNREFUSED).',
      expect.stringMatching(/^502 SERVER_REDIRECTED: .*HTTP 307/),
      expect.stringMatching(/^502 SERVER_REFUSED: .*HTTP 401/),
      '502 SERVER_HTTP_ERROR: The server “broken” answered with HTTP 500.',
      expect.stringMatching(/^502 SERVER_REPLY_INVALID/),
      '502 SERVER_TIMEOUT: The server “silent” did not answer within 10 s.',
    ]);
    expect(JSON.stringify([failures, atrium.output])).not.toContain(SECRET);
    expect(strays).toEqual([]);
  } finally {
    await Promise.all([elsewhere, ...Object.values(others)].map((server) => server.stop()));
  }
});

test('start-up contacts no server, and a broken list stops nothing but its own routes', async () => {
  useAsDesk(servers[2026]);
  await atrium.restart();
  expect(await user.ok('GET', '/api/servers')).toEqual([{ name: 'desk' }]);
  expect(servers[2026].headers).toEqual([]);

  writeFileSync(join(atrium.dataDir, 'mcp-servers.json'), '{');
  expect(await failure(user.call('GET', '/api/servers'))).toMatch(
    /^503 SERVERS_FILE_BROKEN: .*mcp-servers.json/,
  );
  expect(await failureOf('stock')).toMatch(/^503 SERVERS_FILE_BROKEN/);
});
