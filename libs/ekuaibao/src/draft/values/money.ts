import { Exact, readMoney } from '@app/language';
import type { Directory } from '../../tenant/directory.js';
import { YUAN } from '../../tenant/rates.js';
import { fromParsed } from './parsed.js';
import { doubtful, type Money, type Reading } from './value.js';

export function moneyFrom(words: string, directory: Directory): Promise<Reading> {
  return fromParsed(words, readMoney(words), { en: 'an amount', zh: '金额' }, async (found) => {
    const foreign = found.currency === YUAN.code ? undefined : await directory.currency(found.currency);
    if (found.currency !== YUAN.code && !foreign) {
      return doubtful(words, {
        en: `Ekuaibao has no rate for ${found.currency} today. Give “${words}” in yuan.`,
        zh: `易快报今天没有 ${found.currency} 的汇率，请把“${words}”折合成人民币填写。`,
      });
    }
    const { code, scale } = foreign ?? YUAN;
    const amount = new Exact(found.amount);
    if (amount.decimalPlaces() > scale) {
      return doubtful(words, {
        en: `“${words}” has more than the ${scale} decimals of ${code}.`,
        zh: `“${words}”的小数位过多，${code} 最多 ${scale} 位。`,
      });
    }
    const yuan = amount.times(foreign?.rate ?? 1).toFixed(YUAN.scale, Exact.ROUND_HALF_UP);
    const original = foreign && { foreign: { amount: amount.toFixed(scale), currency: foreign } };
    return { value: { kind: 'money', yuan, ...original } };
  });
}

export function sumOf(amounts: Money[]): Money {
  return { kind: 'money', yuan: Exact.sum(...amounts.map(({ yuan }) => yuan)).toFixed(YUAN.scale) };
}
