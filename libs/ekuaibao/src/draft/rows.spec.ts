import {
  answered,
  asked,
  context,
  drafted,
  edited,
  field,
  mapping,
  reference,
  said,
  sent,
  tripWith,
} from '../../../../test/support/drafts.js';
import { afterRefusal, confirmationForm, mergeMapping, revalidate } from './index.js';

const amount = field('amount', '金额', { kind: 'money' }, true);
const nights = field('u_nights', '晚数', { kind: 'number' }, true);
const withLines = (version = 1) =>
  tripWith(
    field(
      'details',
      '明细',
      {
        kind: 'lines',
        rowTypes: [
          { id: 'hotel', name: '住宿费', version: `hotel:${version}`, fields: [amount, nights] },
          { id: 'train', name: '火车票', version: `train:${version}`, fields: [amount] },
        ],
      },
      true,
    ),
  );
const HOTEL = { type: '住宿', fields: said({ amount: '900.10', u_nights: '2' }) };
const TRAIN = { type: '火车票', fields: said({ amount: '400.20' }) };
const twoLines = (fields = {}) => drafted(fields, withLines(), { rows: { details: [HOTEL, TRAIN] } });
const amounts = (form: any) => [
  form.requisitionMoney.standard,
  ...form.details.map((line: any) => line.feeTypeForm.amount.standard),
];

describe('expense lines', () => {
  it('are summed into the total, which is not asked', async () => {
    const form = sent(await twoLines());
    expect(amounts(form)).toEqual(['1300.30', '900.10', '400.20']);
    expect(form.details[0]).toEqual({
      feeTypeId: 'hotel',
      specificationId: 'hotel:1',
      feeTypeForm: { amount: expect.anything(), u_nights: '2' },
    });
  });

  it('do not quote the name of their type as words of the user', async () => {
    const { fields } = confirmationForm(await twoLines(), 'en');
    expect(fields.find(({ name }) => name === 'details.1.type')!.description).toBe('Judged from your words');
  });

  it('put a total that disagrees in doubt, and win if Ekuaibao insists on their sum', async () => {
    const draft = await twoLines({ requisitionMoney: '1500' });
    expect(asked(draft).requisitionMoney!.description).toContain(
      'You gave ¥1,500.00, but the lines add up to ¥1,300.30.',
    );
    expect(amounts(sent(await answered(draft, { requisitionMoney: '1300.30' })))[0]).toBe('1300.30');

    const kept = await answered(draft, { requisitionMoney: '1500.00' });
    expect(amounts(sent(kept))[0]).toBe('1500.00');
    expect(confirmationForm(kept, 'en').message).toContain('which is not the total');
    expect(amounts(sent(afterRefusal(kept, '单据字段【申请金额】计算不正确，请检查')!))[0]).toBe('1300.30');
  });

  it('are asked for in one form when one is required', async () => {
    const draft = await drafted({}, withLines());
    expect(Object.keys(asked(draft))).toEqual(['details.1.type', 'details.1.amount', 'details.1.u_nights']);
    const done = await answered(draft, {
      'details.1.type': 'hotel',
      'details.1.amount': '九百',
      'details.1.u_nights': '2',
    });
    expect(amounts(sent(done))).toEqual(['900.00', '900.00']);
  });

  it('take the stated total when there is only one, and follow it', async () => {
    const draft = await answered(await drafted({ requisitionMoney: '六千八' }, withLines()), {
      'details.1.type': 'train',
    });
    expect(amounts(sent(draft))).toEqual(['6800.00', '6800.00']);
    expect(amounts(sent(await edited(draft, { requisitionMoney: '7000' })))).toEqual(['7000.00', '7000.00']);
  });

  it('are asked again when their sum is over the limit', async () => {
    const draft = await edited(await twoLines(), { 'details.1.amount': '5万' });
    expect(Object.keys(asked(draft))).toEqual(['details.1.amount', 'details.2.amount']);
    expect(
      amounts(sent(await answered(draft, { 'details.1.amount': '4万', 'details.2.amount': '400' })))[0],
    ).toBe('40400.00');
  });

  it('can be removed, added and given another type', async () => {
    const draft = await edited(await twoLines(), {
      'details.1.type': 'train',
      'details.2.type': 'none',
      'details.3.type': 'train',
    });
    const done = await answered(draft, { 'details.2.amount': '50' });
    expect(amounts(sent(done))).toEqual(['950.10', '900.10', '50.00']);
    expect(sent(done).details[0].feeTypeForm).not.toHaveProperty('u_nights');
  });

  it('are corrected by their type in a further sentence', async () => {
    const further = mapping({}, { rows: { details: [{ type: '火车', fields: said({ amount: '500' }) }] } });
    const draft = await mergeMapping(
      await twoLines(),
      { sentence: '火车改成500', mapping: further },
      context,
    );
    expect(amounts(sent(draft))).toEqual(['1400.10', '900.10', '500.00']);
  });

  it('move to the new versions of their types unchanged', async () => {
    const { draft, changed } = await revalidate(await twoLines(), withLines(2), context);
    expect([changed, sent(draft).details[1].specificationId]).toEqual([false, 'train:2']);
  });
});

describe('a trip plan', () => {
  const fields = [
    field('E_t_name', '名称', { kind: 'text' }, true),
    field('E_t_到', '目的地', reference('city'), true),
  ];
  const plan = field('u_plan', '行程', {
    kind: 'plan',
    rowTypes: [{ id: 'rail', name: '火车', version: 'rail:1', fields }],
  });
  const tripTo = (city: string) =>
    drafted({ requisitionMoney: '3k' }, tripWith(plan), {
      rows: { u_plan: [{ type: '火车', fields: said({ E_t_到: city }) }] },
    });

  it('is written as rows of a business object, each with a name', async () => {
    expect(sent(await tripTo('南京')).u_plan).toEqual([
      {
        dataLinkId: null,
        dataLinkTemplateId: 'rail:1',
        dataLinkForm: { E_t_name: '火车', E_t_到: '[{"key":"2","label":"江苏省/南京"}]' },
      },
    ]);
  });

  it('goes without an optional row whose questions are left unanswered, and says so', async () => {
    const draft = await tripTo('火星');
    expect(sent(await answered(draft, { 'u_plan.1.E_t_到': '合肥' })).u_plan).toHaveLength(1);
    const without = await answered(draft, {});
    expect(sent(without)).not.toHaveProperty('u_plan');
    expect(confirmationForm(without, 'en').message).toContain('Not put in any field: “火星”, “火车”');
  });
});
