import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import PQueue from 'p-queue';
import type { Client } from '../support/client.js';
import { McpClient, REVISIONS } from '../support/mcp.js';
import { begin, create, general, reply, settled, tryReply } from '../support/requisitions.js';
import { type EkuaibaoSimulator, STAFF, startWithTenant, type Tenant } from '../support/tenant.js';

let tenant: Tenant;
let simulator: EkuaibaoSimulator;
let user: Client;

const titled = (title: string) => simulator.documents.filter(({ form }) => form.title === title);
const sendsOf = ({ task_id }) =>
  simulator.callsTo('create').filter(({ body }: any) => body.form.outerCode === task_id);

/** Accepts every form, those that offer to try again too. */
async function insist(outcome: any) {
  while (outcome.status === 'input_required') outcome = (await tryReply(user, outcome)).body;
  return outcome;
}

beforeAll(async () => {
  tenant = await startWithTenant();
  simulator = tenant.simulator;
  user = await tenant.newEmployee();
});
afterEach(() => simulator.recover());
afterAll(() => tenant.stop());

test.each(['drop-after', 'error-after'] as const)(
  'after %s the document is found, and not sent again',
  async (fault) => {
    const card = await begin(user, general(fault));
    simulator.fail('create', fault);
    const { document } = await reply(user, card);
    expect([sendsOf(card).length, ...titled(fault).map(({ code }) => code)]).toEqual([1, document.code]);
  },
);

test.each(['drop-before', 'error-before', 'late-write', 'expired-token'] as const)(
  'after %s there is one document',
  async (fault) => {
    const card = await begin(user, general(fault));
    simulator.fail('create', fault);
    const { document } = await reply(user, card);
    expect(titled(fault).map(({ code }) => code)).toEqual([document.code]);
  },
);

test('a double click makes one document, and so does a repeated Idempotency-Key', async () => {
  const keyed = user.with({ 'idempotency-key': 'first' });
  const request = general('双击');
  const [card, twin] = await Promise.all([begin(keyed, request), begin(keyed, request)]);
  expect(twin).toEqual(card);
  const clicks = await Promise.all([tryReply(user, card), tryReply(user, card)]);
  expect(clicks.map(({ status }) => status).sort()).toEqual([200, 409]);

  const reordered = { ...request, fields: { 申请金额: '一千二', 标题: '双击' } };
  expect([(await begin(keyed, reordered)).document.code]).toEqual(titled('双击').map(({ code }) => code));
  const other = await keyed.call('POST', '/api/expense/requisitions', general('别的'));
  expect([other.status, other.body.error.code]).toEqual([409, 'IDEMPOTENCY_KEY_REUSED']);
  const colleague = (await tenant.newEmployee(STAFF.colleague)).with({ 'idempotency-key': 'first' });
  expect((await begin(colleague, request)).task_id).not.toBe(card.task_id);
});

test('a task that has begun to write cannot be cancelled', async () => {
  const card = await begin(user, general('太迟'));
  const hold = simulator.hold('create', 'before');
  const made = reply(user, card);
  await hold.reached;
  const { status, body } = await user.call('POST', `/api/task/${card.task_id}/cancel`);
  hold.release();
  expect([status, body.error.code, (await made).document.title]).toEqual([409, 'WRITE_BEGUN', '太迟']);
});

test.each(REVISIONS)('nor does a client on MCP %s stop it by calling off its call', async (revision) => {
  const client = await McpClient.of(user, revision);
  const { task_id, form } = await client.ok('create_smart_expense', general(revision));
  const hold = simulator.hold('create', 'before');
  const abort = new AbortController();
  const call = client.call(
    'answer_task',
    { task_id, form_id: form.id, action: 'accept' },
    { signal: abort.signal },
  );
  await hold.reached;
  abort.abort();
  await expect(call).rejects.toThrow();
  expect((await client.error('cancel_task', { task_id })).code).toBe('WRITE_BEGUN');
  hold.release();
  expect((await client.ok('get_task', { task_id })).document.code).toBe(titled(revision)[0]!.code);
  await client.close();
});

test('while Ekuaibao stays down the outcome is called unknown, and can be checked again', async () => {
  const titles = ['再查', '放弃', '删除', '放弃后查到'];
  const cards = await Promise.all(titles.map((title) => begin(user, general(title))));
  simulator.fail('create', 'drop-after', titles.length);
  simulator.fail('byOuterCode', 'drop-before', 1000);
  const [checked, givenUp, deleted, found] = await Promise.all(
    cards.map((card) => reply(user, card, { submit: true })),
  );
  expect(checked.form.message).toContain('not known whether');

  const { error } = (await tryReply(user, givenUp, undefined, 'decline')).body;
  expect(error.code).toBe('EKUAIBAO_OUTCOME_UNKNOWN');
  expect(error.message).not.toContain('Nothing was made');

  simulator.recover();
  expect((await reply(user, checked)).document).toMatchObject({
    code: titled('再查')[0]!.code,
    state: 'approving',
  });
  expect((await reply(user, found, undefined, 'decline')).document.state).toBe('draft');
  titled('删除')[0]!.active = false;
  expect((await tryReply(user, deleted)).body.error.code).toBe('DOCUMENT_DELETED');
  expect(cards.map((card) => sendsOf(card).length)).toEqual([1, 1, 1, 1]);
});

test('a refusal does not rule out that an unanswered attempt arrives, which is then not submitted', async () => {
  const titles = ['迟到', '迟到后放弃', '未到'];
  const cards = await Promise.all(
    titles.map((title) => begin(user, { ...general(title), template: '业务招待申请' })),
  );
  simulator.editTemplate('tplHospitality', { alter: { requisitionMoney: { max: '1000.00' } } });
  const cutOff = async (card: object) => {
    simulator.fail('create', 'drop-before');
    // Held, so that its second attempt does not meet the next card's fault.
    const look = simulator.hold('byOuterCode', 'before');
    const outcome = reply(user, card, { submit: true });
    await look.reached;
    return () => (look.release(), outcome);
  };
  const held = [await cutOff(cards[0]), await cutOff(cards[1]), await cutOff(cards[2])];
  const [changed, declined, lost] = await Promise.all(held.map((goOn) => goOn()));
  const lowered = await reply(user, changed, { requisitionMoney: '800' });

  simulator.editTemplate('tplHospitality', { alter: { requisitionMoney: { max: '500000.00' } } });
  for (const card of cards.slice(0, 2)) {
    const { form }: any = sendsOf(card)[0]!.body;
    simulator.save({ ...form, specificationId: simulator.versionOf('tplHospitality') });
  }
  const late = {
    document: { amount: '1200.00', state: 'draft' },
    message: expect.stringContaining('after all'),
  };
  expect(await reply(user, lowered, { submit: true })).toMatchObject(late);
  expect(await reply(user, declined, undefined, 'decline')).toMatchObject(late);
  expect((await tryReply(user, lost, undefined, 'decline')).body.error.code).toBe('EKUAIBAO_OUTCOME_UNKNOWN');
  expect(titles.map((title) => titled(title).length)).toEqual([1, 1, 0]);
}, 120_000);

test("a document that is found under another's name is not shown", async () => {
  const card = await begin(user, general('他人'));
  simulator.fail('create', 'drop-after');
  const hold = simulator.hold('byOuterCode', 'before');
  const outcome = tryReply(user, card);
  await hold.reached;
  titled('他人')[0]!.form.submitterId = STAFF.colleague;
  hold.release();
  expect((await outcome).body.error.code).toBe('EKUAIBAO_WRONG_SUBMITTER');
});

test('a kill between send and reply leaves one document, submitted once', async () => {
  const [creating, submitting] = [
    await begin(user, general('崩溃')),
    await begin(user, general('提交时崩溃')),
  ];
  const cutOff = async (card: object, route: 'create' | 'submit') => {
    const { reached } = simulator.hold(route);
    void tryReply(user, card, { submit: true }).catch(() => undefined);
    await reached;
  };
  await cutOff(submitting, 'submit');
  await cutOff(creating, 'create');
  await tenant.atrium.restart('SIGKILL');

  for (const [card, title] of [
    [creating, '崩溃'],
    [submitting, '提交时崩溃'],
  ]) {
    const { document } = (await settled(user, card.task_id)).result;
    expect(titled(title)).toMatchObject([{ code: document.code, state: 'approving' }]);
    const submissions = simulator.callsTo('submit').filter(({ query }) => query.flowId === document.id);
    expect([document.state, sendsOf(card).length, submissions.length]).toEqual(['approving', 1, 1]);
  }
}, 120_000);

test('of 200 requests among seeded faults, each ends as one document, or as a reported failure with none', async () => {
  await create(user, general('预热'));
  simulator.failAtRandom({ seed: 6, rate: 0.3, routes: ['create', 'byOuterCode'] });
  const endings = await new PQueue({ concurrency: 10 }).addAll(
    Array.from({ length: 200 }, (_, n) => async () => insist(await begin(user, general(`批量${n}`)))),
  );
  simulator.recover();

  const reported = endings.map(({ document, error }) =>
    document ? [document.code] : error.message.includes('Nothing was made') ? [] : error,
  );
  expect(reported).toEqual(endings.map((_, n) => titled(`批量${n}`).map(({ code }) => code)));
  expect(reported.flat().length).toBeGreaterThan(180);
  expect(simulator.callsTo('create').filter(({ fault }) => fault).length).toBeGreaterThan(40);
}, 240_000);

// Last, since a loaded machine could trip the other tests over so short a timeout.
test('a reply that never comes is given up, and the document found', async () => {
  const card = await begin(user, general('超时'));
  await tenant.atrium.restart('SIGTERM', { EKUAIBAO_TIMEOUT_S: '3' });
  simulator.fail('create', 'hang-after');
  const { document } = await insist(card);
  expect([sendsOf(card).length, ...titled('超时').map(({ code }) => code)]).toEqual([1, document.code]);
}, 120_000);
