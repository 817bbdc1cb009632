import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { Client, uploadForm } from '../support/client.js';
import { connectedUser, NovaSimulator } from '../support/college.js';
import { code, done, heldBack, ORDERS_CSV, silence, TOTAL_SQL, until } from '../support/fixtures.js';
import { McpClient } from '../support/mcp.js';
import { begin, create, general, reply, TRIP } from '../support/requisitions.js';
import { costing, ScriptedModel } from '../support/scripted-model.js';
import { linkedUser, startWithTenant, type Tenant } from '../support/tenant.js';

const MB = 2 ** 20;
const CHINESE = { 'accept-language': 'zh' };

let model: ScriptedModel;
let nova: NovaSimulator;
let tenant: Tenant;
let atrium: Atrium;
let replica: Atrium | undefined;

beforeAll(async () => {
  [model, nova] = await Promise.all([ScriptedModel.start(), NovaSimulator.start()]);
  const limits = { USER_STORAGE_MB: '1', USER_RUNNING_TASKS: '3', USER_DAILY_TOKENS: '50000' };
  tenant = await startWithTenant({ ...model.env('internal'), ...nova.environment, ...limits });
  ({ atrium } = tenant);
  if (atrium.env.DATABASE_URL) replica = await Atrium.start(atrium.env, 'serve --no-worker');
});
afterAll(() => Promise.all([replica?.stop(), tenant.stop(), model.stop(), nova.stop()]));

/** On PostgreSQL, every other request goes to a second replica. */
const inTurn = (user: Client, n: number) => (replica && n % 2 ? new Client(replica.url, user.headers) : user);
const limitsOf = (user: Client) => user.ok('GET', '/api/limits');
const refusal = (code: string, message: RegExp) => ({
  status: 429,
  body: { error: { code, message: expect.stringMatching(message) } },
});

describe('storage', () => {
  const csvOf = (bytes: number) =>
    'name,amount\n'
      .padEnd(bytes - 3, `${'x'.repeat(60)},1\n`)
      .replace(/[^\n]*$/, (rest) => 'y'.repeat(rest.length)) + ',1\n';
  const upload = (user: Client, bytes: number) =>
    user.call('POST', '/api/files/upload', uploadForm('a.csv', csvOf(bytes)));
  const attach = (user: Client, bytes: number) =>
    user.call('POST', '/api/expense/attachments', uploadForm('quote.txt', 'q'.repeat(bytes)));

  test('a refusal gives the limit and the use, and deleting a file makes room at once', async () => {
    const user = await atrium.newUser();
    const { body: file } = await upload(user, 0.75 * MB);

    expect(await upload(user, 0.5 * MB)).toMatchObject(
      refusal('STORAGE_LIMIT', /0\.5 MB.*0\.75 MB of your 1 MB.*Delete/),
    );
    expect(await upload(user.with(CHINESE), 0.5 * MB)).toMatchObject(
      refusal('STORAGE_LIMIT', /上限为 1 MB，已用 0\.75 MB/),
    );
    expect((await limitsOf(user)).storage_bytes).toEqual({ used: 0.75 * MB, limit: MB });
    expect((await upload(await atrium.newUser(), 0.5 * MB)).status).toBe(200);

    await user.ok('DELETE', `/api/files/${file.id}`);
    expect((await upload(user, MB)).status).toBe(200);
  });

  test('of files and attachments sent together only those that fit are kept, and the rest leave nothing', async () => {
    const user = await linkedUser(atrium);
    const replies = await Promise.all(
      [upload, upload, upload, upload, attach].map((send, n) => send(inTurn(user, n), 0.375 * MB)),
    );

    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 429, 429, 429]);
    expect((await limitsOf(user)).storage_bytes.used).toBe(0.75 * MB);
    expect(readdirSync(join(atrium.dataDir, 'users', String(user.id)))).toHaveLength(
      (await user.ok('GET', '/api/files')).length,
    );
    expect(readdirSync(join(atrium.dataDir, 'incoming'))).toEqual([]);
  });

  test('every way in is held to it', async () => {
    const user = await linkedUser(atrium);
    await create(user, general('Chairs'));
    expect((await attach(user, MB - 10)).status).toBe(200);
    const mcp = await McpClient.of(user, '2026-07-28');

    expect((await attach(user, 11)).body.error.code).toBe('STORAGE_LIMIT');
    expect((await user.call('POST', '/api/expense/documents/file')).body.error.code).toBe('STORAGE_LIMIT');
    expect(await mcp.error('upload_file', { name: 'a.csv', content_base64: btoa(ORDERS_CSV) })).toMatchObject(
      {
        code: 'STORAGE_LIMIT',
        message: expect.stringContaining('1 MB'),
      },
    );
    await mcp.close();
  });
});

describe('running tasks', () => {
  const start = (user: Client, id: number) =>
    user.call('POST', '/api/chat/stream', { message: 'Why?', file_ids: [id] });
  const statusOf = async (user: Client, id: string) =>
    (await user.ok('GET', `/api/task/${id}/status`)).status;

  test('the limit is exact, and an open form neither counts nor is kept from its answer', async () => {
    const user = await linkedUser(atrium);
    const { id } = await user.upload('orders.csv', ORDERS_CSV);
    const card = await begin(user, general('Desks'));
    model.script(silence);
    const replies = await Promise.all(Array.from({ length: 8 }, (_, n) => start(inTurn(user, n), id)));
    const started = replies.filter(({ status }) => status === 200).map(({ body }) => body.task_id);

    expect(started).toHaveLength(3);
    expect(await start(user, id)).toMatchObject(refusal('TASK_LIMIT', /is 3, and you have 3\. Wait/));
    expect(await start(user.with(CHINESE), id)).toMatchObject(refusal('TASK_LIMIT', /上限为 3 个/));
    expect(await user.ok('GET', '/api/sessions')).toHaveLength(3);
    expect((await limitsOf(user)).running_tasks).toEqual({ used: 3, limit: 3 });
    const mcp = await McpClient.of(user, '2025-11-25');
    expect((await mcp.error('analyze_data', { message: 'Why?', file_ids: [id] })).code).toBe('TASK_LIMIT');
    await mcp.close();
    expect((await reply(user, card)).document.title).toBe('Desks');

    await user.ok('POST', `/api/task/${started.pop()}/cancel`);
    started.push((await user.ok('POST', '/api/chat/stream', { message: 'Why?', file_ids: [id] })).task_id);
    await until(() => model.requests.length >= 3);
    for (const task of started) await user.ok('POST', `/api/task/${task}/cancel`);
  });

  test("disabling a user cancels that user's unfinished tasks, and no one else's", async () => {
    const [user, other, admin] = [await linkedUser(atrium), await linkedUser(atrium), await atrium.admin()];
    const [card, kept] = [await begin(user, general('Lamps')), await begin(other, general('Rugs'))];
    model.script(silence);
    const { body } = await start(user, (await user.upload('orders.csv', ORDERS_CSV)).id);
    await until(() => model.requests.length > 0);

    await admin.ok('PUT', `/api/admin/users/${user.id}/toggle`);
    await admin.ok('PUT', `/api/admin/users/${user.id}/toggle`);

    const back = await atrium.login(user.username);
    expect([await statusOf(back, body.task_id), await statusOf(back, card.task_id)]).toEqual([
      'cancelled',
      'cancelled',
    ]);
    expect(await statusOf(other, kept.task_id)).toBe('input_required');
  });
});

describe('daily tokens', () => {
  /** The second call passes the limit, so the third is refused. */
  async function spendAll(user: Client) {
    const { id } = await user.upload('orders.csv', ORDERS_CSV);
    model.script(costing(30_000, code(TOTAL_SQL)), costing(30_000, code('SELECT 1')), done('Never said.'));
    return { id, cutShort: await user.call('POST', '/api/chat', { message: 'Why?', file_ids: [id] }) };
  }

  test('an analysis stops at the limit, the next is refused, and what needs no model goes on', async () => {
    const user = await atrium.newUser();
    const { id, cutShort } = await spendAll(user);
    const { used, limit, resets_at } = (await limitsOf(user)).daily_tokens;
    const question = { message: 'Why?', file_ids: [id] };

    expect(cutShort).toMatchObject(
      refusal('TOKEN_LIMIT', /used 60,000 .* limit is 50,000\. Wait until \d{4}-/),
    );
    expect([used, limit]).toEqual([60_000, 50_000]);
    expect(Date.parse(resets_at)).toBeGreaterThan(Date.now());
    expect(await user.with(CHINESE).call('POST', '/api/chat/stream', question)).toMatchObject(
      refusal('TOKEN_LIMIT', /每日上限为 50,000/),
    );
    const mcp = await McpClient.of(user, '2026-07-28');
    expect((await mcp.error('analyze_data', question)).code).toBe('TOKEN_LIMIT');
    expect((await mcp.ok('query_data', { file_ids: [id], sql: TOTAL_SQL })).results[0].row_count).toBe(1);
    await mcp.close();
    expect((await user.ok('POST', '/api/tools/profiler', { file_ids: [id], input: {} })).answered).toBe(true);
    expect(model.requests).toHaveLength(2);
    expect((await limitsOf(await atrium.newUser())).daily_tokens.used).toBe(0);
  });

  test('of calls sent together only one takes the last token, and it counts as what it cost', async () => {
    const user = await atrium.newUser();
    model.script(costing(49_999, done('Hello.')));
    await user.ask('Hello');
    const held = heldBack(done('Hello.'));
    model.script(held.reply);

    const outcomes: string[] = [];
    const asked = [0, 1, 2].map(async (n) => {
      const { body } = await inTurn(user, n).call('POST', '/api/chat', { message: 'Hello' });
      outcomes.push(body.error?.code ?? body.status);
    });
    await until(() => outcomes.length + model.requests.length === 3);
    held.release();
    await Promise.all(asked);

    expect(outcomes).toEqual(['TOKEN_LIMIT', 'TOKEN_LIMIT', 'done']);
    expect((await limitsOf(user)).daily_tokens.used).toBe(49_999 + 103);
  });

  test('a requisition goes on by rules, and its forms say why', async () => {
    const user = await linkedUser(atrium);
    const card = await begin(user, general('Shelves'));
    await spendAll(user);

    const corrected = await reply(user, card, { correction: '金额改成三千' });
    expect(corrected.form.message).toMatch(/rules alone.*daily limit is 50,000/);
    expect((await reply(user, corrected)).document.title).toBe('Shelves');
    expect(
      (await begin(user.with(CHINESE), { user_input: TRIP, template: '通用申请' })).form.message,
    ).toMatch(/仅按规则.*每日上限为 50,000/);
    expect(model.requests).toHaveLength(2);
  });

  test('the college assistant answers what its rules can, and names the limit for the rest', async () => {
    const user = await connectedUser(atrium, nova);
    await spendAll(user);
    const ask = (user_question: string) => user.ok('POST', '/assistant/ask', { user_question });

    expect((await ask('How many students are there?')).answered).toBe(true);
    expect((await ask('Which students seem happiest, and why?')).answer).toContain('daily limit is 50,000');
    expect(model.requests).toHaveLength(2);
  });
});
