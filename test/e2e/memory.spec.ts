import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, heldBack, ORDERS_CSV, TOTAL_SQL, until } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';

let atrium: Atrium;
let inside: ScriptedModel;
let outside: ScriptedModel;

beforeAll(async () => {
  [inside, outside] = [await ScriptedModel.start(), await ScriptedModel.start()];
  atrium = await Atrium.start({
    ...inside.env('internal'),
    ...outside.env('external'),
    LLM_PROVIDER: 'external',
  });
});
afterAll(() => Promise.all([atrium.stop(), inside.stop(), outside.stop()]));

const sentTo = (model: ScriptedModel) => JSON.stringify(model.requests.map(({ body }) => body));
const memoryOf = (user: Client) => user.ok('GET', '/api/memory');

async function userWithFile() {
  const user = await atrium.newUser();
  return { user, file_ids: [(await user.upload('orders.csv', ORDERS_CSV)).id] };
}

describe('memory', () => {
  test('is written, listed, edited and deleted, and project memory is in every prompt of its owner', async () => {
    const [{ user, file_ids }, other] = [await userWithFile(), await userWithFile()];
    const { id } = await user.ok('POST', '/api/memory', {
      content: 'Our year starts in May.',
      tags: ['calendar'],
    });
    await user.ok('PUT', `/api/memory/${id}`, { content: 'Our year starts in April.' });
    expect(await memoryOf(user)).toMatchObject([
      { id, kind: 'project', content: 'Our year starts in April.', tags: ['calendar'] },
    ]);

    const promptOf = async (client: Client, files: number[]) => {
      outside.script(done('Nothing to add.'));
      await client.ask('随便看看', { file_ids: files });
      return sentTo(outside);
    };
    expect(await promptOf(user, file_ids)).toContain('starts in April');
    expect(await promptOf(other.user, other.file_ids)).not.toContain('starts in April');
    await user.ok('DELETE', `/api/memory/${id}`);
    expect(await promptOf(user, file_ids)).not.toContain('starts in April');
  });

  test('keeps one summary for each question, and a remembered number is no evidence', async () => {
    const { user, file_ids } = await userWithFile();
    for (let time = 0; time < 2; time++) {
      outside.script(code(TOTAL_SQL), done('订单金额合计 **2,000.00**。\n\n口径：全部订单。'));
      await user.ask('订单金额一共多少', { file_ids });
    }
    expect(await memoryOf(user)).toMatchObject([
      { kind: 'auto', content: '订单金额一共多少\n订单金额合计 2,000.00。', tags: ['orders.csv', 'amount'] },
    ]);

    outside.script(done('还是 2,000.00。'));
    const { figures } = await user.ask('上次的订单有多大', { file_ids });
    expect(JSON.stringify(outside.requests[0]!.body)).toContain('订单金额合计 2,000.00');
    expect(figures).toMatchObject([{ text: '2,000.00', verified: false }]);
  });

  test('recalls the five summaries that fit best, and no others', async () => {
    const { user, file_ids } = await userWithFile();
    const contents = ['华南的毛利率', ...[...'甲乙丙丁戊己'].map((name) => `${name}店的毛利率`), '库存周转'];
    for (const content of contents) await user.ok('POST', '/api/memory', { kind: 'auto', content });
    outside.script(done('没有发现。'));
    await user.ask('华南毛利率如何', { file_ids });

    const recalled = contents.filter((content) => sentTo(outside).includes(content));
    expect(recalled).toEqual([
      '华南的毛利率',
      '丙店的毛利率',
      '丁店的毛利率',
      '戊店的毛利率',
      '己店的毛利率',
    ]);
  });

  test('refuses more project memory than a prompt should hold, and keeps what it has', async () => {
    const user = await atrium.newUser();
    const add = (length: number) => user.call('POST', '/api/memory', { content: 'x'.repeat(length) });
    expect([(await add(4000)).status, (await add(4000)).status]).toEqual([200, 200]);
    expect((await add(1)).body.error.code).toBe('MEMORY_FULL');
    expect(await memoryOf(user)).toHaveLength(2);
  });
});

describe('an internal-only file', () => {
  const SECRET_CSV = 'codename,bounty\nNightjar,7351.25\nKestrel,18.50\n';
  const TRACES = /skunkworks|codename|bounty|Nightjar|Kestrel|7,?351|7,?369/i;
  const SECRET_WORK = [
    code('SELECT codename, bounty FROM df'),
    done('Nightjar has the top payment: 7,351.25.'),
  ];

  test('reaches the external model in no way: not its schema, rows, tools, history or memory', async () => {
    const { user, file_ids } = await userWithFile();
    const secret = await user.upload('skunkworks.csv', SECRET_CSV, { internal_only: 'true' });
    inside.script(...SECRET_WORK, done('No more payment.'));
    outside.script(done('No payment here.'));

    const { session_id } = await user.ask('Check the quality, and chart each payment', {
      file_ids: [secret.id],
      provider: 'external',
    });
    await user.ask('And the top payment here?', { session_id, file_ids });
    await user.ask('Compare each payment', { file_ids: [...file_ids, secret.id] });
    expect(outside.requests).toEqual([]);
    expect(JSON.stringify(inside.requests.at(-1)!.body)).toContain('Nightjar has the top payment');

    // Neither an edit nor deleting the file takes the mark off.
    const entries = await memoryOf(user);
    expect(entries.map((entry: any) => entry.internal_only)).toEqual([true, true, true]);
    await user.ok('PUT', `/api/memory/${entries.at(-1).id}`, { kind: 'project' });
    await user.ok('DELETE', `/api/files/${secret.id}`);
    await user.ask('What is the top payment?', { file_ids });
    expect(outside.requests).toHaveLength(1);
    expect(sentTo(outside)).not.toMatch(TRACES);
  });

  test('takes along, when it is marked later, every session that has recalled it', async () => {
    const { user, file_ids } = await userWithFile();
    const secret = await user.upload('skunkworks.csv', SECRET_CSV);
    outside.script(...SECRET_WORK, done('Last time the payment went to Nightjar.'));
    await user.ask('What is the top payment?', { file_ids: [secret.id] });
    const { session_id } = await user.ask('Any payment like that?', { file_ids });

    const reply = heldBack(code(TOTAL_SQL));
    outside.script(reply.reply);
    inside.script(done('Finished inside.'));
    const running = user.call('POST', '/api/chat', { message: 'One more payment?', file_ids });
    await until(() => outside.requests.length === 1);
    await user.ok('PUT', `/api/files/${secret.id}`, { internal_only: true });
    reply.release();
    expect((await running).body.reply).toBe('Finished inside.');
    expect(outside.requests).toHaveLength(1);

    inside.script(done('Nothing more.'));
    outside.script(done('No payment here.'));
    await user.ask('Tell me more', { session_id });
    await user.ask('Which payment is new?', { file_ids });
    expect([inside.requests.length, outside.requests.length]).toEqual([1, 1]);
    expect(sentTo(outside)).not.toMatch(TRACES);
  });
});
