import { Decimal } from 'decimal.js';
import { z } from 'zod';
import { refuse } from './wire.js';
export const decimalText = z.string().regex(/^-?\d+(\.\d+)?$/);
const YUAN = {
  standardStrCode: 'CNY',
  standardNumCode: '156',
  standardSymbol: '¥',
  standardUnit: '元',
  standardScale: 2,
};
export const yuan = (amount) => ({ standard: amount.toFixed(2), ...YUAN });
/** The value of a number field, or of a money field in yuan. */
export const amountOf = (value) => new Decimal(typeof value === 'string' ? value : value.standard);
const amount = (scale) =>
  decimalText.refine((text) => (text.split('.')[1] ?? '').replace(/0+$/, '').length <= scale);
const literals = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, z.literal(value)]));
const domestic = z.strictObject({ ...literals(YUAN), standard: amount(2) });
export function checkMoney(value, { label, min, max }, currencies) {
  if (!domestic.safeParse(value).success) checkForeign(value, label, currencies);
  const standard = amountOf(value);
  if ((min && standard.lt(min)) || (max && standard.gt(max))) refuse(400, '注意：单据金额有误');
}
function checkForeign(value, label, currencies) {
  const { standard, foreign, rate } =
    currencies
      .filter(({ active }) => active)
      .map((currency) =>
        domestic
          .extend({
            ...literals({
              foreignStrCode: currency.strCode,
              foreignNumCode: currency.numCode,
              foreignSymbol: currency.symbol,
              foreignUnit: currency.unit,
              foreignScale: currency.scale,
              sysRate: currency.rate,
            }),
            foreign: amount(currency.scale),
            rate: decimalText,
          })
          .safeParse(value),
      )
      .find(({ success }) => success)?.data ?? refuse(412, `'${label}'值不符合金额格式`);
  if (!new Decimal(foreign).times(rate).toDecimalPlaces(2, Decimal.ROUND_HALF_UP).eq(standard)) {
    refuse(412, `'${label}'外币转换为本位币计算错误`);
  }
}
