import { STAFF, startWithTenant, type Tenant } from '../support/tenant.js';

let tenant: Tenant;
let user: Awaited<ReturnType<Tenant['newEmployee']>>;

beforeAll(async () => {
  tenant = await startWithTenant();
  user = await tenant.newEmployee(STAFF.marketer);
});
afterAll(() => tenant.stop());

const start = (template: string, fields: object) =>
  user.ok('POST', '/api/expense/requisitions', { template, fields: { title: '测试', ...fields } });
const accept = ({ task_id, form }: any, values = {}) =>
  user.ok('POST', `/api/task/${task_id}/input`, { form_id: form.id, action: 'accept', values });
const stored = ({ document }: any) => tenant.simulator.document(document.code).form as any;

describe('what Ekuaibao is sent', () => {
  it.each([
    ['通用申请', { 申请金额: '250美元' }, { requisitionMoney: { foreign: '250.00', foreignStrCode: 'USD' } }],
    ['市场活动申请', { 申请金额: '一万二' }, { requisitionMoney: { standard: '12000.00' } }],
    [
      '业务招待申请',
      { 申请金额: '3k', 陪同人员: [STAFF.manager, STAFF.director] },
      { u_陪同人员: [STAFF.manager, STAFF.director] },
    ],
    [
      '出差申请',
      {
        申请金额: '六千八',
        目的地: '合肥',
        起止日期: '下个月5号到7号',
        行程规划: [{ type: '火车', 出发地: '上海', 目的地: '合肥', 行程日期: '下个月5号' }],
      },
      { u_目的地: expect.stringContaining('合肥'), u_行程规划: [expect.anything()] },
    ],
    [
      '采购申请',
      {
        费用明细: [
          { type: '办公用品', 金额: '两千五' },
          { type: '火车', 金额: '553.5', 坐席: '二等座' },
          { type: '住宿', 金额: '900', 住宿日期: '下个月5号到7号' },
        ],
        数量: '三',
        是否加急: '是',
        舱位: '经济舱',
      },
      { requisitionMoney: { standard: '3953.50' }, u_数量: '3', u_是否加急: true, u_舱位: 'ECONOMY' },
    ],
  ])('is accepted for %s with no question', async (template, fields, form) => {
    const outcome = await start(template, fields);
    expect(outcome.form.kind).toBe('confirm');
    expect(stored(await accept(outcome))).toMatchObject(form);
  });

  it('leaves out a value that a formula refuses, once the user has seen that', async () => {
    const again = await accept(
      await start('培训申请', { 申请金额: '3000', 人数: '3', 人均费用: '1000', 培训费合计: '2999' }),
    );
    expect(again.form).toMatchObject({ kind: 'confirm', message: expect.stringContaining('培训费合计') });
    expect(Number(stored(await accept(again)).u_培训费合计.standard)).toBe(3000);
  });

  it('is nothing when a required field cannot be filled', async () => {
    expect(await start('分摊申请', { 申请金额: '3000' })).toMatchObject({
      document: null,
      message: expect.stringMatching(/费用分摊.*\/expenses\/new\?template=tplSplit/),
    });
  });
});
