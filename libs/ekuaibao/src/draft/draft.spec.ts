import { AppError } from '@app/core';
import {
  accepted,
  answered,
  asked,
  context,
  directory,
  drafted,
  edited,
  field,
  mapping,
  reference,
  sent,
  template,
  TRIP,
  tripWith,
} from '../../../../test/support/drafts.js';
import {
  afterRefusal,
  attachmentsOf,
  confirmationForm,
  decisionOf,
  handOver,
  lessonsOf,
  mergeMapping,
  prepareDraft,
  questionForm,
  revalidate,
  wireForm,
} from './index.js';

const midnight = (day: string) => Date.parse(`${day}T00:00:00+08:00`);
const labels = ({ options }: any) => options.map(({ label }: any) => label);
const ordinary = (fields = {}, from = TRIP) => drafted({ requisitionMoney: '六千八', ...fields }, from);

describe('values', () => {
  it('turns words into the wire form, with the defaults', async () => {
    const draft = await ordinary({
      u_dates: '后天',
      u_city: '合肥',
      u_with: ['王芳', '李娜'],
      u_urgent: '是',
    });
    expect(sent(draft)).toEqual({
      specificationId: 'trip:1',
      submitterId: 's1',
      outerCode: 'code',
      title: '合肥供应商拜访',
      requisitionDate: midnight('2026-03-18'),
      requisitionMoney: {
        standard: '6800.00',
        standardStrCode: 'CNY',
        standardNumCode: '156',
        standardSymbol: '¥',
        standardUnit: '元',
        standardScale: 2,
      },
      expenseDepartment: 'd1',
      u_dates: { start: midnight('2026-03-20'), end: midnight('2026-03-20') },
      u_city: '[{"key":"1","label":"安徽省/合肥"}]',
      u_with: ['s4', 's1'],
      u_urgent: true,
    });
  });

  it('goes by kinds and not by names', async () => {
    const renamed = template(
      field('title', '主题', { kind: 'text' }, true),
      field('u_helper', '协办', reference('department')),
      field('u_a', '花销', { kind: 'money' }, true),
      field('u_b', '归口', reference('department'), true),
      field('u_c', '人数', { kind: 'number' }, true),
    );
    const form = sent(await drafted({ u_a: '1.5万', u_c: '三' }, renamed));
    expect(form).toMatchObject({ u_a: { standard: '15000.00' }, u_b: 'd1', u_c: '3' });
    expect(form).not.toHaveProperty('u_helper');
  });

  it("converts a foreign amount at the tenant's rate, and shows the rate", async () => {
    const draft = await drafted({ requisitionMoney: '250.5美元' });
    expect(sent(draft).requisitionMoney).toMatchObject({
      foreign: '250.50',
      foreignNumCode: '840',
      rate: '7.125',
      sysRate: '7.125',
      standard: '1784.81',
    });
    expect(confirmationForm(draft, 'en').message).toContain('250.50 USD = ¥1,784.81 at the rate of 7.125');
  });

  it.each([
    ['requisitionMoney', '六七千', 'not exact'],
    ['requisitionMoney', '200欧元', 'no rate for EUR'],
    ['requisitionMoney', '1.005', 'decimals'],
    ['requisitionMoney', '6万', 'above the maximum of 50000.00'],
    ['requisitionDate', '2月30日', 'not possible'],
    ['requisitionDate', '3月20日到22日', 'several days'],
    ['expenseDepartment', '火星部', 'not found'],
    ['title', '一二三四五六七八九十一二三四五', 'at most 14'],
  ])('asks about %s when given %s', async (name, words, reason) => {
    expect(asked(await ordinary({ [name]: words }))[name]).toMatchObject({
      required: true,
      description: expect.stringContaining(reason),
    });
  });

  it('lets no field stand in for the submitter, the template or the outer code', async () => {
    const names = ['submitterId', 'specificationId', 'outerCode'];
    const draft = await ordinary(
      Object.fromEntries(names.map((name) => [name, 'x'])),
      tripWith(...names.map((name) => field(name, name, { kind: 'text' }))),
    );
    expect(sent(draft)).toMatchObject({ submitterId: 's1', specificationId: 'trip:1', outerCode: 'code' });
  });

  it('prepares a draft from a stale template while Ekuaibao is down', async () => {
    const down = () => Promise.reject(new AppError('outside_failure', 'DOWN', { en: '', zh: '' }));
    const draft = await prepareDraft(
      {
        template: { ...TRIP, stale: true },
        mapping: mapping({ title: '拜访', requisitionMoney: '3k', u_city: '合肥' }),
      },
      { ...context, directory: { ...directory, match: down, byId: down, all: down } },
    );
    expect(Object.keys(asked(draft))).toEqual(['u_city']);
    expect(confirmationForm(await answered(draft, {}), 'en').message).toContain('stale');
  });

  it('sends the attachments that stay ticked', async () => {
    const attachments = [
      { id: 'a', name: '报价.pdf' },
      { id: 'b', name: '合同.pdf' },
    ];
    const request = { mapping: mapping({ title: '拜访', requisitionMoney: '3k' }), attachments };
    const whole = await prepareDraft(
      { ...request, template: tripWith(field('files', '附件', { kind: 'attachments' })) },
      context,
    );
    expect(attachmentsOf(whole)).toEqual(attachments);

    const draft = await edited(whole, { files: ['b'] });
    const uploaded = [{ key: 'k', fileId: 'f', fileName: '合同.pdf' }];
    expect(attachmentsOf(draft)).toEqual([attachments[1]]);
    expect(wireForm(draft, { submitterId: 's1', outerCode: 'code', attachments: uploaded }).files).toEqual(
      uploaded,
    );
    expect(
      confirmationForm(await prepareDraft({ ...request, template: TRIP }, context), 'en').message,
    ).toContain('will not be sent');
  });

  it.each(['unsupported', 'attachments'])(
    'hands over when it cannot fill a required field that is %s',
    async (kind) => {
      const draft = await ordinary({}, tripWith(field('u_x', '合同', { kind }, true)));
      expect(handOver(draft, 'en')).toMatch(/合同.*\/expenses\/new\?template=trip\n[^]*¥6,800\.00/);
      expect(handOver(await ordinary({}, tripWith(field('u_x', '合同', { kind }))), 'en')).toBeUndefined();
    },
  );
});

describe('the question', () => {
  it('holds every doubt, with its candidates', async () => {
    const draft = await drafted(
      { requisitionMoney: ['六千八', '7000'], expenseDepartment: '市场部', u_project: '星河' },
      TRIP,
      { unplaced: ['周五'] },
    );
    const fields = asked(draft);
    expect(labels(fields.requisitionMoney)).toEqual([
      '¥6,800.00',
      '¥7,000.00',
      '¥13,800.00',
      'None of these',
    ]);
    expect(labels(fields.expenseDepartment)).toEqual(['华东/市场部', '华南/市场部', 'None of these']);
    expect(labels(fields.u_project)).toEqual(['星河一期', '星河二期', 'None of these', 'Leave it out']);
    expect(questionForm(draft, 'en')!.message).toContain('Not put in any field: “周五”');

    const done = await answered(draft, {
      requisitionMoney: 'other',
      'requisitionMoney.other': '六千九',
      expenseDepartment: 'd4',
      u_project: 'none',
    });
    expect(sent(done)).toMatchObject({ requisitionMoney: { standard: '6900.00' }, expenseDepartment: 'd4' });
    expect(sent(done)).not.toHaveProperty('u_project');
    expect(confirmationForm(done, 'en').message).toContain('“周五”, “星河”');
  });

  it('is not asked when two amounts agree', async () => {
    expect(asked(await drafted({ requisitionMoney: ['六千八', '6800元'] }))).toEqual({});
  });

  it('gives a box to type in after none of the candidates, and never the default department', async () => {
    const draft = await answered(await ordinary({ expenseDepartment: '市场部' }), {
      expenseDepartment: 'other',
    });
    expect(asked(draft).expenseDepartment).not.toHaveProperty('options');
    expect(Object.keys(asked(await answered(draft, { expenseDepartment: '' })))).toEqual([
      'expenseDepartment',
    ]);
    expect(sent(await answered(draft, { expenseDepartment: '采购部' })).expenseDepartment).toBe('d2');
  });

  it('keeps the names that were resolved while it asks about the others', async () => {
    const draft = await ordinary({ u_with: ['王芳', '张伟'] });
    expect(sent(await answered(draft, { u_with: ['s3'], 'u_with.other': '李娜' })).u_with).toEqual([
      's4',
      's3',
      's1',
    ]);
    expect(confirmationForm(await answered(draft, {}), 'en').message).toContain(
      'Not put in any field: “张伟”',
    );
  });

  it('lets a figure be left to Ekuaibao until Ekuaibao asks for it', async () => {
    const withAllowance = tripWith(field('u_allowance', '补助', { kind: 'money' }, true));
    const draft = await answered(await ordinary({}, withAllowance), {});
    expect(sent(draft)).not.toHaveProperty('u_allowance');
    expect(confirmationForm(draft, 'en').message).toContain('Left for Ekuaibao to compute: 补助');

    const refused = afterRefusal(draft, "'u_allowance'字段[补助]字段为必填，值不能为空")!;
    expect(() => accepted(questionForm(refused, 'en')!, {})).toThrow('u_allowance: An answer is required');
    expect(sent(await answered(refused, { u_allowance: '300' })).u_allowance.standard).toBe('300.00');
  });

  it('teaches a name that was put right, but not a change of mind', async () => {
    const draft = await answered(await ordinary({ expenseDepartment: '采购部', u_project: '星河' }), {
      u_project: 'p2',
    });
    expect(lessonsOf(await edited(draft, { expenseDepartment: '销售部' }))).toEqual([
      { field: expect.objectContaining({ name: 'u_project' }), phrase: '星河', value: '星河二期' },
    ]);
  });
});

describe('the confirmation', () => {
  const full = () =>
    ordinary({
      u_dates: '3月20日到22日',
      u_city: '合肥',
      u_with: ['王芳', '李娜'],
      u_project: { words: ['灯塔'], origin: 'alias', alias: '老项目' },
    });

  it('lists every value with its origin', async () => {
    expect(
      confirmationForm(await full(), 'en')
        .message.split('\n')
        .slice(1),
    ).toEqual([
      '- 标题: 合肥供应商拜访 — Composed from your sentence',
      '- 申请日期: 2026-03-18 (Wed) — Default: the day of your request',
      '- 申请金额: ¥6,800.00 — You said “六千八”',
      '- 费用部门: 销售部 — Default: your department',
      '- 起止日期: 2026-03-20 (Fri) ~ 2026-03-22 (Sun) — You said “3月20日到22日”',
      '- 项目: 灯塔 — Learned alias: “老项目” means “灯塔”',
      '- 目的地: 安徽省/合肥 — You said “合肥”',
      '- 同行人: 王芳、李娜 — You said “王芳”, “李娜”',
    ]);
  });

  it('is confirmed by no values, by its defaults, and by what a client sends for untouched fields', async () => {
    const draft = await full();
    const form = confirmationForm(draft, 'zh');
    expect(form.fields.filter(({ required }) => required)).toEqual([]);
    for (const values of [{}, accepted(form, {}), accepted(form, { u_urgent: false, correction: ' ' })]) {
      expect(decisionOf(draft, values)).toEqual({ confirmed: true, submit: false });
    }
    expect(decisionOf(draft, { submit: true })).toEqual({ confirmed: true, submit: true });
    expect(decisionOf(draft, { requisitionMoney: '7000', submit: true }).confirmed).toBe(false);
    expect(decisionOf(draft, { correction: '改成七千' })).toMatchObject({
      confirmed: false,
      correction: '改成七千',
    });
  });

  it('changes, fills and clears values', async () => {
    const form = sent(
      await edited(await full(), {
        requisitionMoney: '七千二',
        u_urgent: true,
        u_project: 'none',
        u_dates: '',
        u_with: '王芳',
        u_city: '南京',
      }),
    );
    expect(form).toMatchObject({
      requisitionMoney: { standard: '7200.00' },
      u_urgent: true,
      u_with: ['s4'],
      title: '南京供应商拜访',
    });
    expect(Object.keys(form)).toEqual(expect.not.arrayContaining(['u_project', 'u_dates']));
  });

  it('asks for a required value that was cleared, and about a change that is not clear', async () => {
    const draft = await edited(await full(), { requisitionDate: '', requisitionMoney: '', u_city: '火星' });
    expect(Object.keys(asked(draft))).toEqual(['requisitionDate', 'requisitionMoney', 'u_city']);
  });

  it('takes a further sentence, and says so when that changes nothing', async () => {
    const draft = await full();
    const further = {
      sentence: '改去南京，七千',
      mapping: mapping({ u_city: '南京', requisitionMoney: '七千' }),
    };
    expect(sent(await mergeMapping(draft, further, context))).toMatchObject({
      title: '南京供应商拜访',
      requisitionMoney: { standard: '7000.00' },
      u_project: 'p3',
    });
    const same = await mergeMapping(draft, { sentence: '随便', mapping: mapping({}) }, context);
    expect(confirmationForm(same, 'en').message).toContain('Nothing was changed by “随便”');
  });
});

describe('a new version of the template', () => {
  const moved = async (to: typeof TRIP) =>
    revalidate(await ordinary({ u_city: '合肥' }), { ...to, version: 'trip:2' }, context);

  it('changes nothing by adding an optional field, or by renaming one under its label', async () => {
    const { fields } = tripWith(field('u_note', '备注', { kind: 'text' }));
    const { draft, changed } = await moved(
      template(...fields.map((each) => (each.name === 'u_city' ? { ...each, name: 'u_to' } : each))),
    );
    expect(changed).toBe(false);
    expect(sent(draft)).toMatchObject({ specificationId: 'trip:2', u_to: expect.stringContaining('合肥') });
  });

  it.each([
    ['a new requirement', field('u_why', '事由', { kind: 'text' }, true)],
    ['a tighter limit', field('requisitionMoney', '申请金额', { kind: 'money', max: '5000' }, true)],
    ['another source', field('u_city', '目的地', reference('archive'))],
  ])('asks about %s', async (_, altered) => {
    const { draft, changed } = await moved(tripWith(altered));
    expect([changed, Object.keys(asked(draft))]).toEqual([true, [altered.name]]);
  });

  it('tells of a value whose field is gone', async () => {
    const { draft, changed } = await moved(template(...TRIP.fields.filter(({ name }) => name !== 'u_city')));
    expect(changed).toBe(true);
    expect(confirmationForm(draft, 'en').message).toMatch(
      /template has changed[^]*Not put in any field: “合肥”/,
    );
  });
});

describe('a refusal', () => {
  it.each([
    ["'u_project'字段[项目]字段为必填，值不能为空", 'u_project'],
    ['注意：单据金额有误', 'requisitionMoney'],
    ["'申请金额'外币转换为本位币计算错误", 'requisitionMoney'],
  ])('%s becomes a question', async (message, name) => {
    expect(asked(afterRefusal(await ordinary(), message)!)).toEqual({
      [name]: expect.objectContaining({ required: true }),
    });
  });

  it('of a formula leaves the field to Ekuaibao, also in later drafts', async () => {
    const withAllowance = tripWith(field('u_allowance', '补助', { kind: 'money' }, true));
    const draft = afterRefusal(
      await ordinary({ u_allowance: '300' }, withAllowance),
      '单据字段【补助】计算不正确，请检查',
    )!;
    expect(sent(draft)).not.toHaveProperty('u_allowance');
    const request = {
      template: withAllowance,
      mapping: mapping({ title: '拜访', requisitionMoney: '3k' }),
      computed: draft.computed,
    };
    expect(asked(await prepareDraft(request, context))).toEqual({});
  });

  it('that names no field is left to the caller', async () => {
    expect(afterRefusal(await ordinary(), '提交人参数不合法，请检查该员工是否已离职')).toBeUndefined();
  });
});
