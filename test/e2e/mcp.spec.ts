import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { heldBack } from '../support/fixtures.js';
import { McpClient, REVISIONS, tokenOf } from '../support/mcp.js';
import { RawMcp } from '../support/raw-mcp.js';

const freight = (net: number) => `区域,运费(含税),运费(不含税)\n华东,11,10\n华南,22,${net - 10}\n`;
const accept = (column = '运费(不含税)') => ({ action: 'accept', content: { column } });
const LIST = { id: 1, method: 'tools/list' };

let atrium: Atrium;
let user: Client;
let raw: RawMcp;
/** The rules cannot tell which of the two columns this means, and ask. */
let question: { message: string; file_ids: number[] };

beforeAll(async () => {
  atrium = await Atrium.start();
  user = await atrium.admin();
  raw = RawMcp.of(atrium.url, await tokenOf(user));
  question = { message: '运费合计', file_ids: [(await user.upload('运费.csv', freight(30))).id] };
});
afterAll(() => atrium.stop());

const totalIn = ({ results }: any) => results[0].rows[0][0];
const statusOf = (taskId: string) => user.ok('GET', `/api/task/${taskId}/status`);

describe.each(REVISIONS)('the official client of %s', (revision) => {
  test('signs in by token, uploads a file, analyses it and answers a form', async () => {
    const client = await McpClient.of(user, revision, { onForm: () => accept() });
    const file = await client.upload('运费.csv', freight(45));
    const { content, structuredContent: analysis } = await client.call('analyze_data', {
      ...question,
      file_ids: [file.id],
    });

    expect(totalIn(analysis)).toBe(45);
    expect(JSON.parse(content[0].text)).toEqual(analysis);
    expect(analysis.portal_url).toBe(`${atrium.url}/sessions/${analysis.session_id}`);
    expect(await client.ok('get_task', { task_id: analysis.task_id })).toEqual(analysis);
  });

  test('with no forms finishes the same job through answer_task', async () => {
    const client = await McpClient.of(user, revision);
    const asked = await client.ok('analyze_data', question);
    const { task_id, form } = asked;
    expect(asked).toMatchObject({ status: 'input_required', portal_url: `${atrium.url}/tasks/${task_id}` });
    expect(await client.ok('get_task', { task_id })).toEqual(asked);

    const answer = (column: string) => ({ task_id, form_id: form.id, action: 'accept', values: { column } });
    expect((await client.error('answer_task', answer('重量'))).message).toMatch(/^column: /);
    expect(totalIn(await client.ok('answer_task', answer('运费(不含税)')))).toBe(30);
    expect((await client.error('answer_task', answer('运费(含税)'))).code).toBe('FORM_CLOSED');
  });

  test('20 forms that are open at once each reach the right caller', async () => {
    const allOpen = heldBack('');
    const callers = [];
    let open = 0;
    for (const [first, owner] of [
      [0, user],
      [10, await atrium.newUser()],
    ] as const) {
      const numbers = Array.from({ length: 10 }, (_, index) => first + index);
      const files = [];
      for (const n of numbers)
        files.push(await owner.upload('运费.csv', `运费(甲),运费(乙${n})\n1,${n}\n2,100\n`));
      const seen: number[] = [];
      const onForm = async (form: object) => {
        const n = Number(/乙(\d+)/.exec(JSON.stringify(form))![1]);
        seen.push(n);
        if (++open === 20) allOpen.release();
        await allOpen.reply();
        return accept(`运费(乙${n})`);
      };
      callers.push({ numbers, files, seen, client: await McpClient.of(owner, revision, { onForm }) });
    }

    await Promise.all(
      callers.map(async ({ numbers, files, seen, client }) => {
        const analyses = await Promise.all(
          files.map(({ id }) => client.ok('analyze_data', { ...question, file_ids: [id] })),
        );
        expect(analyses.map(totalIn)).toEqual(numbers.map((n) => n + 100));
        expect(seen.toSorted((a, b) => a - b)).toEqual(numbers);
      }),
    );
  }, 120_000);

  test("cannot see or answer another user's task", async () => {
    const { task_id, form } = await user.ask(question.message, question);
    const stranger = await McpClient.of(await atrium.newUser(), revision);

    expect((await stranger.error('get_task', { task_id })).code).toBe('NOT_FOUND');
    expect((await stranger.error('answer_task', { task_id, form_id: form.id, action: 'decline' })).code).toBe(
      'NOT_FOUND',
    );
    expect((await statusOf(task_id)).status).toBe('input_required');
  });

  test('gets an error for an unknown tool, and a result that names a wrong argument', async () => {
    const client = await McpClient.of(user, revision);
    for (const name of ['no_such_tool', 'run_tool']) {
      await expect(client.call(name)).rejects.toMatchObject({
        code: -32602,
        message: expect.stringContaining(name),
      });
    }
    expect(await client.error('analyze_data', { message: 'Total?', file_ids: 'one' })).toEqual({
      code: 'INVALID_INPUT',
      message: expect.stringMatching(/^file_ids: /),
    });
  });
});

test('every tool has schemas of 2020-12 that stand alone, and all four annotations', async () => {
  const { tools } = (await raw.post(LIST)).result;
  const schema = { $schema: 'https://json-schema.org/draft/2020-12/schema', type: 'object' };
  for (const tool of tools) {
    expect(tool).toMatchObject({ inputSchema: schema, outputSchema: schema });
    expect(JSON.stringify(tool.inputSchema)).not.toContain('$ref');
    expect(Object.keys(tool.annotations)).toHaveLength(4);
  }
  expect(tools.find(({ name }: any) => name === 'analyze_data')).toMatchObject({
    inputSchema: { required: ['message'], properties: { session_id: { description: expect.any(String) } } },
    annotations: { readOnlyHint: false, destructiveHint: false },
  });
  expect((await raw.post2026('tools/list', {})).result).toMatchObject({ tools, cacheScope: 'private' });
});

describe('what real clients do', () => {
  test('Accept: application/json alone gets plain JSON, with a form as an outcome', async () => {
    const plain = raw.with({ accept: 'application/json' });
    const params = { name: 'analyze_data', arguments: question, _meta: { progressToken: 1 } };
    const replies = [
      await (await plain.initialize()).post({ id: 1, method: 'tools/call', params }),
      await plain.post2026('tools/call', params, {}),
    ];
    for (const { headers, result } of replies) {
      expect(headers['content-type']).toMatch(/^application\/json/);
      expect(result.structuredContent.status).toBe('input_required');
    }
  });

  test('a 2026 version header on a 2025 body is served as 2025', async () => {
    const header = { 'mcp-protocol-version': '2026-07-28' };
    const session = await raw.with(header).initialize();
    expect(session.headers['mcp-protocol-version']).toBe('2025-11-25');
    expect((await session.with(header).post(LIST)).result.tools).not.toEqual([]);
    expect((await session.with({ 'mcp-protocol-version': '1999-01-01' }).post(LIST)).status).toBe(400);
  });

  test('a client of 2025-03-26 may send a batch', async () => {
    const session = await raw.initialize('2025-03-26');
    const { next } = await session.open([1, 2].map((id) => ({ jsonrpc: '2.0', id, method: 'ping' })));
    expect([await next(), await next()]).toMatchObject([1, 2].map((id) => ({ id, result: {} })));
  });

  test('an old session id and an old state work after a restart', async () => {
    const old = await McpClient.of(user, '2025-11-25', { onForm: () => accept() });
    const recent = await McpClient.of(user, '2026-07-28', {
      onForm: () => atrium.restart('SIGKILL').then(() => accept()),
    });

    expect(totalIn(await recent.ok('analyze_data', question))).toBe(30);
    expect(totalIn(await old.ok('analyze_data', question))).toBe(30);
  });
});

describe('with a second process, behind a proxy', () => {
  let second: Atrium;
  beforeAll(async () => {
    second = await Atrium.start({ ...atrium.env, PORT: '0', PUBLIC_URL: 'https://atrium.example' });
  });
  afterAll(() => second.stop());

  test('the public Host is served, and links lead there', async () => {
    const proxied = raw.with({ host: 'atrium.example', origin: 'https://atrium.example' }, second.url);
    const result = await (await proxied.call('analyze_data', question)).result();
    expect(result.structuredContent.portal_url).toMatch(/^https:\/\/atrium\.example\/tasks\//);

    const { headers } = await proxied.with({ authorization: '' }).post(LIST);
    expect(headers['www-authenticate']).toContain('resource_metadata="https://atrium.example/.well-known/');
  });

  test('a wrong answer, a right one and a cancellation may reach the other process', async () => {
    const session = await raw.initialize();
    const elsewhere = session.with({}, second.url);

    const call = await session.call('analyze_data', question);
    expect((await elsewhere.post({ id: (await call.next()).id, result: accept('重量') })).status).toBe(202);
    const again = await call.next();
    expect(again.params.message).toMatch(/^column: /);
    await elsewhere.post({ id: again.id, result: accept() });
    expect(totalIn((await call.result()).structuredContent)).toBe(30);

    const doomed = await session.call('analyze_data', question);
    const { id } = await doomed.next();
    await elsewhere.post({ method: 'notifications/cancelled', params: { requestId: 1 } });
    expect(await doomed.next()).toMatchObject({
      method: 'notifications/cancelled',
      params: { requestId: id },
    });
    expect(await doomed.next()).toBeUndefined();
    expect((await statusOf(id.split('/')[1])).status).toBe('cancelled');
  });
});

describe('who may call', () => {
  test('no token, a wrong one and a login cookie get 401 and a way to sign in', async () => {
    const none = await raw.with({ authorization: '', cookie: user.headers.cookie! }).post(LIST);
    const wrong = await raw.with({ authorization: 'Bearer atrium_made-up' }).post(LIST);

    expect([none.status, wrong.status]).toEqual([401, 401]);
    expect(none.headers['www-authenticate']).toMatch(/^Bearer resource_metadata=/);
    expect(wrong.headers['www-authenticate']).toMatch(/^Bearer error="invalid_token"/);
  });

  test('a foreign Host or Origin gets 403, even with a token', async () => {
    const foreign: Record<string, string>[] = [
      { host: 'other.example' },
      { origin: 'http://other.example' },
      { origin: 'null' },
    ];
    for (const headers of foreign) {
      expect(await raw.with(headers).post(LIST)).toMatchObject({ status: 403, error: { code: -32000 } });
    }
    expect((await raw.with({ origin: atrium.url }).post(LIST)).status).toBe(200);
  });

  test("a made-up session id, or another user's, is 404", async () => {
    const session = await raw.initialize();
    const authorization = `Bearer ${await tokenOf(await atrium.newUser())}`;
    for (const other of [session.with({ authorization }), session.with({ 'mcp-session-id': 'made-up' })]) {
      expect(await other.post(LIST)).toMatchObject({ status: 404, id: 1, error: { code: -32001 } });
    }
  });

  test("another user's answer to an open form changes nothing", async () => {
    const { id } = await (await (await raw.initialize()).call('analyze_data', question)).next();
    const stranger = await RawMcp.of(atrium.url, await tokenOf(await atrium.newUser())).initialize();

    expect((await stranger.post({ id, result: accept() })).status).toBe(404);
    expect((await statusOf(id.split('/')[1])).status).toBe('input_required');
  });
});

describe('bad input', () => {
  test('broken JSON is a parse error that does not quote the body', async () => {
    expect(await raw.post('{"password": hunter2}')).toEqual({
      status: 400,
      headers: expect.anything(),
      jsonrpc: '2.0',
      id: null,
      error: { code: -32700, message: 'The body is not valid JSON.' },
    });
  });

  test.each([
    ['JSON that is no message', '42', 400, -32600],
    ['an empty batch', '[]', 400, -32600],
    ['an initialize with no version', { id: 1, method: 'initialize', params: {} }, 400, -32602],
    ['an unknown method', { id: 1, method: 'constructor' }, 200, -32601],
    ['a call with no name', { id: 1, method: 'tools/call' }, 200, -32602],
    [
      'arguments that are no object',
      { id: 1, method: 'tools/call', params: { name: 'list_files', arguments: 1 } },
      200,
      -32602,
    ],
    ['a made-up cursor', { id: 1, method: 'resources/list', params: { cursor: 'x' } }, 200, -32602],
  ])('%s', async (_, body, status, code) => {
    expect(await raw.post(body)).toMatchObject({ status, error: { code } });
  });

  test('another content type or method is refused', async () => {
    expect((await raw.with({ 'content-type': 'text/plain' }).post(LIST)).status).toBe(415);
    for (const method of ['GET', 'DELETE']) {
      expect(await raw.post('', method)).toMatchObject({ status: 405, headers: { allow: 'POST' } });
    }
  });

  test('a body may hold a large file, but one beyond the largest is 413', async () => {
    const client = await McpClient.of(user, '2026-07-28');
    expect((await client.upload('long.csv', `name,n\n${'some name,1\n'.repeat(200_000)}`)).rows).toBe(
      200_000,
    );
    expect(await raw.post({ ...LIST, params: { padding: 'x'.repeat(72e6) } })).toMatchObject({
      status: 413,
      error: { code: -32600, message: expect.stringContaining('50 MB') },
    });
  });

  test('a body is not read before its sender is known', async () => {
    const unfinished = raw.with({ authorization: '', 'content-length': '60000000' });
    expect((await unfinished.post('{')).status).toBe(401);
  });

  test('a state is refused when it is changed, or used by another call or user', async () => {
    const params = { name: 'analyze_data', arguments: question };
    const { requestState } = (await raw.post2026('tools/call', params)).result;
    const stranger = RawMcp.of(atrium.url, await tokenOf(await atrium.newUser()));

    const replies = [
      await raw.post2026('tools/call', { ...params, requestState: `${requestState}x` }),
      await raw.post2026('tools/call', {
        ...params,
        requestState,
        arguments: { ...question, message: '行数' },
      }),
      await stranger.post2026('tools/call', { ...params, requestState }),
    ];
    for (const { error } of replies)
      expect(error).toEqual({ code: -32602, message: expect.stringContaining('requestState') });
  });
});
