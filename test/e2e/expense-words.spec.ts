import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Client } from '../support/client.js';
import { begin, fieldOf, reply, TRIP, valuesOf } from '../support/requisitions.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { STAFF, startWithTenant, type Tenant } from '../support/tenant.js';

const ALIASES = '/api/expense/aliases';
const NOTHING = '{"fields": {}}';

let model: ScriptedModel;
let tenant: Tenant;
let user: Client;

beforeAll(async () => {
  model = await ScriptedModel.start();
  tenant = await startWithTenant(model.env('internal'));
  user = await tenant.newEmployee();
});
afterAll(async () => {
  await tenant.stop();
  await model.stop();
});

const say = (sentence: string, client = user) => begin(client, { user_input: sentence });
const shown = (outcome, name: string) => fieldOf(outcome, name).default;
const promptOf = (call: number) => JSON.stringify(model.requests[call]!.body.messages);

describe('the model', () => {
  test('is called once, and not at all for the same request again', async () => {
    model.script(
      JSON.stringify({
        title: '合肥供应商走访',
        fields: { requisitionMoney: '六千八', description: '见供应商' },
      }),
    );
    for (const card of [await say(TRIP), await say(TRIP)]) {
      const values = valuesOf((await reply(user, card)).document);
      expect(values).toMatchObject({
        标题: '合肥供应商走访',
        描述: '见供应商',
        费用部门: '采购部',
        申请金额: expect.stringMatching(/6,?800/),
      });
    }
    expect(model.requests).toHaveLength(1);
    expect(promptOf(0)).toContain('u_起止日期');
  });

  test.each([
    ['no JSON', '好的', 1001],
    ['a computed amount', '{"fields": {"requisitionMoney": "9999"}}', 1002],
  ])('is asked once more, simply, after %s, and then the rules take over', async (_, bad, amount) => {
    model.script(bad);
    const card = await say(`后天去合肥见供应商，预算${amount}`);
    expect([shown(card, 'title'), Number(shown(card, 'requisitionMoney'))]).toEqual([
      '合肥供应商拜访',
      amount,
    ]);
    expect(model.requests).toHaveLength(2);
    expect(promptOf(1).length).toBeLessThan(promptOf(0).length / 2);
  });

  test.each([
    ['明天去上海出差，五千左右', { requisitionMoney: '五千' }],
    ['明天去上海出差，预算5000，费用6000', { requisitionMoney: '5000' }],
    ['明天去上海出差，3个人', { requisitionMoney: '3' }],
    ['明天去上海出差，3000元，记在销售部', {}],
  ])('cannot spare a question in %s', async (sentence, fields) => {
    model.script(JSON.stringify({ fields }));
    expect((await say(sentence)).form.kind).toBe('question');
  });

  test('cannot cut a value short, take a withdrawn one, misplace a day or pour the sentence', async () => {
    const sentence = '后天去上海出差三天，预算不是五千，是一万二';
    const fields = {
      requisitionMoney: ['五千', '一万'],
      requisitionDate: '后天',
      description: sentence,
      submitterId: '李四',
    };
    model.script(JSON.stringify({ title: '一个远远超过了十四个字上限的出差标题', fields }));
    const card = await say(sentence);
    const { form } = tenant.simulator.document((await reply(user, card)).document.code) as any;
    const daysFromRequest = (time) => (time - form.requisitionDate) / 86_400_000;
    expect(form).toMatchObject({
      title: '上海出差',
      submitterId: STAFF.employee,
      requisitionMoney: { standard: '12000.00' },
    });
    expect([form.u_起止日期.start, form.u_起止日期.end].map(daysFromRequest)).toEqual([2, 4]);
    expect(form.description).toBeUndefined();
  });

  test('cannot cut 六千八 short, or put an amount of its own in the title', async () => {
    model.script(JSON.stringify({ title: '合肥八千元出差', fields: { requisitionMoney: '六千' } }));
    const card = await say('后天去合肥出差，预算六千八');
    expect([shown(card, 'title'), shown(card, 'requisitionMoney')]).toEqual(['合肥出差', '6800.00']);
  });

  test('cannot put an added amount in the place of the whole', async () => {
    model.script(NOTHING);
    const card = await say('后天去芜湖出差，预算3000');
    model.script(JSON.stringify({ fields: { requisitionMoney: '500元' } }));
    const next = await reply(user, card, { correction: '再加住宿费500元' });
    expect(shown(next, 'requisitionMoney')).toBe('3000.00');
    expect(next.form.message).toContain('500元');
  });

  test('sorts amounts into lines that the rules know no type for', async () => {
    const line = (type, amount) => ({ type, fields: { amount } });
    model.script(
      JSON.stringify({ fields: {}, rows: { details: [line('电子设备', '300'), line('办公用品', '45元')] } }),
    );
    const { document } = await reply(user, await say('买两个路由器每个300，订书机45元'));
    expect(Number(document.amount)).toBe(645);
  });

  test('is done without when it refuses the call', async () => {
    model.script((_, response) => void response.writeHead(401).end());
    expect((await say('明天去上海出差，3000元')).form.kind).toBe('confirm');
    expect(model.requests).toHaveLength(1);
  });

  test('sees no card number', async () => {
    model.script(NOTHING);
    await say('通用申请，押金500元，卡号 6222 0202 0011 2233');
    expect(promptOf(0)).not.toMatch(/6222|2233/);
  });
});

test('two amounts for one field are offered with their sum', async () => {
  model.script(NOTHING);
  const { options } = fieldOf(await say('明天去青岛出差，机票1200，酒店800'), 'requisitionMoney');
  expect(options.slice(0, 3).map(({ label }) => label)).toEqual(['¥1,200.00', '¥800.00', '¥2,000.00']);
});

test('a confirmed correction teaches its user an alias, until they delete it', async () => {
  model.script(NOTHING);
  const [teacher, other] = [await tenant.newEmployee(), await tenant.newEmployee()];
  const sentence = '明天去合肥出差，3000元，星河项目';
  const question = await say(sentence, teacher);
  const { value } = fieldOf(question, '项目').options.find(({ label }) => label === '星河二期');
  const card = await reply(teacher, question, { 项目: value });
  expect(await teacher.ok('GET', ALIASES)).toEqual([]);
  await reply(teacher, card);

  const [alias] = await teacher.ok('GET', ALIASES);
  expect(alias).toMatchObject({ phrase: '星河', value: '星河二期', origin: 'correction', can_delete: true });
  expect(valuesOf((await reply(teacher, await say(sentence, teacher))).document).项目).toBe('星河二期');
  const given = { user_input: '明天去合肥出差，3000元', fields: { 项目: '星河' } };
  expect((await begin(teacher, given)).form.kind).toBe('confirm');
  expect((await say(sentence, other)).form.kind).toBe('question');

  for (const stranger of [other, await tenant.atrium.admin()]) {
    expect((await stranger.call('DELETE', `${ALIASES}/${alias.id}`)).status).toBe(404);
  }
  await teacher.ok('DELETE', `${ALIASES}/${alias.id}`);
  expect((await say(sentence, teacher)).form.kind).toBe('question');
});

test("a new field gets the model's keywords, which only an admin deletes", async () => {
  model.script(NOTHING);
  const card = await say('通用申请，100元');
  const phrases = [
    { phrase: '押金', importance: 0.9, confidence: 0.8 },
    { phrase: '一共', importance: 0.5, confidence: 0.2 },
  ];
  model.script(JSON.stringify({ phrases }));
  tenant.simulator.editTemplate('tplGeneral', {
    add: [{ name: 'u_x', label: '保证金', type: 'money', optional: true }],
  });
  // The stale version is refused, and so the template is read again.
  await reply(user, card);
  let aliases: any[] = [];
  while (aliases.length < phrases.length) aliases = await user.ok('GET', ALIASES);
  expect(aliases[1]).toMatchObject({ ...phrases[0], field: '保证金', origin: 'model', can_delete: false });

  model.script(NOTHING);
  const next = await say('通用申请，一共3000，押金500');
  expect([shown(next, 'requisitionMoney'), shown(next, 'u_x')].map(Number)).toEqual([3000, 500]);
  expect(promptOf(0)).toContain('hints');

  const path = `${ALIASES}/${aliases[1].id}`;
  expect((await user.call('DELETE', path)).status).toBe(403);
  await (await tenant.atrium.admin()).ok('DELETE', path);
  expect(await user.ok('GET', ALIASES)).toHaveLength(1);
});

describe('by rules', () => {
  beforeAll(() => model.script(NOTHING));

  test.each([
    ['预算改成八千', { requisitionMoney: /^8000/, title: /^合肥供应商拜访$/ }],
    ['不是合肥，是南京', { u_目的地: /南京/, title: /^南京供应商拜访$/ }],
    ['部门改成财务部，项目改成北极星', { expenseDepartment: /财务部/, 项目: /北极星/ }],
    ['标题改成年度审厂，备注：带样品', { title: /^年度审厂$/, description: /^带样品$/ }],
  ])('the further sentence %s changes what it speaks of', async (correction, expected) => {
    const card = await reply(user, await say('明天去合肥见供应商，预算六千八'), { correction });
    for (const [name, value] of Object.entries(expected)) expect(shown(card, name)).toMatch(value);
  });

  test('what has no field is named, and the day of an event is not the date of the application', async () => {
    const dated = await say('通用申请，100元，后天用，北斗项目');
    expect(dated.form.message).toMatch(/“后天”.*“北斗”/);
    expect(shown(dated, 'requisitionDate') <= shown(await say('通用申请，100元'), 'requisitionDate')).toBe(
      true,
    );
  });

  test("a caller's fields override the sentence", async () => {
    const card = await begin(user, { user_input: TRIP, fields: { 申请金额: '三千', title: '审厂' } });
    expect([Number(shown(card, 'requisitionMoney')), shown(card, 'title')]).toEqual([3000, '审厂']);
  });

  test.each(['颜色', 'submitterId', 'specificationId', 'outerCode'])(
    'a caller cannot set %s',
    async (name) => {
      const request = { user_input: TRIP, fields: { [name]: 'x' } };
      expect(await user.call('POST', '/api/expense/requisitions', request)).toMatchObject({
        status: 400,
        body: { error: { code: 'INVALID_FIELD', message: expect.stringContaining(name) } },
      });
    },
  );
});
