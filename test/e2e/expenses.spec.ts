import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { DateTime } from 'luxon';
import { type Client, uploadForm } from '../support/client.js';
import { McpClient, REVISIONS } from '../support/mcp.js';
import { begin, create, fieldOf, general, reply, TRIP, tryReply, valuesOf } from '../support/requisitions.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { type EkuaibaoSimulator, STAFF, startWithTenant, type Tenant } from '../support/tenant.js';

let tenant: Tenant;
let simulator: EkuaibaoSimulator;
let user: Client;
let model: ScriptedModel;

const DOCUMENTS = '/api/expense/documents';
const departmentId = (name: string) => simulator.company.departments.find((each) => each.name === name)!.id;
const writes = () => simulator.callsTo('create', 'upload', 'submit').length;
const useModel = async (provider: 'internal' | null) =>
  (await tenant.atrium.admin()).ok('POST', '/api/settings/provider', { pins: { ekuaibao: provider } });

beforeAll(async () => {
  model = await ScriptedModel.start();
  // The provider in use is not configured, so rules answer until a test pins the other.
  tenant = await startWithTenant({ ...model.env('internal'), LLM_PROVIDER: 'external' });
  simulator = tenant.simulator;
  user = await tenant.newEmployee();
});
afterEach(() => simulator.recover());
afterAll(() => Promise.all([tenant.stop(), model.stop()]));

describe('a requisition', () => {
  test('comes from one sentence, and nothing is written before it is accepted', async () => {
    const card = await begin(user, { user_input: TRIP });
    expect(card).toMatchObject({ status: 'input_required', form: { kind: 'confirm' } });
    expect(writes()).toBe(0);

    const { document, message } = await reply(user, card);
    const day = fieldOf(card, 'u_起止日期').default.slice(0, 10);
    const midnight = DateTime.fromISO(day, { zone: 'Asia/Shanghai' }).toMillis();
    expect(simulator.document(document.code)).toMatchObject({
      ownerId: STAFF.employee,
      state: 'draft',
      outerCode: card.task_id,
      form: {
        requisitionMoney: { standard: '6800.00' },
        expenseDepartment: departmentId('采购部'),
        u_起止日期: { start: midnight, end: midnight },
      },
    });
    expect(message).toContain('No approver has seen it');
    expect(document).toMatchObject({
      template: '出差申请',
      amount: '6800.00',
      can_submit: true,
      held_by: null,
    });
    expect(valuesOf(document)).toMatchObject({
      申请金额: '¥6,800.00',
      费用部门: expect.stringContaining('采购部'),
      目的地: expect.stringContaining('合肥'),
      起止日期: day,
    });
  });

  test('is not made when its card is declined, or its task cancelled', async () => {
    const before = writes();
    expect(await reply(user, await begin(user, general('不要了')), undefined, 'decline')).toMatchObject({
      status: 'done',
      document: null,
    });
    const card = await begin(user, general('取消'));
    await user.ok('POST', `/api/task/${card.task_id}/cancel`);
    expect((await tryReply(user, card)).status).toBe(409);
    expect(writes()).toBe(before);
  });

  test('asks for its template, asks the rest once, and is confirmed again after each change', async () => {
    const which = await begin(user, { fields: { 标题: '杂项' } });
    const options = fieldOf(which, 'template').options.map(({ label }) => label);
    expect(options).toContain('通用申请');
    expect(options).not.toContain('旧版出差申请');

    const question = await reply(user, which, { template: 'tplGeneral' });
    expect(question.form.fields.map(({ name }) => name)).toEqual(['requisitionMoney']);
    const first = await reply(user, question, { requisitionMoney: '三百' });
    const second = await reply(user, first, { requisitionMoney: '450.50', submit: true });
    const third = await reply(user, second, { correction: '改到研发部' });
    expect([second.form.kind, third.form.kind]).toEqual(['confirm', 'confirm']);

    const { document } = await reply(user, third);
    expect(simulator.document(document.code).form).toMatchObject({
      title: '杂项',
      requisitionMoney: { standard: '450.50' },
      expenseDepartment: departmentId('研发部'),
    });
  });

  test('teaches an alias to its user alone, once it is confirmed', async () => {
    const own = await tenant.newEmployee();
    const request = { template: '通用申请', user_input: '买纸，预算一千二，记在金库部' };
    const answer = { expenseDepartment: '财务部' };
    const corrected = async () => reply(own, await begin(own, request), answer);
    await reply(own, await corrected(), undefined, 'decline');
    expect(await own.ok('GET', '/api/expense/aliases')).toEqual([]);
    await reply(own, await corrected());

    const { document } = await create(own, request);
    expect(simulator.document(document.code).form.expenseDepartment).toBe(departmentId('财务部'));
    expect((await begin(user, request)).form.kind).toBe('question');
  });

  test("takes its user's own attachment, which Atrium keeps only until then", async () => {
    const attach = (name: string, content: string | Uint8Array) =>
      user.call('POST', '/api/expense/attachments', uploadForm(name, content));
    expect((await attach('empty.txt', '')).status).toBe(400);
    expect((await attach('big.bin', new Uint8Array(30 * 2 ** 20 + 1))).body.error.message).toContain('30 MB');

    const { id } = (await attach('报价单?.txt', 'quote')).body;
    const request = {
      template: '采购申请',
      fields: { 标题: '买纸', 费用明细: [{ type: '办公用品', 金额: '80.10' }] },
      attachment_ids: [id],
    };
    const stranger = await tenant.newEmployee(STAFF.colleague);
    expect((await stranger.call('POST', '/api/expense/requisitions', request)).status).toBe(404);
    const card = await begin(user, request);
    expect(simulator.company.attachments).toEqual([]);

    simulator.fail('create', 'error-before');
    const { document } = await reply(user, card);
    expect(simulator.company.attachments.map(({ bytes }) => String(bytes))).toEqual(['quote']);
    expect(valuesOf(document)).toMatchObject({ 附件: '报价单_.txt', 费用明细: '办公用品: 金额 ¥80.10' });
    expect((await user.call('POST', '/api/expense/requisitions', request)).status).toBe(404);
  });

  test('is refused with its cause when it says nothing, names the submitter, or comes from an unlinked user', async () => {
    const post = (client: Client, request: object) =>
      client.call('POST', '/api/expense/requisitions', request);
    expect((await post(user, { user_input: '' })).status).toBe(400);
    expect((await post(user, general('冒名', { submitterId: STAFF.colleague }))).status).toBe(400);
    expect((await post(await tenant.atrium.newUser(), general('未关联'))).body.error.code).toBe(
      'EKUAIBAO_NOT_LINKED',
    );
  });

  test('is not made once its user has been linked to someone else', async () => {
    const moved = await tenant.newEmployee();
    const card = await begin(moved, general('换人'));
    const before = writes();
    await (
      await tenant.atrium.admin()
    ).ok('PUT', `/api/admin/users/${moved.id}`, { ekuaibao_staff: STAFF.colleague });
    expect((await tryReply(moved, card)).body.error).toEqual({
      code: 'EMPLOYEE_CHANGED',
      message: expect.stringContaining('Nothing was made'),
    });
    expect(writes()).toBe(before);
  });

  test('stops asking for a field once Ekuaibao has shown that it computes it', async () => {
    const fields = { 标题: '培训', 申请金额: '900', 人数: '3', 人均费用: '300' };
    const question = await begin(user, { template: '培训申请', fields });
    const again = await reply(user, await reply(user, question, { u_培训费合计: '1000' }));
    expect(again.form).toMatchObject({ kind: 'confirm', message: expect.stringContaining('computes') });
    expect(valuesOf((await reply(user, again)).document).培训费合计).toBe('¥900.00');
    expect((await begin(user, { template: '培训申请', fields })).form.kind).toBe('confirm');
  });
});

describe('a template that is edited', () => {
  test('after the card was shown needs a new card only if a value changes', async () => {
    const request = { template: '业务招待申请', fields: { 标题: '宴请', 申请金额: '1500' } };
    const card = await begin(user, request);
    simulator.editTemplate('tplHospitality', {
      add: [{ name: 'u_备注', label: '备注', type: 'text', optional: true }],
    });
    simulator.fail('templates', 'error-before', 3);
    const retry = await reply(user, card);
    expect(retry.form.message).toContain('has not been sent');
    expect((await reply(user, retry)).document.amount).toBe('1500.00');

    const next = await begin(user, request);
    simulator.editTemplate('tplHospitality', { alter: { requisitionMoney: { max: '1000.00' } } });
    const last = await reply(user, await reply(user, next), { requisitionMoney: '800' });
    expect(last.form.kind).toBe('confirm');
    expect((await reply(user, last)).document.amount).toBe('800.00');
  });

  test('works with its fields renamed, and fails plainly once it is disabled', async () => {
    const marketer = await tenant.newEmployee(STAFF.marketer);
    const request = { template: '市场活动申请', user_input: '办发布会，预算六千八，记在采购部' };
    const card = await begin(marketer, request);
    simulator.editTemplate('tplMarketing', {
      alter: {
        requisitionMoney: { name: 'u_经费', label: '经费' },
        expenseDepartment: { name: 'u_承担单位', label: '承担单位' },
      },
    });
    await reply(marketer, await reply(marketer, card), undefined, 'decline');

    const { document } = await create(marketer, request);
    expect(document.amount).toBe('6800.00');
    expect(simulator.document(document.code).form.u_承担单位).toBe(departmentId('采购部'));

    const late = await begin(marketer, request);
    simulator.editTemplate('tplMarketing', { active: false });
    expect((await tryReply(marketer, late)).body.error.message).toMatch(/removed.*Nothing was made/);
    const kept = await marketer.ok('GET', `${DOCUMENTS}/${document.code}`);
    expect(valuesOf(kept.document).经费).toBe('¥6,800.00');
  });
});

describe('submitting', () => {
  const submit = (code: string) => user.ok('POST', `${DOCUMENTS}/${code}/submit`);

  test('sends the automatic steps, and tells who holds the document and how it ends', async () => {
    const { document } = await create(user, general('直接提交'), { submit: true });
    expect(document).toMatchObject({ state: 'approving', held_by: { step: '主管审批', names: ['王五'] } });
    expect((await user.call('POST', `${DOCUMENTS}/${document.code}/submit`)).status).toBe(409);

    const read = async () => (await user.ok('GET', `${DOCUMENTS}/${document.code}`)).document;
    simulator.reject(document.code, '请补充说明');
    expect(await read()).toMatchObject({
      state_text: 'Sent back',
      rejection: '请补充说明',
      can_submit: true,
    });
    await reply(user, await submit(document.code));
    simulator.approve(document.code);
    expect((await read()).held_by.names).toEqual(['赵六']);
    simulator.approve(document.code);
    expect(await read()).toMatchObject({ state: 'paid', state_text: 'Approved', held_by: null });
  });

  test('asks for an approver where there is a choice, and keeps the draft if none is chosen', async () => {
    const request = { template: '业务招待申请', fields: { 标题: '宴请', 申请金额: '500' } };
    const declined = await reply(user, await create(user, request, { submit: true }), undefined, 'decline');
    expect(declined).toMatchObject({
      document: { state: 'draft' },
      message: expect.stringContaining('No approver'),
    });

    const question = await submit(declined.document.code);
    expect(question.form.fields).toMatchObject([
      { title: '主管审批', options: [{ value: STAFF.manager }, {}] },
    ]);
    const { document } = await reply(user, question, { approver_2: STAFF.director });
    expect(document.held_by.names).toEqual(['周八']);
  });

  test('tells of a draft that was deleted while its form was open', async () => {
    const { code } = (await create(user, general('已不在'))).document;
    const question = await submit(code);
    simulator.document(code).active = false;
    expect(await reply(user, question)).toMatchObject({
      document: null,
      message: expect.stringContaining('deleted'),
    });
  });

  test('takes a typed name where anyone may approve', async () => {
    simulator.editTemplate('tplTraining', {
      steps: [{ name: '会签', type: 'countersign', staffIds: [], handPicked: true }],
    });
    const fields = { 标题: '培训', 申请金额: '900', 人数: '3', 人均费用: '300', 培训费合计: '900' };
    const question = await create(user, { template: '培训申请', fields }, { submit: true });
    const unknown = await reply(user, question, { approver_1: '王五、欧阳无名' });
    expect(fieldOf(unknown, 'approver_1').description).toContain('欧阳无名');
    const which = await reply(user, unknown, { approver_1: '王五、小明' });
    const [, first] = fieldOf(which, 'approver_1').options;
    const { document } = await reply(user, which, { approver_1: [STAFF.manager, first.value] });
    expect(document.held_by.names).toEqual(['王五', '小明']);
  });

  test.each(['rejected', 'draft'] as const)('tells of a bounce to %s', async (state) => {
    simulator.endNextSubmitAs(state);
    expect(await create(user, general('退回'), { submit: true })).toMatchObject({
      document: { state },
      message: expect.stringContaining('not in approval'),
    });
  });

  test('reads the state back after a lost reply, and reports the draft when it fails', async () => {
    simulator.fail('submit', 'drop-after');
    expect((await create(user, general('丢回执'), { submit: true })).document.state).toBe('approving');
    simulator.fail('plan', 'error-before', 3);
    expect(await create(user, general('提交失败'), { submit: true })).toMatchObject({
      document: { state: 'draft' },
      message: expect.stringMatching(/could not be submitted.*saved as a draft/),
    });
  });
});

describe('documents', () => {
  test('of someone else are as missing as those that do not exist, or are deleted', async () => {
    const { document } = await create(user, general('私有'));
    const { document: deleted } = await create(user, general('已删'));
    simulator.document(deleted.code).active = false;
    const stranger = await tenant.newEmployee(STAFF.director);
    for (const [method, end] of [
      ['GET', ''],
      ['POST', '/link'],
      ['POST', '/submit'],
    ] as const) {
      const { status, body } = await stranger.call(method, `${DOCUMENTS}/${document.code}${end}`);
      expect(status).toBe(404);
      expect((await user.call(method, `${DOCUMENTS}/S0${end}`)).body).toEqual(body);
      expect((await user.call(method, `${DOCUMENTS}/${deleted.code}${end}`)).body).toEqual(body);
    }
    expect(await stranger.ok('GET', DOCUMENTS)).toEqual({ documents: [], total: 0 });
    expect((await stranger.call('POST', `${DOCUMENTS}/file`)).body.error.code).toBe('NO_DOCUMENTS');
  });

  test('show foreign amounts, kinds of trips, and the name of a department that has closed', async () => {
    const 行程规划 = [{ type: '火车', 出发地: '上海', 目的地: '合肥', 行程日期: '后天' }];
    const { code } = (await create(user, { user_input: TRIP, fields: { 申请金额: '250美元', 行程规划 } }))
      .document;
    Object.assign(simulator.document(code).form, { expenseDepartment: departmentId('战略部'), u_旧人数: 3 });
    expect(valuesOf((await user.ok('GET', `${DOCUMENTS}/${code}`)).document)).toMatchObject({
      申请金额: '¥1,800.00 (250.00 USD × 7.2)',
      费用部门: '战略部',
      旧人数: '3',
      行程规划: expect.stringMatching(/^火车: 出发地 上海/),
    });
  });

  test('are listed in pages, and saved whole as an internal-only file with exact amounts', async () => {
    const owner = await tenant.newEmployee(STAFF.accountant);
    const first = simulator.document(
      (await create(owner, general('零钱', { 申请金额: '0.10' }))).document.code,
    );
    for (let n = 1; n < 130; n++) {
      simulator.documents.push({
        ...first,
        id: `copy${n}`,
        code: `C${n}`,
        outerCode: undefined,
        createTime: first.createTime + n,
      });
    }
    const page = await owner.ok('GET', `${DOCUMENTS}?offset=128&limit=5`);
    expect([page.total, ...page.documents.map(({ code }) => code)]).toEqual([130, 'C1', first.code]);

    const file = await owner.ok('POST', `${DOCUMENTS}/file`);
    expect(file).toMatchObject({ internal_only: true, rows: 130 });
    const amount = file.tables[0].columns.find(({ name }) => name === 'Amount');
    expect([amount.type, Number(amount.sum)]).toEqual(['number', 13]);
  });

  test('open in Ekuaibao by a link that works once', async () => {
    const { document } = await create(user, general('链接'));
    for (const path of [`${DOCUMENTS}/${document.code}/link`, '/api/expense/link?template=tplSplit']) {
      const { url } = await user.ok('POST', path);
      const open = async () => (await fetch(url)).text();
      expect(await open()).toContain('申请金额');
      expect(await open()).toContain('已过期');
      expect(everythingKept()).not.toContain(new URL(url).searchParams.get('accessToken'));
    }
  });
});

describe.each(REVISIONS)('over MCP %s', (revision) => {
  test('a sentence is confirmed in a form, submitted later, and read back', async () => {
    const forms: string[] = [];
    const onForm = ({ message }) => (forms.push(message), { action: 'accept', content: {} });
    const client = await McpClient.of(user, revision, { onForm });
    const { document } = await client.ok('create_smart_expense', { user_input: TRIP });
    const { code } = document;
    expect([forms.length, document.amount, simulator.document(code).state]).toEqual([1, '6800.00', 'draft']);

    expect((await client.ok('submit_document', { code })).document.state).toBe('approving');
    expect(await client.ok('get_document_by_code', { code })).toEqual(
      await user.ok('GET', `${DOCUMENTS}/${code}`),
    );
    expect(await client.ok('list_my_documents', { limit: 2 })).toEqual(
      await user.ok('GET', `${DOCUMENTS}?limit=2`),
    );
    await client.close();
  });

  test('a client with no forms goes on with answer_task', async () => {
    const client = await McpClient.of(user, revision);
    const before = writes();
    const { task_id, form } = await client.ok('create_smart_expense', general('无表单'));
    expect([form.kind, writes()]).toEqual(['confirm', before]);
    const answer = { task_id, form_id: form.id, action: 'accept', values: { submit: true } };
    expect((await client.ok('answer_task', answer)).document.state).toBe('approving');
    await client.close();
  });
});

describe('with a model', () => {
  beforeAll(() => useModel('internal'));
  afterAll(() => useModel(null));

  test('and warm caches, a request costs one model call and one call to Ekuaibao', async () => {
    const mapping = (requisitionMoney: string) =>
      JSON.stringify({
        title: '合肥供应商拜访',
        fields: { u_目的地: '合肥', u_起止日期: '后天', requisitionMoney, expenseDepartment: '采购部' },
      });
    model.script(mapping('六千八'));
    await create(user, { user_input: TRIP });

    model.script(mapping('七千'));
    const before = simulator.calls.length;
    const { document } = await create(user, { user_input: TRIP.replace('六千八', '七千') });
    expect(document).toMatchObject({ title: '合肥供应商拜访', amount: '7000.00' });
    expect(model.requests).toHaveLength(1);
    expect(simulator.calls.slice(before).map(({ route }) => route)).toEqual(['create']);
  });

  test('no token, secret or account number is in a prompt, a reply, a log or the database', async () => {
    model.script('not JSON');
    const payee = simulator.company.payees.find(({ staffId }) => staffId === STAFF.employee)!;
    const fields = { 标题: '买纸', 收款信息: payee.name, 费用明细: [{ type: '办公用品', 金额: '80' }] };
    const card = await begin(user, { template: '采购申请', user_input: '急用', fields });
    simulator.fail('create', 'error-after');
    const made = await reply(user, card);
    expect(simulator.document(made.document.code).form.payeeId).toBe(payee.id);
    expect(valuesOf(made.document).收款信息).toContain(payee.name);
    simulator.down = true;
    const failed = await user.call('GET', DOCUMENTS);
    expect([failed.status, model.requests.length > 0]).toEqual([502, true]);

    const seen = JSON.stringify([card, made, failed.body, model.requests]) + everythingKept();
    const tokens = simulator.calls.flatMap(({ query }) => query.accessToken?.split(':')[0] ?? []);
    const numbers = simulator.company.payees.map(({ cardNo }) => cardNo);
    const secrets = [...new Set(tokens), ...numbers, simulator.environment.EKUAIBAO_APP_SECURITY!];
    expect(secrets.filter((secret) => seen.includes(secret))).toEqual([]);
  });
});

/** The server's output, and every byte in its data folder. */
function everythingKept() {
  const { dataDir, output } = tenant.atrium;
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const contents = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
  return [output.stdout, output.stderr, ...contents].join('\n');
}
