import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { STAFF } from './company/people.js';
import { EkuaibaoSimulator } from './ekuaibao-simulator.js';
import { KEYS } from './tokens.js';

let simulator: EkuaibaoSimulator;
let token = '';

async function call(path: string, body?: object) {
  const address = `${simulator.url}/api/openapi${path}${path.includes('?') ? '&' : '?'}accessToken=${token}`;
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(address, body && { method: 'POST', headers, body: JSON.stringify(body) });
  const isJson = response.headers.get('content-type')!.includes('json');
  const reply: any = await (isJson ? response.json() : response.text());
  return { status: response.status, body: reply, says: `${response.status} ${reply.errorMessage ?? ''}` };
}

const DAY = 1773763200000;
const yuan = (standard: unknown) => ({
  standard,
  standardStrCode: 'CNY',
  standardNumCode: '156',
  standardSymbol: '¥',
  standardUnit: '元',
  standardScale: 2,
});
const dollars = {
  foreign: '250.00',
  foreignStrCode: 'USD',
  foreignNumCode: '840',
  foreignSymbol: '$',
  foreignUnit: '美元',
  foreignScale: 2,
  rate: '7.2',
  sysRate: '7.2',
};
const SHANGHAI = '[{"key":"858","label":"上海市/上海市区"}]';
const TRIP = { u_目的地: SHANGHAI, u_起止日期: { start: DAY, end: DAY } };

const create = (template: string, values: object = {}, query = '') =>
  call(`/v2.2/flow/data${query}`, {
    form: {
      specificationId: simulator.versionOf(template),
      submitterId: STAFF.employee,
      title: '<b>拜访</b>',
      requisitionDate: DAY,
      requisitionMoney: yuan('1800.00'),
      expenseDepartment: 'Acme01:d1',
      ...values,
    },
  });

beforeEach(async () => {
  simulator = await EkuaibaoSimulator.start();
  token = (await call('/v1/auth/getAccessToken', KEYS)).body.value.accessToken;
});
afterEach(() => simulator.stop());

describe('creating', () => {
  test('takes the documented wire formats, and shows the document by each key', async () => {
    const values = { ...TRIP, outerCode: 'a', requisitionMoney: { ...yuan('1800.00'), ...dollars } };
    const { flow } = (await create('tplTrip', values)).body;
    expect(flow).toMatchObject({ state: 'draft', ownerId: STAFF.employee, form: values });
    for (const key of [`?flowId=${flow.id}`, `/byCode?code=${flow.form.code}`, '/outerCode?outerCode=a']) {
      expect((await call(`/v1.1/flowDetails${key}`)).body.value).toEqual(flow);
    }
    expect((await call(`/v1.1/flowDetails?flowId=${flow.form.code}`)).says).toBe('412 单据不存在');
    expect((await create('tplTrip', values)).says).toContain('400 外部系统单据编号outerCode已存在');
  });

  test.each([
    [{ specificationId: 'tplTrip' }, '400 单据模板不存在'],
    [{ submitterId: STAFF.departed }, '400 提交人参数不合法'],
    [{ submitterId: STAFF.notActivated }, '400 提交人参数不合法'],
    [{ title: '' }, "400 'title'字段[标题]字段为必填"],
    [{ title: '长'.repeat(15) }, "400 '标题'字段长度"],
    [{ expenseDate: DAY }, "400 'expenseDate'"],
    [{ requisitionDate: DAY / 1000 }, "400 '申请日期'"],
    [{ requisitionMoney: yuan(1800) }, "412 '申请金额'值不符合金额格式"],
    [{ requisitionMoney: yuan('500000.01') }, '400 注意：单据金额有误'],
    [{ requisitionMoney: { ...yuan('1800.01'), ...dollars } }, "412 '申请金额'外币转换"],
    [{ expenseDepartment: '采购部' }, "400 '费用部门'字段的值不存在"],
    [{ 项目: ['item1'] }, "400 '项目'字段参数类型错误"],
    [{ 项目: 'item50' }, "400 '项目'字段的值不存在或已停用"],
    [{ u_目的地: JSON.parse(SHANGHAI) }, "400 '目的地'"],
    [{ u_行程规划: [{ dataLinkId: null, dataLinkTemplateId: 'tripTrain', dataLinkForm: {} }] }, "_name'字段"],
  ])('refuses %j', async (values, refusal) => {
    expect((await create('tplTrip', { ...TRIP, ...values })).says).toContain(refusal);
    expect(simulator.documents).toEqual([]);
  });

  test('refuses a template that is stale, or hidden from the submitter', async () => {
    const specificationId = simulator.versionOf('tplGeneral');
    simulator.editTemplate('tplGeneral', { alter: { description: { name: 'u_事由' } } });
    expect((await create('tplGeneral', { specificationId })).says).toContain('单据模板已删除');
    expect((await create('tplGeneral', { u_事由: '备货' })).status).toBe(200);
    expect((await create('tplMarketing')).says).toContain('412 你无法使用');
    expect((await create('tplMarketing', { submitterId: STAFF.marketer })).status).toBe(200);
  });

  test('holds sums and formulas against their parts', async () => {
    const [office] = (await call('/v2/specifications/feeType/byIdsAndCodes', { codes: ['office'] })).body
      .items;
    const buy = async (amount: string, rest = {}, specificationId = office.requisitionSpecificationId) => {
      const details = [{ feeTypeId: office.id, specificationId, feeTypeForm: { amount: yuan(amount) } }];
      return (await create('tplBuy', { details, ...rest })).says;
    };
    expect(await buy('1800')).toBe('200 ');
    expect(await buy('900')).toBe('412 单据字段【申请金额】计算不正确，请检查');
    expect(await buy('900', { requisitionMoney: undefined })).toContain('400 Character f');
    expect(await buy('1800', { u_产品线: 'item115' })).toBe("400 '产品线'类型应当是Array");
    expect(await buy('1800', {}, office.expenseSpecificationId)).toContain('不支持明细变更模版类型');

    // The second document also shows the types that drift.
    const { flow } = (await create('tplTraining', { u_人数: '3', u_人均费用: yuan('600') })).body;
    expect(flow.form.u_培训费合计).toMatchObject({ standard: 1800, standardScale: '2' });
  });
});

test('a submission needs every approver, and is pending until it is read again', async () => {
  expect((await create('tplHospitality', {}, '?isCommit=true')).says).toContain('[主管审批]未设置审批人');
  const { id, form } = (await create('tplHospitality')).body.flow;
  const [, first, second] = (await call(`/v2/flow/plan/computed/$${id}`)).body.value.node;
  const nodes = [
    { configNodeId: first.configNodeId, approverId: STAFF.director },
    { configNodeId: second.configNodeId, counterSigners: [{ signerId: second.staffIds[0] }] },
  ];
  const submit = (nodes: object[]) => call(`/v2/flow/data/submitFlow?flowId=${id}`, { nodes });
  const stage = async () => (await call(`/v2/approveStates/[${id}]`)).body.items[0];
  expect((await submit(nodes.slice(0, 1))).says).toContain('[财务复核]未设置审批人');

  simulator.endNextSubmitAs('rejected');
  expect((await submit(nodes)).body.flow.state).toBe('pending');
  expect((await stage()).stageName).toBe('拒绝');
  await submit(nodes);
  expect(await stage()).toMatchObject({ stageName: '主管审批', operators: [{ name: '周八' }] });
  simulator.approve(form.code);
  simulator.approve(form.code);
  expect((await stage()).stageName).toBe('完成');
});

test('look-ups keep the limits and oddities of the real ones', async () => {
  const { count, items } = (await call('/v1/departments?start=100&count=100')).body;
  expect(items).toHaveLength(count - 100);
  expect(items).toContainEqual(expect.objectContaining({ name: '采购部' }));
  expect((await call('/v1/departments?start=0&count=101')).says).toBe('400 count参数不能大于100');
  expect((await call('/v1/departments?count=1')).says).toContain('缺少start参数');
  expect((await call('/v1.1/staffs?start=0&count=9&active=')).body.items).toMatchObject([{ name: '吴九' }]);
  expect((await call('/v2.1/payeeInfos?start=0&count=9')).body).toBe('Error 404 Not Found');
  expect((await call('/v2/specifications/byIds/%5BtplTrip%5D')).status).toBe(404);
  expect((await call('/v1/city/getCityList', { name: '合肥' })).body.items).toMatchObject([
    { name: '安徽省', children: [{ name: '合肥市' }] },
  ]);
  simulator.expireTokens();
  expect((await call('/v1/feeTypes')).says).toBe('403 未授权');
});

test('a list has the whole company and deleted documents, unless it is told otherwise', async () => {
  const { id } = (await create('tplGeneral')).body.flow;
  await create('tplGeneral');
  await create('tplGeneral', { submitterId: STAFF.colleague });
  await call(`/v2.1/flow/data/$${id}/delete`, {});
  const count = async (query: string) =>
    (await call(`/v1.1/docs/getApplyList?type=requisition&start=0&count=9${query}`)).body.count;
  expect([await count(''), await count(`&uid=${STAFF.employee}&active=true`)]).toEqual([3, 1]);
  expect((await call(`/v1.1/flowDetails?flowId=${id}`)).says).toBe('412 单据已删除');
});

test('an upload needs a valid name', async () => {
  const upload = async (name: string) => {
    const body = new FormData();
    body.set('name', name);
    body.set('file', new Blob(['报价']));
    const address = `${simulator.url}/api/openapi/v2/attachment/upload?accessToken=${token}`;
    return (await fetch(address, { method: 'POST', body })).json();
  };
  expect(await upload('报价单.txt')).toMatchObject({ value: { fileName: '报价单.txt', empty: false } });
  expect(await upload('a/b.txt')).toMatchObject({ errorCode: 400 });
  expect(simulator.company.attachments.map(({ bytes }) => bytes.toString())).toEqual(['报价']);
});

test('a refresh ends the old token', async () => {
  const first = (await call('/v1/auth/getAccessToken', KEYS)).body.value;
  token = first.accessToken;
  const refresh = () => call(`/v2/auth/refreshToken?refreshToken=${first.refreshToken}&powerCode=219904`, {});
  expect((await refresh()).body.value.expireTime).toBeGreaterThan(first.expireTime);
  expect(await refresh()).toMatchObject({ status: 403, body: '未授权' });
});

test('a single-use link shows the document once, as text', async () => {
  const flowId = (await create('tplTrip', TRIP)).body.flow.id;
  const request = { uid: STAFF.employee, pageType: 'edit', flowId, expireDate: '300', authType: 'CODE' };
  const { message } = (await call('/v1.1/provisional/getProvisionalAuth', request)).body.value;
  const page = await (await fetch(message)).text();
  for (const text of ['simulated', '提交人：张三', '目的地：上海市/上海市区', '申请日期：2026-03-18']) {
    expect(page).toContain(text);
  }
  expect(page).not.toContain('<b>');
  expect(await (await fetch(message)).text()).toContain('临时访问地址已过期');
});

describe('faults', () => {
  const attempt = () =>
    create('tplGeneral', { outerCode: 'a' }).then(
      ({ status }) => status,
      () => 'dropped',
    );
  const lookUp = async () => (await call('/v1.1/flowDetails/outerCode?outerCode=a')).status;

  test.each([
    ['error-before', 502, 412, 412],
    ['error-after', 500, 200, 200],
    ['drop-before', 'dropped', 412, 412],
    ['drop-after', 'dropped', 200, 200],
    ['late-write', 'dropped', 412, 200],
    ['expired-token', 403, 403, 403],
  ] as const)('%s gives %s, then look-ups of %s and %s', async (fault, ...seen) => {
    simulator.fail('create', fault);
    expect([await attempt(), await lookUp(), await lookUp()]).toEqual(seen);
  });

  test('a held reply comes when it is released', async () => {
    const hold = simulator.hold('create');
    const reply = attempt();
    await hold.reached;
    expect(simulator.documents).toHaveLength(1);
    hold.release();
    expect(await reply).toBe(200);
  });

  test('a seed gives the same faults each time', async () => {
    const faults = async () => {
      simulator.failAtRandom({ seed: 7, rate: 0.5 });
      for (let count = 0; count < 12; count++) await attempt();
      return simulator.calls.slice(-12).map(({ fault }) => fault);
    };
    const first = await faults();
    expect(new Set(first).size).toBeGreaterThan(2);
    expect(await faults()).toEqual(first);
  });
});
