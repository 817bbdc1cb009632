import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { readNumber } from './counts.js';
import { findMoney, readMoney } from './read-money.js';

function read(words) {
  const reading = readMoney(words);
  if ('problem' in reading) return reading.problem;
  const values = 'value' in reading ? [reading.value] : reading.rivals;
  return values.map(({ amount, currency }) => `${amount} ${currency}`.replace(' CNY', '')).join(' or ');
}

const found = (sentence) =>
  findMoney(sentence)
    .filter(({ sure, withdrawn }) => sure && !withdrawn)
    .map(({ words }) => read(words));

describe('readMoney', () => {
  it.each(
    Object.entries({
      一万二: '12000',
      两千五: '2500',
      六千八: '6800',
      一万零五: '10005',
      一万零五百: '10500',
      十万二: '102000',
      '1.5万': '15000',
      '3k': '3000',
      '2w': '20000',
      '1万2': '12000',
      '1万2千5': '12500',
      '2千5': '2500',
      '3百5': '350',
      '1万2000': '12000',
      '3k5': '3500',
      一点五万: '15000',
      壹仟贰佰元整: '1200',
      人民币壹万零伍拾元叁角贰分: '10050.32',
      三块五: '3.5',
      三块零五: '3.05',
      九块九毛九: '9.99',
      '１２，０００元': '12000',
      '￥６８００．５０': '6800.5',
      '1,234.56': '1234.56',
      '0.1': '0.1',
      五: '5',
      '-200': '-200',
      预算六千八: '6800',
      'two thousand five hundred yuan': '2500',
      $250: '250 USD',
      '250 USD': '250 USD',
      三千美金: '3000 USD',
      HK$800: '800 HKD',
      五万日元: '50000 JPY',
      '€1.2k': '1200 EUR',
      '500块港币': '500 HKD',
      '3台，每台4500': '13500',
      '单价19.9元，3件': '59.7',
      '3 x 1200': '3600',
      '1200元×3': '3600',
      '3人2天，每人每天150': '900',
      '500一晚，住三晚': '1500',
      '2 laptops at $900 each': '1800 USD',
      '3 nights at 400 per night': '1200',
      不是五千是六千: '6000',
      五千改成六千: '6000',
      '6000, not 5000': '6000',
      五千或六千: '5000 or 6000',
      '3台电脑，4500元': '4500 or 13500',
      '2个人，3晚，每晚400': '1200 or 2400',
      大概五千: 'vague',
      五千左右: 'vague',
      几千: 'vague',
      三四千: 'vague',
      两千多: 'vague',
      '2万多': 'vague',
      十几万: 'vague',
      '3000-5000': 'vague',
      三到五千: 'vague',
      不超过一万: 'vague',
      'about $300': 'vague',
      每天500: 'vague',
      '1万25': 'vague',
      '1,20': 'vague',
      '三四台，每台500': 'vague',
      '每月300，两年': 'vague',
      '': 'not_understood',
      不是五千: 'not_understood',
      再加五百: 'not_understood',
      '500 BRL': 'not_understood',
      '5000打八折': 'not_understood',
      '3台': 'not_understood',
      '3月5日': 'not_understood',
    }),
  )('reads %j as %s', (words, expected) => {
    expect(read(words)).toBe(expected);
  });

  it('reads back any amount in digits, in words and as on a cheque', () => {
    const spell = (amount, digits, units) => {
      const group = (value) =>
        [...String(value).padStart(4, '0')]
          .map((digit, at) => (digit === '0' ? '零' : digits[digit] + (units[at] ?? '')))
          .join('')
          .replace(/零+$/, '');
      const [high, low] = [Math.floor(amount / 1e4), amount % 1e4];
      return `${high ? `${group(high)}万` : ''}${group(low)}`.replace(/零+/g, '零').replace(/^零/, '');
    };
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 99_999_999 }), (amount) => {
        const forms = [
          amount.toLocaleString('en'),
          spell(amount, '零一二三四五六七八九', '千百十'),
          spell(amount, '零壹贰叁肆伍陆柒捌玖', '仟佰拾'),
        ];
        for (const form of forms)
          expect(found(`明天去上海，预算${form}元整，两个人`)).toEqual([String(amount)]);
      }),
      { seed: 6, numRuns: 200 },
    );
  });

  it('never throws', () => {
    const pieces = [...'0159一两十百千万亿零点元块角分每台天人×-.,，kw$ 多几'];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (words) => {
        expect([read(words), ...found(words)].join()).not.toContain('NaN');
      }),
      { seed: 6, numRuns: 1000 },
    );
  });
});

describe('findMoney', () => {
  it.each([
    ['后天去合肥见供应商，预算六千八，记在采购部', ['6800']],
    ['买3台显示器，每台1200，下周要', ['3600']],
    ['去三亚三天，每天500', ['1500']],
    ['买2台4K显示器和iPhone 15，共9000', ['9000']],
    ['1月5号坐G1234去十堰，电话13812345678，千万别忘', []],
    ['Feb 30, about 3 or 4 thousand', ['vague']],
    ['three or four thousand yuan', ['vague']],
    ['between 3 and 4k', ['vague']],
    ['押金5000元打八折', ['not_understood']],
    ['每盒20元，买3箱', ['vague']],
    ['机票1200，酒店800', ['1200', '800']],
    ['3台电脑每台5000，2把椅子每把300', ['15000', '600']],
    ['预算不是五千是六千', ['6000']],
    ['Trip to Wuhan on March 5 for 3 days, budget 4,500', ['4500']],
    ['预算三千，3个人', ['3000']],
    ['预算5000，300人参加', ['5000']],
  ])('finds in %s', (sentence, expected) => {
    expect(found(sentence)).toEqual(expected);
  });
});

it.each([
  ['3.75', { value: '3.75' }],
  ['十二个人', { value: '12' }],
  ['3 people', { value: '3' }],
  ['三四个', { problem: 'vague' }],
  ['蓝色', { problem: 'not_understood' }],
])('readNumber reads %s', (words, expected) => {
  expect(readNumber(words)).toEqual(expected);
});
