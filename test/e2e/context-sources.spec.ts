import { once } from 'node:events';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import pg from 'pg';
import WebSocket from 'ws';
import { Atrium, PASSWORD } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, heldBack, ORDERS_CSV, TOTAL_SQL, until } from '../support/fixtures.js';
import { McpClient } from '../support/mcp.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { freshStorage, scratchFolder } from '../support/storage.js';

const Sqlite = createRequire(import.meta.url)('better-sqlite3');

const SHOP = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, email TEXT NOT NULL UNIQUE);
  CREATE TABLE "订单" (
    id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customers, amount INTEGER DEFAULT 1 CHECK (amount > 0));
  CREATE INDEX large_orders ON "订单" (customer, amount) WHERE amount > 100;
  CREATE VIEW emails AS SELECT email FROM customers;
  INSERT INTO customers VALUES (1, 'row-value@example.com');`;

const [root, folder] = [scratchFolder(), scratchFolder()];
const shop = new Sqlite(join(folder, 'shop.sqlite'));
const hangsUp = createServer((socket) => socket.destroy());
let warehouse: pg.Client | undefined;
let atrium: Atrium;
let admin: Client;
let model: ScriptedModel;

function write(path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

beforeAll(async () => {
  write(
    'README.md',
    '# Shop\nA small shop.\n## Refunds\nMoney goes back within a week.\n## 差旅\n差旅费按月报销。\n',
  );
  write('docs/deploy.txt', 'Deploy with postgres://app:hunter2-hunter2@db.example/shop and wait.');
  write('src/refunds.js', '// Refunds');
  shop.exec(SHOP);
  writeFileSync(join(folder, 'notes.db'), 'These are notes, and no database at all.');
  await once(hangsUp.listen(0, '127.0.0.1'), 'listening');

  const storage = await freshStorage();
  symlinkSync(storage.DATA_DIR!, join(folder, 'link'));
  const databases = [
    join(folder, 'shop.sqlite'),
    `gone=sqlite:${folder}/absent/gone.db`,
    `${folder}/notes.db`,
    `down=postgres://reader:made%20up-secret@127.0.0.1:${(hangsUp.address() as AddressInfo).port}/down`,
    `itself=${storage.DATABASE_URL?.replace('postgres:', 'postgresql:') ?? `${folder}/link/atrium.sqlite`}`,
  ];
  const { DATABASE_URL } = await freshStorage();
  if (DATABASE_URL) {
    await (warehouse = new pg.Client(DATABASE_URL)).connect();
    await warehouse.query(SHOP);
    databases.push(`warehouse=${DATABASE_URL}`);
  }

  model = await ScriptedModel.start();
  atrium = await Atrium.start({
    ...storage,
    ...model.env('internal'),
    LLM_INTERNAL_API_KEY: 'made-up-model-key',
    CONTEXT_ROOTS: root,
    CONTEXT_DATABASES: databases.join(', '),
    PATH: process.env.PATH!,
    UNRELATED: 'no-business-of-ours',
  });
  admin = await atrium.admin();
});

afterAll(async () => {
  shop.close();
  hangsUp.close();
  await Promise.all([atrium.stop(), model.stop(), warehouse?.end()]);
});

const send = async (user: Client, method: string, params: object) =>
  (await user.call('POST', '/api/context', { type: 'request', method, params })).body;

async function get(user: Client, type: string, rest: object = {}) {
  const { result, error } = await send(user, 'getContext', { contextTypes: [type], ...rest });
  expect(error ?? result.metadata.failedProviders).toEqual([]);
  return { ...result.context[type], contextId: result.contextId, metadata: result.metadata };
}

const grant = ({ id }: { id: number }, grants: object) =>
  admin.ok('PUT', `/api/admin/users/${id}/context-permissions`, { grants });

async function analyst() {
  const user = await atrium.newUser();
  const fileId: number = (await user.upload('orders.csv', ORDERS_CSV)).id;
  const ask = (question: string, reply = 'It is **2,000.00**. That is all orders.', rest: object = {}) => {
    model.script(code(TOTAL_SQL), done(reply));
    return user.ask(question, { file_ids: [fileId], ...rest });
  };
  return { user, fileId, ask };
}

const fieldOf = (list: any[], name: string) => list.map((entry) => entry[name]);

describe('conversation', () => {
  test("holds the caller's messages in order, and follows new and deleted sessions", async () => {
    const { user, ask } = await analyst();
    const first = await ask('What is the total amount?');
    await (await analyst()).ask("Someone else's question");
    expect(await get(user, 'conversation')).toMatchObject({
      messages: [
        {
          role: 'user',
          content: 'What is the total amount?',
          assistant: 'analyst',
          sessionId: first.session_id,
        },
        { role: 'assistant', content: first.reply, taskId: first.task_id },
      ],
      intents: [{ intent: 'aggregate', count: 1 }],
      summary: 'What is the total amount? → It is 2,000.00.',
      statistics: { totalMessages: 2, userMessages: 1, assistantMessages: 1 },
      metadata: { ttl: 1800 },
    });
    expect((await get(user, 'conversation')).metadata.cached).toBe(true);

    await ask('为什么是这个数');
    const { messages, intents } = await get(user, 'conversation');
    expect(fieldOf(intents, 'intent')).toEqual(['explain', 'aggregate']);
    const within = (timeRange: object) => get(user, 'conversation', { scope: { timeRange } });
    expect((await within({ start: messages[2].timestamp })).messages).toEqual(messages.slice(2));
    expect((await within({ end: messages[1].timestamp })).messages).toEqual(messages.slice(0, 2));
    expect(await within({ end: '2000-01-01' })).toMatchObject({ messages: [], intents: [], summary: '' });

    await user.ok('DELETE', `/api/sessions/${first.session_id}`);
    expect((await get(user, 'conversation')).messages).toEqual(messages.slice(2));
  });

  test('gives the newest room first, and still counts them all', async () => {
    const { user, ask } = await analyst();
    const long = 'The orders look ordinary. '.repeat(60).trim();
    for (const question of ['One?', 'Two?', 'Three?', 'Four?']) await ask(question, long);

    const all = await get(user, 'conversation');
    expect(all.messages.at(-1).content).toContain(long);
    const { messages, statistics, metadata } = await get(user, 'conversation', { maxTokens: 500 });
    expect(fieldOf(messages, 'id').slice(-2)).toEqual(fieldOf(all.messages, 'id').slice(-2));
    expect(messages.at(-1)).toMatchObject({ truncated: true, content: expect.stringMatching(/…$/) });
    expect(statistics.totalMessages).toBe(8);
    expect(metadata.omittedCount).toBe(8 - messages.length);
    expect(metadata.omittedCount).toBeGreaterThan(0);
  });

  test('takes updates into one context, and leaves the session as it was', async () => {
    const { user, ask } = await analyst();
    const { session_id } = await ask('What is the total amount?');
    const { contextId } = await get(user, 'conversation');
    const update = (...updates: object[]) => send(user, 'updateContext', { contextId, updates });
    const add = (value: unknown) => ({ operation: 'add', path: '/conversation/messages/-', value });

    expect((await update(add({ role: 'robot', content: 'Hi' }))).error.message).toContain('value.role');
    expect((await update({ ...add(1), path: '/conversation/statistics' })).error.code).toBe('INVALID_UPDATE');
    await update(add({ role: 'user', content: '画一张饼图' }), {
      operation: 'remove',
      path: '/conversation/messages/1',
    });

    expect(await get(user, 'conversation', { contextId })).toMatchObject({
      messages: [{ content: 'What is the total amount?' }, { content: '画一张饼图' }],
      intents: [{ intent: 'chart' }, { intent: 'aggregate' }],
      statistics: { totalMessages: 2, userMessages: 2, assistantMessages: 0 },
    });
    const stored = await user.ok('GET', `/api/sessions/${session_id}/messages`);
    expect(fieldOf((await get(user, 'conversation')).messages, 'content')).toEqual(
      fieldOf(stored, 'content'),
    );
    expect(fieldOf(stored, 'role')).toEqual(['user', 'assistant']);
  });

  test("reaches another process's subscribers and cache", async () => {
    const [{ user, ask }, other] = [await analyst(), await analyst()];
    const replica = await Atrium.start(atrium.env);
    try {
      const there = await replica.login(user.username);
      const heard: any[] = [];
      const socket = new WebSocket(`${replica.url.replace('http', 'ws')}/api/context/ws`, {
        headers: there.headers,
      });
      socket.on('message', (data: Buffer) => heard.push(JSON.parse(data.toString())));
      await once(socket, 'open');
      socket.send(
        JSON.stringify({
          type: 'request',
          method: 'subscribeContext',
          params: { contextTypes: ['conversation'] },
        }),
      );
      await until(() => heard.length === 1);
      expect((await get(there, 'conversation')).messages).toEqual([]);

      await other.ask("Someone else's question");
      await ask('What is the total amount?');
      const { messages } = await get(there, 'conversation');
      expect(messages).toHaveLength(2);
      const paths = () => [...JSON.stringify(heard).matchAll(/"path":"(\d+)"/g)].map(([, id]) => Number(id));
      await until(() => paths().length >= 2);
      expect(paths()).toEqual(fieldOf(messages, 'id'));
    } finally {
      await replica.stop();
    }
  });
});

test('task shows what is under way, and how it ended', async () => {
  const { user, fileId } = await analyst();
  const held = heldBack(done('It is 2,000.00.'));
  model.script(code(TOTAL_SQL), held.reply);
  const answered = user.ask('What is the total amount?', { file_ids: [fileId] });
  await until(() => model.requests.length === 2);
  const running = await get(user, 'task');
  expect(running).toMatchObject({
    tasks: [
      {
        capability: 'analyze_data',
        status: 'running',
        endedAt: null,
        progress: { text: expect.any(String) },
      },
    ],
    statistics: { total: 1, running: 1, done: 0 },
  });
  expect((await get(admin, 'task')).tasks).toEqual([]);

  await user.ok('POST', `/api/task/${running.tasks[0].id}/cancel`);
  await expect(answered).rejects.toThrow('CANCELLED');
  held.release();
  expect(await get(user, 'task')).toMatchObject({
    tasks: [{ status: 'cancelled', error: { code: 'CANCELLED' } }],
    statistics: { total: 1, running: 0, cancelled: 1 },
  });
  expect((await get(user, 'task', { scope: { timeRange: { start: '2999-01-01' } } })).statistics.total).toBe(
    0,
  );
});

test('task shows the form that a task waits for, until it is answered', async () => {
  const withoutModel = await Atrium.start();
  try {
    const user = await withoutModel.admin();
    const { id } = await user.upload('运费.csv', '日期,运费\n2024-03-01,10\n2025-03-01,20\n');
    const { task_id, form } = await user.ask('3月的运费合计', { file_ids: [id] });
    expect((await get(user, 'task')).tasks).toMatchObject([
      { id: task_id, status: 'input_required', form: { id: form.id, message: form.message } },
    ]);
    const reply = { form_id: form.id, action: 'accept', values: { year: '2025' } };
    await user.ok('POST', `/api/task/${task_id}/input`, reply);
    await until(async () => (await get(user, 'task')).statistics.done === 1);
  } finally {
    await withoutModel.stop();
  }
});

describe('database', () => {
  test("holds the caller's own tables and queries, until they are deleted", async () => {
    const { user, fileId, ask } = await analyst();
    const before = await get(user, 'database');
    expect(before).toMatchObject({
      indexes: [],
      constraints: [],
      recentQueries: [],
      metadata: { ttl: 1800 },
    });
    expect(before.schema).toEqual({
      databases: { files: { engine: 'duckdb', tables: 1 } },
      tables: [
        {
          database: 'files',
          name: 'df_orders',
          type: 'table',
          fileId,
          file: 'orders.csv',
          rows: 4,
          columns: [
            { name: 'region', type: 'text', nullable: false },
            { name: 'amount', type: 'number', nullable: false },
          ],
        },
      ],
    });
    expect(before.unavailable).toBeUndefined();

    const { session_id } = await ask('What is the total amount?');
    await user.call('POST', '/api/query', { file_ids: [fileId], sql: 'SELECT nothing FROM df_orders' });
    const { recentQueries, performanceMetrics } = await get(user, 'database');
    expect(recentQueries).toMatchObject([
      { sql: 'SELECT nothing FROM df_orders', error: expect.any(String) },
      { sql: TOTAL_SQL, fileIds: [fileId] },
    ]);
    const { durationMs } = recentQueries[1];
    expect(durationMs).toBeGreaterThan(0);
    expect(performanceMetrics).toEqual({
      files: { queries: 2, failed: 1, meanMs: durationMs, maxMs: durationMs },
    });

    await user.ok('DELETE', `/api/sessions/${session_id}`);
    expect((await get(user, 'database')).recentQueries).toEqual(recentQueries.slice(0, 1));
    await user.ok('DELETE', `/api/files/${fileId}`);
    expect(await get(user, 'database')).toMatchObject({ schema: { tables: [] }, recentQueries: [] });
  });

  const engines: [string, (sql: string) => unknown][] = [['shop', (sql) => shop.exec(sql)]];
  if (process.env.TEST_DATABASE_URL) engines.push(['warehouse', (sql) => warehouse!.query(sql)]);

  test.each(engines)('describes the listed database %s, and sees it change', async (name, run) => {
    const within = (list: any[]) => list.filter(({ database }) => database === name);
    const context = await get(admin, 'database');
    expect(JSON.stringify(context)).not.toContain('row-value');
    expect(context.performanceMetrics[name].sizeBytes).toBeGreaterThan(0);
    expect(within(context.schema.tables)).toMatchObject([
      {
        name: 'customers',
        columns: [{ nullable: false }, { name: 'email', type: expect.stringMatching(/text/i) }],
      },
      { name: 'emails', type: 'view' },
      { name: '订单', columns: [{}, { nullable: true }, { name: 'amount', default: '1' }] },
    ]);
    expect(within(context.indexes).find((index) => index.name === 'large_orders')).toMatchObject({
      table: '订单',
      columns: ['customer', 'amount'],
      unique: false,
      definition: expect.stringContaining('amount > 100'),
    });
    expect(within(context.constraints).sort((a, b) => a.type.localeCompare(b.type))).toMatchObject([
      { table: '订单', type: 'check', definition: expect.stringContaining('amount > 0') },
      { type: 'foreign key', columns: ['customer'], references: { table: 'customers', columns: ['id'] } },
      { table: 'customers', type: 'primary key', columns: ['id'] },
      { table: '订单', type: 'primary key' },
      { table: 'customers', type: 'unique', columns: ['email'] },
    ]);

    await run('CREATE TABLE refunds (reason TEXT)');
    expect(fieldOf(within((await get(admin, 'database')).schema.tables), 'name')).toContain('refunds');
    const small = await get(admin, 'database', { maxTokens: 400, scope: { query: '订单' } });
    expect(fieldOf(within(small.schema.tables), 'name')).toContain('订单');
    expect(small.metadata.omittedCount).toBeGreaterThan(0);
  });

  test("names each database that cannot be read, creates none, and never shows Atrium's own", async () => {
    const context = await get(admin, 'database');
    expect(context.unavailable).toEqual({
      gone: 'Its file was not found.',
      notes: 'Its file is no SQLite database.',
      down: expect.stringContaining('could not be read'),
      itself: expect.stringContaining("Atrium's own"),
    });
    expect(existsSync(join(folder, 'absent'))).toBe(false);
    expect(JSON.stringify([context, atrium.output])).not.toMatch(
      /password_hash|up-secret|127\.0\.0\.1:\d+\/down/,
    );
  });

  test('shows listed databases to a user only while that is granted', async () => {
    const user = await atrium.newUser();
    const names = async () => Object.keys((await get(user, 'database')).schema.databases);
    await grant(user, { 'outside-databases': true });
    expect(await names()).toContain('shop');
    await grant(user, { 'outside-databases': false });
    expect(await names()).toEqual(['files']);
  });
});

describe('knowledge', () => {
  test('is project memory by relevance, and documents only with the permission for code', async () => {
    const user = await atrium.newUser();
    const { id } = await user.ok('POST', '/api/memory', { content: 'A refund is no revenue.' });
    await user.ok('POST', '/api/memory', { content: 'Our year starts in May.' });
    const asked = { scope: { query: 'How are refunds made?' } };
    expect(await get(user, 'knowledge', asked)).toMatchObject({
      memory: [{ content: 'A refund is no revenue.' }, { content: 'Our year starts in May.' }],
      documents: [],
    });
    expect((await get(admin, 'knowledge', asked)).memory).toEqual([]);

    await grant(user, { code: true });
    await user.ok('PUT', `/api/memory/${id}`, { content: 'Refunds count.' });
    expect(await get(user, 'knowledge', asked)).toMatchObject({
      memory: [{ content: 'Refunds count.' }, {}],
      documents: [
        { path: 'README.md', heading: 'Shop > Refunds', content: 'Money goes back within a week.' },
      ],
    });
  });

  test('finds sections in Chinese, keeps to the scope, hides secrets and sees an edit', async () => {
    const documents = async (scope: object) => (await get(admin, 'knowledge', { scope })).documents;
    expect(await documents({ query: '差旅怎么报销' })).toMatchObject([{ heading: 'Shop > 差旅' }]);
    expect(fieldOf(await documents({ files: ['docs/deploy.txt'] }), 'path')[0]).toBe('docs/deploy.txt');
    expect(await documents({ directories: ['docs'] })).toMatchObject([
      { content: expect.not.stringContaining('hunter2') },
    ]);
    write('docs/deploy.txt', 'Deploy on Mondays.');
    expect(await documents({ directories: ['docs'] })).toMatchObject([{ content: 'Deploy on Mondays.' }]);
  });
});

test('environment is for admins, and holds no secret, address or stray variable', async () => {
  const context = await get(admin, 'environment');
  expect(context).toMatchObject({
    runtime: { node: process.versions.node, platform: process.platform },
    tools: { npm: expect.stringMatching(/^\d+\.\d+/), typeorm: expect.stringMatching(/^\d/) },
    settings: { models: { internal: { model: 'scripted-internal' }, external: null } },
  });
  for (const text of [PASSWORD, 'model-key', 'redacted', '127.0.0.1', 'no-business', atrium.dataDir])
    expect(JSON.stringify(context)).not.toContain(text);
  const refused = await send(await atrium.newUser(), 'getContext', { contextTypes: ['environment'] });
  expect(refused.error.code).toBe('PERMISSION_DENIED');
});

test('what a file marked internal-only has touched leaves the context of MCP clients', async () => {
  const { user, fileId, ask } = await analyst();
  const open = (await user.upload('open.csv', 'region,amount\nSouth,5\n')).id;
  const { session_id } = await ask('What is the total amount?');
  await ask('And in the open file?', 'It is 5.', { session_id, file_ids: [open] });
  const [summary] = await user.ok('GET', '/api/memory');
  await user.ok('PUT', `/api/memory/${summary.id}`, { content: summary.content, kind: 'project' });

  const mcp = await McpClient.of(user, '2026-07-28');
  const contextTypes = ['conversation', 'task', 'database', 'knowledge'];
  const sizesOf = ({ context: { conversation, task, database, knowledge } }: any) => [
    [conversation.messages.length, conversation.statistics.totalMessages, conversation.intents.length > 0],
    [task.tasks.length, task.statistics.total],
    [database.schema.tables.length, database.recentQueries.length, database.performanceMetrics.files.queries],
    [knowledge.memory.length],
  ];
  const everything = [[4, 4, true], [2, 2], [2, 2, 2], [1]];
  expect(sizesOf(await mcp.ok('get_context', { contextTypes }))).toEqual(everything);
  await user.ok('PUT', `/api/files/${fileId}`, { internal_only: true });
  expect(sizesOf(await mcp.ok('get_context', { contextTypes }))).toEqual([
    [0, 0, false],
    [0, 0],
    [1, 0, 0],
    [0],
  ]);
  expect(sizesOf((await send(user, 'getContext', { contextTypes })).result)).toEqual(everything);
  await mcp.close();
});
