import { once } from 'node:events';
import { CapabilityRegistry, notFound, PromptRegistry, ResourceRegistry } from '@app/core';
import { fieldsOf } from '@app/elicitation';
import { afterAll, afterEach, beforeAll, describe, expect, jest, test } from '@jest/globals';
import { z } from 'zod';
import type { Client } from '../support/client.js';
import { embeddedAtrium, taskFixture } from '../support/embedded-atrium.js';
import { heldBack, until } from '../support/fixtures.js';
import { McpClient, REVISIONS, tokenOf } from '../support/mcp.js';
import { RawMcp } from '../support/raw-mcp.js';
import { freshStorage } from '../support/storage.js';

// The server knows nothing of the capabilities below, which are registered after its start.

const SECRET = 'made-up-secret';
const KEY_PAGE = 'https://atrium.example/key';
const ORDER = {
  type: 'object',
  properties: {
    count: { type: 'integer', title: 'Count', minimum: 1 },
    size: {
      type: 'string',
      title: 'Size',
      default: 's',
      oneOf: [
        { const: 's', title: 'Small' },
        { const: 'l', title: 'Large' },
      ],
    },
    extras: { type: 'array', title: 'Extras', items: { type: 'string', enum: ['milk', 'sugar'] } },
  },
  required: ['count'],
};

let storage: Record<string, string>;
let atrium: Awaited<ReturnType<typeof embeddedAtrium>>;
let user: Client;
let raw: RawMcp;
let gate = heldBack('');
let started: { id: string; signal: AbortSignal }[] = [];

const TASKS = [
  taskFixture('order', (task) => {
    started.push(task);
    return task.ask('order', { kind: 'question', message: 'What would you like?', fields: fieldsOf(ORDER) });
  }),
  taskFixture(
    'pay',
    async (task) => ({
      first: await task.ask('sure', { kind: 'confirm', message: 'Pay?', fields: [] }),
      second: await task.ask('sure', { kind: 'confirm', message: 'Really?', fields: [] }),
    }),
    { effect: 'overwrites', reachesOutside: true },
  ),
  taskFixture('connect', (task) =>
    task.ask('key', { kind: 'question', message: 'Enter your key.', fields: [], url: KEY_PAGE }),
  ),
  taskFixture('slow', async (task) => {
    await task.emit('begun', { type: 'progress', step: 'work', text: 'Begun' });
    started.push(task);
    await Promise.race([gate.reply(), once(task.signal, 'abort')]);
    task.signal.throwIfAborted();
    await task.emit('ended', { type: 'progress', step: 'work', text: 'Ended' });
    return { answer: 42 };
  }),
  taskFixture('think', async (task) => {
    await task.ask('topic', { kind: 'question', message: 'Go on?', fields: [] });
    await gate.reply();
    return {};
  }),
  taskFixture('long', (_, { length }) => Promise.resolve({ text: 'x'.repeat(length) }), {
    abridge: ({ text }: any) => ({ text: text.slice(0, text.length / 2) }),
  }),
];

async function start() {
  atrium = await embeddedAtrium(storage);
  for (const task of TASKS) atrium.app.get(CapabilityRegistry).register(task);
  await atrium.work();
}

beforeAll(async () => {
  storage = await freshStorage();
  await start();
  user = await atrium.newUser('user');
  raw = RawMcp.of(atrium.url, await tokenOf(user));

  atrium.app.get(CapabilityRegistry).register({
    name: 'broken',
    description: 'Fails.',
    effect: 'reads',
    input: z.object({}),
    output: z.object({}),
    call: () => Promise.reject(new Error(SECRET)),
  });
  atrium.app.get(ResourceRegistry).register({
    name: 'notes',
    description: 'Notes.',
    mimeType: 'text/plain',
    list: () =>
      Promise.resolve(Array.from({ length: 150 }, (_, id) => ({ id: String(id), title: `Note ${id}` }))),
    read: (id) => {
      if (id === 'broken') return Promise.reject(new Error(SECRET));
      return Number(id)
        ? Promise.resolve('x'.repeat(Number(id)))
        : Promise.reject(notFound({ en: 'It', zh: '它' }));
    },
  });
  atrium.app.get(PromptRegistry).register({
    name: 'greet',
    description: 'Greets.',
    arguments: [{ name: 'whom', description: 'Whom to greet', required: true }],
    write: ({ whom }) => `Greet ${whom}.`,
  });
}, 180_000);
afterAll(() => atrium.app.close());

afterEach(() => {
  jest.restoreAllMocks();
  gate.release();
  [gate, started] = [heldBack(''), []];
  Object.assign(atrium.settings.mcp, { waitMs: 50_000, allowInternalData: false });
});

const accept = (content?: object) => ({ action: 'accept', content });
const statusOf = async (id: string) => (await user.ok('GET', `/api/task/${id}/status`)).status;
const firstTask = () => until(() => started.length > 0).then(() => started[0]!);

/** A user who gives these answers in turn, and remembers the forms. */
function answering(...answers: object[]) {
  const seen: any[] = [];
  return { seen, onForm: (params: object) => answers[seen.push(params) - 1] };
}

describe.each(REVISIONS)('on %s', (revision) => {
  test('a wrong value is named and asked again, and defaults are filled in', async () => {
    const { seen, onForm } = answering(accept({ count: 0 }), accept({ count: 2, extras: ['milk'] }));
    const client = await McpClient.of(user, revision, { onForm });

    expect((await client.ok('order')).values).toEqual({ count: 2, size: 's', extras: ['milk'] });
    expect(seen.map(({ message }) => message)).toEqual([
      'What would you like?',
      'count: Must be at least 1\n\nWhat would you like?',
    ]);
    expect(seen[0].requestedSchema).toEqual(ORDER);
  });

  test('one form follows another, and a refusal reaches the task', async () => {
    const client = await McpClient.of(user, revision, answering({ action: 'decline' }, { action: 'cancel' }));
    expect(await client.ok('pay')).toMatchObject({
      first: { action: 'decline' },
      second: { action: 'cancel' },
    });
  });

  test('a mode that the client has not declared is never sent', async () => {
    const { seen, onForm } = answering(accept());
    const formsOnly = await McpClient.of(user, revision, { onForm, elicitation: {} });
    const urlsOnly = await McpClient.of(user, revision, { onForm, elicitation: { url: {} } });

    expect((await formsOnly.ok('connect')).form.url).toBe(KEY_PAGE);
    expect((await urlsOnly.ok('order')).status).toBe('input_required');
    expect(await urlsOnly.ok('connect')).toMatchObject({ status: 'done', action: 'accept' });
    expect(seen).toMatchObject([{ mode: 'url', url: KEY_PAGE }]);
  });

  test('progress arrives while the task runs', async () => {
    const client = await McpClient.of(user, revision);
    const progress: object[] = [];
    const onprogress = (note: object) => progress.push(note) && gate.release();

    expect((await client.ok('slow', {}, { onprogress })).answer).toBe(42);
    expect(progress[0]).toEqual({ progress: 1, message: 'Begun' });
  });

  test('cancelling the call stops its task', async () => {
    const client = await McpClient.of(user, revision);
    const stop = new AbortController();
    const call = client.call('slow', {}, { signal: stop.signal });
    const task = await firstTask();
    stop.abort();

    await expect(call).rejects.toThrow();
    await until(() => task.signal.aborted);
    expect(await statusOf(task.id)).toBe('cancelled');
  });

  test('a long job hands back its id, and outlasts a cancelled get_task', async () => {
    const client = await McpClient.of(user, revision);
    atrium.settings.mcp.waitMs = 1;
    const { status, task_id } = await client.ok('slow');
    expect(status).toBe('running');

    atrium.settings.mcp.waitMs = 50_000;
    const stop = new AbortController();
    await expect(
      client.call('get_task', { task_id }, { signal: stop.signal, onprogress: () => stop.abort() }),
    ).rejects.toThrow();
    expect(await client.ok('get_task', { task_id }, { onprogress: gate.release })).toMatchObject({
      status: 'done',
      answer: 42,
    });
  });

  test('cancel_task stops a job that was handed back, for its owner alone', async () => {
    const client = await McpClient.of(user, revision);
    atrium.settings.mcp.waitMs = 1;
    const { task_id } = await client.ok('slow');
    const task = await firstTask();

    const stranger = await McpClient.of(await atrium.newUser(`stranger-${revision}`), revision);
    expect((await stranger.error('cancel_task', { task_id })).code).toBe('NOT_FOUND');
    expect(await statusOf(task_id)).toBe('running');

    expect(await client.ok('cancel_task', { task_id })).toEqual({ ok: true });
    await until(() => task.signal.aborted);
    expect((await client.error('get_task', { task_id })).code).toBe('CANCELLED');
  });

  test('a token that is revoked during the wait gets nothing more', async () => {
    const { id, token } = await user.ok('POST', '/api/tokens', { name: 'brief' });
    const client = await McpClient.connect(atrium.url, token, revision);
    const progress: any[] = [];
    const call = client.call('slow', {}, { onprogress: (note) => progress.push(note) });
    await until(() => progress.length > 0);
    await user.ok('DELETE', `/api/tokens/${id}`);
    gate.release();

    expect(await call).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('NOT_LOGGED_IN') }],
    });
    expect(progress).toHaveLength(1);
  });

  test('a read-only token can call and answer only what reads', async () => {
    const { task_id, form } = await (await McpClient.of(user, revision)).ok('pay');
    const token = await tokenOf(user, { read_only: true });
    const { seen, onForm } = answering(accept({ count: 1 }));
    const client = await McpClient.connect(atrium.url, token, revision, { onForm });

    expect(
      (await client.sdk.listTools()).tools.filter(({ annotations }) => !annotations?.readOnlyHint),
    ).toEqual([]);
    for (const tool of ['pay', 'cancel_task'])
      await expect(client.call(tool, { task_id })).rejects.toThrow(/read-only|scope/i);
    expect((await client.ok('get_task', { task_id })).status).toBe('input_required');
    expect((await client.error('answer_task', { task_id, form_id: form.id, action: 'accept' })).code).toBe(
      'READ_ONLY_TOKEN',
    );
    expect(seen).toEqual([]);
    expect((await client.ok('order')).status).toBe('done');
  });

  test('a result is abridged, and one that is still too large is an error with a link', async () => {
    const client = await McpClient.of(user, revision);
    expect((await client.ok('long', { length: 100_000 })).text).toHaveLength(50_000);
    expect(await client.error('long', { length: 200_000 })).toEqual({
      code: 'RESULT_TOO_LARGE',
      message: expect.stringContaining(`${atrium.url}/tasks/`),
    });
  });

  test('an unexpected error gives nothing away', async () => {
    const client = await McpClient.of(user, revision);
    const message = expect.stringMatching(
      /Something went wrong inside Atrium\. The server log has the details\.$/,
    );

    expect(await client.error('broken')).toEqual({ code: 'INTERNAL', message });
    await expect(client.sdk.readResource({ uri: 'atrium://notes/broken' })).rejects.toMatchObject({
      code: -32603,
      message,
    });
  });

  test('resources and prompts are served', async () => {
    const { sdk } = await McpClient.of(user, revision);
    const read = async (uri: string) => ((await sdk.readResource({ uri })).contents[0] as any).text;

    expect((await sdk.listResourceTemplates()).resourceTemplates.at(-1)!.uriTemplate).toBe(
      'atrium://notes/{id}',
    );
    expect(await read('atrium://notes/3')).toBe('xxx');
    expect(await read('atrium://notes/200000')).toMatch(/^x{149000,150000}\n\n\[Cut here/);
    for (const uri of ['atrium://notes/0', 'file:///notes']) {
      await expect(read(uri)).rejects.toMatchObject({
        code: revision < '2026' ? -32002 : -32602,
        data: { uri },
      });
    }
    expect((await sdk.getPrompt({ name: 'greet', arguments: { whom: 'all' } })).messages).toMatchObject([
      { content: { text: 'Greet all.' } },
    ]);
    await expect(sdk.getPrompt({ name: 'greet' })).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining('whom'),
    });
  });
});

test('annotations follow the effect, and answer_task has the strongest of them', async () => {
  const { tools } = (await raw.post({ id: 1, method: 'tools/list' })).result;
  const hints = (tool: string) => tools.find(({ name }: any) => name === tool).annotations;

  expect(hints('order')).toEqual({
    readOnlyHint: true,
    destructiveHint: false,
    idempotentHint: true,
    openWorldHint: false,
  });
  expect(hints('pay')).toEqual({
    readOnlyHint: false,
    destructiveHint: true,
    idempotentHint: false,
    openWorldHint: true,
  });
  expect(hints('answer_task')).toEqual(hints('pay'));
});

test('a read-only token is told what it lacks, and gets no further in a batch', async () => {
  const reader = RawMcp.of(atrium.url, await tokenOf(user, { read_only: true }));
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'pay' } };

  expect(await reader.post(call)).toMatchObject({
    status: 403,
    headers: { 'www-authenticate': expect.stringContaining('insufficient_scope') },
  });
  expect((await reader.post([call])).error.data.code).toBe('READ_ONLY_TOKEN');
});

test('internal-only data is withheld until an admin allows it', async () => {
  const { id } = await user.upload('pay.csv', 'name,pay\nA,1\nB,2\n');
  await user.ok('PUT', `/api/files/${id}`, { internal_only: true });
  const question = { message: 'What is the total pay?', file_ids: [id] };
  const { task_id } = await user.ask(question.message, question);
  const client = await McpClient.of(user, '2026-07-28');

  expect((await client.error('analyze_data', question)).code).toBe('INTERNAL_ONLY');
  expect((await client.error('get_task', { task_id })).code).toBe('INTERNAL_ONLY');
  atrium.settings.mcp.allowInternalData = true;
  expect((await client.ok('get_task', { task_id })).results[0].rows).toEqual([[3]]);
});

test('a long list of resources comes in pages', async () => {
  const page = async (cursor?: string) =>
    (await raw.post({ id: 1, method: 'resources/list', params: { cursor } })).result;
  const first = await page();
  const second = await page(first.nextCursor);

  expect([first.resources.length, second.nextCursor]).toEqual([100, undefined]);
  expect([...first.resources, ...second.resources].filter(({ uri }) => uri.includes('notes'))).toHaveLength(
    150,
  );
});

describe('a call of 2025', () => {
  const resultOf = async (call: { result: () => Promise<any> }) => (await call.result()).structuredContent;

  test('2025-06-18 gets a form in its own terms, and the task gets the answer in ours', async () => {
    const session = await raw.initialize('2025-06-18');
    const call = await session.call('order');
    const { id, params } = await call.next();
    expect(JSON.stringify(params)).not.toMatch(/oneOf|array|"mode"/);
    expect(params.requestedSchema.properties.size.enumNames).toEqual(['Small', 'Large']);

    await session.post({ id, result: accept({ count: 1, 'extras.2': true }) });
    expect((await resultOf(call)).values).toEqual({ count: 1, size: 's', extras: ['sugar'] });
  });

  test('2025-03-26 and a request with no session get the outcome', async () => {
    for (const client of [await raw.initialize('2025-03-26'), raw]) {
      expect((await resultOf(await client.call('order'))).status).toBe('input_required');
    }
  });

  test('gives the outcome when the client cannot show the form, or keeps answering wrongly', async () => {
    const failing = () => Promise.reject(new Error('No screen'));
    for (const onForm of [failing, () => accept({})]) {
      const client = await McpClient.of(user, '2025-11-25', { onForm });
      expect((await client.ok('order')).status).toBe('input_required');
    }
  });

  test('goes on when its form is answered in the portal, and takes the form back', async () => {
    const call = await (await raw.initialize()).call('order');
    const { id } = await call.next();
    const path = `/api/task/${started[0]!.id}`;
    const { form } = await user.ok('GET', `${path}/status`);
    await user.ok('POST', `${path}/input`, { form_id: form.id, action: 'accept', values: { count: 7 } });

    expect(await call.next()).toMatchObject({ method: 'notifications/cancelled', params: { requestId: id } });
    expect((await resultOf(call)).values.count).toBe(7);
  });

  test('that waits for its form reports progress, and ends once its token is revoked', async () => {
    const { id, token } = await user.ok('POST', '/api/tokens', { name: 'brief' });
    const call = { id: 1, method: 'tools/call', params: { name: 'order', _meta: { progressToken: 'p' } } };
    const kept = await (await raw.initialize()).open(call);
    const revoked = await (await RawMcp.of(atrium.url, token).initialize()).open(call);
    for (const { next } of [kept, revoked]) expect((await next()).method).toBe('elicitation/create');
    await user.ok('DELETE', `/api/tokens/${id}`);

    expect((await kept.next()).params).toMatchObject({
      progressToken: 'p',
      message: expect.stringMatching(/^Waiting/),
    });
    expect((await revoked.result()).content[0].text).toContain('NOT_LOGGED_IN');
  });

  const cancellation = (reason: string) => ({
    method: 'notifications/cancelled',
    params: { requestId: 1, reason },
  });
  const TIMED_OUT = cancellation('McpError: MCP error -32001: Request timed out');

  test('that times out leaves its question on the screen, and the late answer counts', async () => {
    const session = await raw.initialize();
    const call = await session.call('order');
    const { id } = await call.next();
    await session.post(TIMED_OUT);
    expect(await call.next()).toBeUndefined();

    await session.post({ id, result: accept({ count: 4 }) });
    const outcome = await resultOf(await session.call('get_task', { task_id: started[0]!.id }));
    expect(outcome.values.count).toBe(4);
  });

  test.each([
    ['times out', TIMED_OUT, 'input_required'],
    ['is stopped by its user', cancellation('Stopped by the user'), 'cancelled'],
  ])('that %s takes its confirmation off the screen', async (_, notification, status) => {
    const session = await raw.initialize();
    const call = await session.call('pay');
    const { id } = await call.next();
    await session.post(notification);

    expect(await call.next()).toMatchObject({ method: 'notifications/cancelled', params: { requestId: id } });
    expect(await call.next()).toBeUndefined();
    expect(await statusOf(id.split('/')[1])).toBe(status);
  });

  test('counts the time that its form took towards its wait', async () => {
    atrium.settings.mcp.waitMs = 3_600_000;
    const session = await raw.initialize();
    const call = await session.call('think');
    const { id } = await call.next();
    const now = performance.now.bind(performance);
    jest.spyOn(performance, 'now').mockImplementation(() => now() + 3_600_000);

    await session.post({ id, result: accept() });
    expect((await resultOf(call)).status).toBe('running');
  });

  test('is not cancelled by another session that uses the same request id', async () => {
    await (await raw.initialize()).post({ method: 'notifications/cancelled', params: { requestId: 1 } });
    const call = (await raw.initialize()).call('slow');
    await firstTask();
    gate.release();
    expect((await resultOf(await call)).answer).toBe(42);
  });
});

describe('a call of 2026', () => {
  const call = async (name: string, rest: object = {}) =>
    (await raw.post2026('tools/call', { name, ...rest })).result;

  test('that is repeated with its state starts nothing anew, whatever the order of its arguments', async () => {
    const { requestState } = await call('order', { arguments: { a: 1, b: 2 } });
    const retry = {
      arguments: { b: 2, a: 1 },
      requestState,
      inputResponses: { order: accept({ count: 1 }) },
    };
    const [first, second] = await Promise.all([call('order', retry), call('order', retry)]);

    expect(first.structuredContent.status).toBe('done');
    expect([second, await call('order', retry)]).toEqual([first, first]);
    expect(new Set(started.map(({ id }) => id)).size).toBe(1);
  });

  test('does not confirm the next form with a repeated answer', async () => {
    const retry = { requestState: (await call('pay')).requestState, inputResponses: { sure: accept() } };
    for (const { inputRequests } of [await call('pay', retry), await call('pay', retry)]) {
      expect(inputRequests.sure.params.message).toBe('Really?');
    }
  });

  test('may answer a question ahead, but not a confirmation', async () => {
    const inputResponses = { order: accept({ count: 3 }), sure: accept() };
    expect((await call('order', { inputResponses })).structuredContent.values.count).toBe(3);
    expect((await call('pay', { inputResponses })).inputRequests.sure.params.message).toBe('Pay?');
  });

  test('is asked again when its answer is missing or malformed', async () => {
    const { requestState } = await call('order');
    for (const inputResponses of [{}, { other: accept() }, { order: { action: 'maybe' } }]) {
      expect((await call('order', { requestState, inputResponses })).resultType).toBe('input_required');
    }
  });

  test("asks for a prompt's missing argument", async () => {
    const { sdk } = await McpClient.of(
      user,
      '2026-07-28',
      answering(accept({ whom: 'you' }), { action: 'decline' }),
    );
    expect((await sdk.getPrompt({ name: 'greet' })).messages).toMatchObject([
      { content: { text: 'Greet you.' } },
    ]);
    await expect(sdk.getPrompt({ name: 'greet' })).rejects.toMatchObject({ code: -32602 });
  });

  test('that is dropped by a shutdown does not cancel its task', async () => {
    const token = await tokenOf(user);
    const dropped = expect(call('slow')).rejects.toThrow();
    const { id } = await firstTask();
    await atrium.app.close();
    await dropped;

    gate.release();
    await start();
    const client = await McpClient.connect(atrium.url, token, '2026-07-28');
    expect((await client.ok('get_task', { task_id: id })).answer).toBe(42);
  });
});
