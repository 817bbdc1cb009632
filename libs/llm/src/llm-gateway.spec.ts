import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Settings } from '@app/config';
import { Journal } from '@app/journal';
import { Network } from '@app/network';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { z } from 'zod';
import { chunk, type Reply, ScriptedModel, sendEvents } from '../../../test/support/scripted-model.js';
import { scratchFolder } from '../../../test/support/storage.js';
import { LlmGateway } from './llm-gateway.js';
import type { ModelCalls } from './model-calls.store.js';
import type { ModelRequest } from './model-request.js';
import type { TokenLimit } from './token-limit.js';

let model: ScriptedModel;
let outside: ScriptedModel;
let journal: Journal;
let dataDir: string;
let counted: object[];

beforeAll(async () => {
  [model, outside] = await Promise.all([ScriptedModel.start(), ScriptedModel.start()]);
});
afterEach(() => journal.onApplicationShutdown());
afterAll(() => Promise.all([model.stop(), outside.stop()]));

/** A gateway to both scripted models. Each name in `internal` follows LLM_INTERNAL_. */
function gateway(internal: Record<string, string> = {}) {
  dataDir = scratchFolder();
  const settings = new Settings({
    DATA_DIR: dataDir,
    PUBLIC_URL: 'https://atrium.corp.example',
    ...model.env('internal'),
    ...outside.env('external'),
    ...Object.fromEntries(Object.entries(internal).map(([name, value]) => [`LLM_INTERNAL_${name}`, value])),
  });
  journal = new Journal(settings);
  counted = [];
  const calls = { add: (call: object) => Promise.resolve(counted.push(call)) };
  const noLimit = { book: () => Promise.resolve(undefined) } as unknown as TokenLimit;
  return new LlmGateway(settings, journal, calls as unknown as ModelCalls, noLimit, new Network(settings));
}

const question = (changes: Partial<ModelRequest> = {}): ModelRequest => ({
  provider: 'internal',
  internalOnly: false,
  requestId: 'task-1',
  userId: 7,
  messages: [{ role: 'user', content: 'What is the total?' }],
  signal: new AbortController().signal,
  ...changes,
});

const raw =
  (status: number, body: unknown, headers = {}): Reply =>
  (_, response) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  };

const stream =
  (...events: (object | '[DONE]')[]): Reply =>
  (_, response) => {
    sendEvents(response, ...events);
    response.end();
  };

const sent = () => model.requests.at(-1)!;

async function logged() {
  await journal.onApplicationShutdown();
  const folder = join(dataDir, 'llm_logs');
  const text = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  return text
    .join('')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('a reply', () => {
  test('is streamed, counted and logged', async () => {
    model.script('合计为 42 元 😀, all told.');
    const pieces: string[] = [];
    const completion = await gateway().complete(question({ onText: (piece) => pieces.push(piece) }));

    expect(completion).toEqual({
      text: '合计为 42 元 😀, all told.',
      usage: { promptTokens: 100, completionTokens: 3 },
    });
    expect(pieces).toEqual(['合计为 42 ', '元 😀, al', 'l told.']);
    expect(await logged()).toMatchObject([
      {
        request_id: 'task-1',
        user_id: 7,
        model: 'scripted-internal',
        status: 'success',
        prompt: question().messages,
        reply: completion.text,
        prompt_tokens: 100,
        completion_tokens: 3,
        duration_ms: expect.any(Number),
      },
    ]);
  });

  const end = chunk({ content: null }, 'stop');
  const whole = (message: object) => raw(200, `\n\n${JSON.stringify({ choices: [{ message }] })}`);

  test.each<[string, Reply, Record<string, string>?]>([
    ['reasoning_content', stream(chunk({ reasoning_content: '41?' }), chunk({ content: '42' }), end)],
    ['reasoning', stream(chunk({ reasoning: '41?', content: '' }), chunk({ content: '42' }), end)],
    ['think tags', '<think>It may be 41.</think>\n\n42'],
    ['only a closing tag', 'It may be 41.\n</think>\n\n42', { THINKING: 'always' }],
    [
      'a reasoning parser in front of a model that always thinks',
      stream(chunk({ reasoning: '41?' }), chunk({ content: '42' }), end),
      { THINKING: 'always' },
    ],
    ['plain JSON after blank lines', whole({ content: '42', reasoning_content: '41?' })],
    ['content in parts', whole({ content: [{ type: 'thinking' }, { type: 'text', text: '42' }] })],
    ['a NUL', '4\u00002'],
    [
      'keep-alives and the wrong content type',
      raw(200, `: waiting\n\ndata: ${JSON.stringify(chunk({ content: '42' }, 'stop'))}\n\n`),
    ],
  ])('with %s gives the answer alone', async (_, reply, settings = {}) => {
    model.script(reply);
    let shown = '';
    const { text } = await gateway(settings).complete(question({ onText: (piece) => (shown += piece) }));
    expect([text, shown]).toEqual(['42', '42']);
  });

  test('has its usage taken from any event, or else counted', async () => {
    const usage = { prompt_tokens: 9, completion_tokens: 8 };
    model.script(
      stream({ ...chunk({ content: '42' }, 'stop'), usage }, { usage: null }),
      whole({ content: '42' }),
    );
    const llm = gateway();
    expect((await llm.complete(question())).usage).toEqual({ promptTokens: 9, completionTokens: 8 });
    expect((await llm.complete(question())).usage).toEqual({ promptTokens: 5, completionTokens: 1 });
    expect(counted).toMatchObject([{ estimated: false }, { estimated: true }]);
  });

  test('has its reasoning counted too, when the server sends zeros for its usage', async () => {
    const usage = { prompt_tokens: 0, completion_tokens: 0 };
    model.script(
      stream(chunk({ reasoning: 'one two three' }), { ...chunk({ content: '42' }, 'stop'), usage }),
    );
    await gateway().complete(question());
    expect(counted).toMatchObject([{ userId: 7, promptTokens: 5, completionTokens: 4, estimated: true }]);
  });
});

describe('a request', () => {
  test('to an unknown server is plain, with one system message and whole characters', async () => {
    model.script('ok');
    await gateway().complete(
      question({
        messages: [
          { role: 'system', content: 'Rules' },
          { role: 'user', content: '😀😀'.slice(0, 3) },
          { role: 'system', content: 'Context' },
        ],
      }),
    );
    expect(sent().body).toEqual({
      model: 'scripted-internal',
      stream: true,
      stream_options: { include_usage: true },
      messages: [
        { role: 'system', content: 'Rules\n\nContext' },
        { role: 'user', content: '😀\uFFFD' },
      ],
    });
  });

  test('carries only the login that is configured for its endpoint', async () => {
    model.script('ok');
    const foreign = {
      OPENAI_API_KEY: 'foreign',
      OPENAI_ORG_ID: 'foreign',
      OPENAI_CUSTOM_HEADERS: 'X-A: foreign',
    };
    Object.assign(process.env, foreign);
    await gateway().complete(question());
    for (const name of Object.keys(foreign)) delete process.env[name];
    expect(JSON.stringify(sent().headers)).not.toMatch(/foreign|authorization|stainless/);

    await gateway({ API_KEY: 'our-key' }).complete(question());
    expect(sent().headers.authorization).toBe('Bearer our-key');

    const BASE_URL = model.env('internal').LLM_INTERNAL_BASE_URL!.replace('//', '//ann:p%40ss@');
    await gateway({ BASE_URL }).complete(question());
    expect(sent().headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
  });

  test('to OpenRouter names Atrium, but not where it runs', async () => {
    model.script('ok');
    await gateway({ PROFILE: 'openrouter' }).complete(question());
    expect(sent().headers).toMatchObject({
      'x-openrouter-title': 'Atrium',
      'http-referer': expect.any(String),
    });
    expect(JSON.stringify(sent())).not.toContain('corp.example');
    expect(sent().body.provider).toEqual({ data_collection: 'deny' });
  });

  test('leaves room for the reply, and thinking to the server unless it is set', async () => {
    model.script('ok');
    const llm = gateway({ PROFILE: 'vllm', CONTEXT_TOKENS: '8000' });
    await llm.complete(question());
    expect([llm.promptBudget(question()), sent().body.max_tokens]).toEqual([4800, 2000]);
    expect(sent().body).not.toHaveProperty('chat_template_kwargs');

    await gateway({ PROFILE: 'vllm', THINKING: 'on' }).complete(question());
    expect(sent().body.chat_template_kwargs).toEqual({ enable_thinking: true });
    expect(sent().body).not.toHaveProperty('temperature');
  });

  test('that Ollama would shorten in silence is not sent', async () => {
    model.script('ok');
    const long = question({ messages: [{ role: 'user', content: 'word '.repeat(4000) }] });
    await expect(gateway({ PROFILE: 'ollama' }).complete(long)).rejects.toMatchObject({
      code: 'CONTEXT_OVERFLOW',
    });
    expect(model.requests).toEqual([]);
    expect((await gateway({ PROFILE: 'ollama', CONTEXT_TOKENS: '16384' }).complete(long)).text).toBe('ok');
  });
});

describe('internal data', () => {
  const secret = () => question({ provider: 'external', internalOnly: true });

  test('goes inside whatever the route says', async () => {
    model.script('inside');
    outside.script('outside');
    const llm = gateway({ CONTEXT_TOKENS: '8000' });
    expect((await llm.complete(secret())).text).toBe('inside');
    expect(llm.promptBudget(secret())).toBe(4800);
    expect((await llm.complete(question({ provider: 'external' }))).text).toBe('outside');
  });

  test('goes nowhere when the internal model is absent, fails or redirects', async () => {
    outside.script('outside');
    const absent = gateway({ BASE_URL: '' });
    await expect(absent.complete(secret())).rejects.toMatchObject({
      kind: 'not_configured',
      code: 'INTERNAL_ONLY',
    });
    await expect(absent.complete(question())).rejects.toMatchObject({ code: 'MODEL_NOT_CONFIGURED' });

    const location = `${outside.env('external').LLM_EXTERNAL_BASE_URL}/chat/completions`;
    model.script(raw(400, 'No'), raw(307, '', { location }));
    await expect(gateway().complete(secret())).rejects.toMatchObject({ code: 'MODEL_REJECTED' });
    await expect(gateway().complete(secret())).rejects.toMatchObject({ code: 'MODEL_REDIRECTED' });
    expect(outside.requests).toEqual([]);
  });
});

describe('a failure', () => {
  const error = (status: number, fields: object) => raw(status, { error: fields });
  const overflow = { type: 'exceed_context_size_error', code: 500, message: 'Too long' };

  test.each<[string, string, Reply]>([
    ['CONTEXT_OVERFLOW', 'DeepSeek', error(400, { message: 'The maximum context length is 8192 tokens' })],
    ['CONTEXT_OVERFLOW', 'OpenRouter', error(400, { metadata: { error_type: 'context_length_exceeded' } })],
    ['CONTEXT_OVERFLOW', 'DashScope', error(400, { message: 'Range of input length should be [1, 8192]' })],
    ['CONTEXT_OVERFLOW', 'SGLang', raw(400, { message: "Input is longer than the model's context length" })],
    ['CONTEXT_OVERFLOW', 'llama-server under 500', error(500, overflow)],
    ['CONTEXT_OVERFLOW', 'llama-server under 200', stream({ error: overflow })],
    ['OUTPUT_CUT_OFF', 'a finish reason', stream(chunk({ content: 'The total is 4' }, 'length'), '[DONE]')],
    ['OUTPUT_CUT_OFF', 'an endless reply', stream(...Array(600).fill(chunk({ content: 'x'.repeat(1000) })))],
    ['MODEL_KEY_REFUSED', 'a 401', error(401, { message: 'Wrong key' })],
    ['MODEL_BILLING', 'DeepSeek', error(402, { message: 'Pay first' })],
    ['MODEL_BILLING', 'DashScope', error(400, { code: 'Arrearage' })],
    ['MODEL_BILLING', 'a plain reply under 200', error(200, { code: 402 })],
    ['MODEL_BILLING', 'a choice under 200', raw(200, { choices: [{ error: { code: 402 } }] })],
    ['MODEL_MODERATION', 'DashScope', error(400, { code: 'DataInspectionFailed' })],
    ['MODEL_MODERATION', 'OpenRouter', error(403, { metadata: { flagged_input: 'text' } })],
    ['MODEL_MODERATION', 'a finish reason', stream(chunk({}, 'content_filter'))],
    ['MODEL_NOT_FOUND', 'Ollama', raw(404, { error: 'no such model' })],
    ['MODEL_FAILED', 'OpenRouter, marked as lasting', error(503, { availability: { retryable: false } })],
    ['MODEL_BAD_REPLY', 'a web page', raw(200, '<html>Log in</html>', { 'content-type': 'text/html' })],
  ])('%s from %s is not retried', async (code, _, reply) => {
    model.script(reply, 'unasked');
    await expect(gateway().complete(question())).rejects.toMatchObject({ kind: 'outside_failure', code });
    expect(model.requests).toHaveLength(1);
  });

  const start = chunk({ content: 'The total' });

  test.each<[string, Reply]>([
    ["DashScope's limit for the minute", error(429, { code: 'insufficient_quota' })],
    ["a proxy's error page", raw(502, '<html>Bad gateway</html>')],
    ['an error event before [DONE]', stream(start, { error: { message: 'Engine died' } }, '[DONE]')],
    ['a stream with no finish reason', stream(start, chunk({}), '[DONE]')],
    ['a garbled event', raw(200, 'data: {"choi\n\n', { 'content-type': 'text/event-stream' })],
    ['a lack of resources', stream(start, chunk({}, 'insufficient_system_resource'))],
    ['thoughts with no answer', '<think>Hmm</think>'],
  ])('such as %s is retried', async (_, reply) => {
    model.script(reply, '42');
    expect((await gateway().complete(question())).text).toBe('42');
  });

  test('is reported after three retries', async () => {
    model.script((_, response) => void response.destroy());
    await expect(gateway().complete(question())).rejects.toMatchObject({
      code: 'MODEL_UNREACHABLE',
      text: { en: expect.stringContaining('internal model'), zh: expect.stringContaining('公司内部模型') },
    });
    expect(model.requests).toHaveLength(4);
    expect(await logged()).toMatchObject([
      { status: 'error', attempts: 4, error: { code: 'MODEL_UNREACHABLE' } },
    ]);
  });

  test('is not retried once text was shown', async () => {
    model.script(stream(start), '42');
    const reply = gateway().complete(question({ onText: () => undefined }));
    await expect(reply).rejects.toMatchObject({ code: 'MODEL_INTERRUPTED' });
  });

  test("quotes the provider's words without the key", async () => {
    model.script(error(400, { message: 'No model\nfor the key hunter2-hunter2' }));
    const failure = await gateway({ API_KEY: 'hunter2-hunter2' })
      .complete(question())
      .catch((error) => error);
    expect(failure.message).toBe(
      'The internal model rejected the request. (HTTP 400: No model for the key [redacted])',
    );
    expect(JSON.stringify([failure, await logged()])).not.toContain('hunter2');
  });
});

describe('waiting', () => {
  const keepAlive: Reply = (_, response) => {
    sendEvents(response, chunk({ content: 'The' }));
    const timer = setInterval(() => response.write(': alive\n\n'), 20);
    response.on('close', () => clearInterval(timer));
  };

  test.each<[string, Reply]>([
    ['a silent server', () => undefined],
    ['endless keep-alives', keepAlive],
    ['a long Retry-After', raw(429, {}, { 'retry-after': '120' })],
  ])('for %s ends at the deadline', async (_, reply) => {
    model.script(reply, 'too early');
    const completion = gateway({ TIMEOUT_S: '1.1' }).complete(question());
    await expect(completion).rejects.toMatchObject({ code: 'MODEL_TIMEOUT' });
  });

  test('ends on cancellation, which closes the connection', async () => {
    let closed: Promise<unknown> | undefined;
    model.script((request, response) => {
      closed = once(response, 'close');
      return keepAlive(request, response);
    });
    const stop = new AbortController();
    const reason = new Error('cancelled');
    const completion = gateway().complete(
      question({ signal: stop.signal, onText: () => stop.abort(reason) }),
    );

    await expect(completion).rejects.toBe(reason);
    await closed;
    expect(await logged()).toMatchObject([{ status: 'cancelled', reply: 'The' }]);
  });

  test('keeps to the concurrency cap, and a cancelled call leaves the queue', async () => {
    let release!: (text: string) => void;
    const released = new Promise<string>((resolve) => (release = resolve));
    model.script(() => released);
    const llm = gateway({ CONCURRENCY: '2' });
    const calls = [1, 2, 3, 4].map(() => llm.complete(question()));
    const stop = new AbortController();
    const cancelled = llm.complete(question({ signal: stop.signal }));

    while (model.requests.length < 2) await sleep(10);
    await sleep(100);
    expect(model.requests).toHaveLength(2);
    stop.abort('gone');
    await expect(cancelled).rejects.toBe('gone');

    release('ok');
    await Promise.all(calls);
    expect(model.requests).toHaveLength(4);
  });
});

describe('structured output', () => {
  const schema = z.object({ total: z.number() });
  const template = { chat_template_kwargs: { enable_thinking: false } };

  test.each([
    ['deepseek', 'json_object', { thinking: { type: 'disabled' } }],
    ['openrouter', 'json_schema', { reasoning: { effort: 'none' } }],
    ['dashscope', 'json_object', { enable_thinking: false }],
    ['vllm', 'json_schema', template],
    ['sglang', 'json_schema', template],
    ['llama.cpp', 'json_schema', template],
    ['ollama', 'json_schema', { reasoning_effort: 'none' }],
  ])('from %s uses %s, without thinking', async (PROFILE, type, thinkingOff) => {
    model.script('{"total": 42}');
    expect(await gateway({ PROFILE, THINKING: 'on' }).extract(question(), schema)).toEqual({ total: 42 });

    const { body } = sent();
    expect(body).toMatchObject({ response_format: { type }, ...thinkingOff });
    expect(body.response_format.json_schema?.schema.required).toEqual(
      type === 'json_schema' ? ['total'] : undefined,
    );
    expect(body.messages[0]).toEqual({ role: 'system', content: expect.stringMatching(/JSON.*"total"/s) });
  });

  test('from a model that always thinks relies on the prompt', async () => {
    model.script('Is it {"total": 41}?</think>{"total": 42}');
    const llm = gateway({ PROFILE: 'dashscope', THINKING: 'always' });
    expect(await llm.extract(question(), schema)).toEqual({ total: 42 });
    expect(Object.keys(sent().body).join()).not.toMatch(/response_format|enable_thinking/);
  });

  test.each(['Here {it} is:\n```json\n{"total": 42}\n```', 'It is {"total": 42}.'])(
    'is found in %j',
    async (reply) => {
      model.script(reply, 'unasked');
      expect(await gateway().extract(question(), schema)).toEqual({ total: 42 });
    },
  );

  test('gets one repair, which names the problem', async () => {
    model.script('{"total": "many"}', '{"total": 42}');
    expect(await gateway().extract(question(), schema)).toEqual({ total: 42 });
    expect(sent().body.messages.at(-1).content).toMatch(/expected number.*total/s);

    model.script('No.', 'Still no.', '{"total": 42}');
    await expect(gateway().extract(question(), schema)).rejects.toMatchObject({
      code: 'MODEL_INVALID_OUTPUT',
    });
  });

  test('that was cut off is never repaired', async () => {
    model.script(stream(chunk({ content: '{"total": 4' }, 'length')), '{"total": 42}');
    await expect(gateway().extract(question(), schema)).rejects.toMatchObject({ code: 'OUTPUT_CUT_OFF' });
  });
});
