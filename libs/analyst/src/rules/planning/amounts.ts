import { currenciesDiffer, scaleOfHeader } from '@app/language';
import type { CatalogColumn } from '../../catalog.js';
import type { Token } from '../reading/tokens.js';
import { CURRENCY } from '../reading/written-amounts.js';

const AGE = /^(岁|years? old)$/i;
const AGE_COLUMN = /\bage\b|年龄|岁/i;
const COUNTED_COLUMN = /quantity|qty|count|units|数量|[销产]量|[人件个次天]数|年龄|\bage\b/i;
const MONEY_COLUMN = /sales|revenue|amount|price|cost|[额价费]|收入|成本|工资|利润|预算/i;

/** The amount in the column's own unit, or undefined when it cannot be had in that unit. */
export function amountIn(column: CatalogColumn, { amount, gap }: Token): string | undefined {
  const { value, multiplier, unit } = amount!;
  if (!suits(unit, column)) return undefined;
  const signed = gap.endsWith('-') ? value.neg() : value;
  // "0.5" loses its point when it is written ".5", since a full stop only separates.
  if (gap.endsWith('.')) return undefined;
  const largest = Math.max(Math.abs(Number(column.min)), Math.abs(Number(column.max)));
  // The user sees 30% in the sheet, and may leave out the sign.
  const isPercent = column.isPercentage && value.abs().gt(Math.max(largest, 1));
  if (multiplier === 1 && unit === '') return signed.div(isPercent ? 100 : 1).toFixed();

  const scale = scaleOfHeader(column.unit ? `(${column.unit})` : column.name);
  if (multiplier >= 1) return scale < 1 ? undefined : signed.times(multiplier).div(scale).toFixed();
  // A cell written as 12% is stored as 0.12, while a 12 under the header "Rate %" stays 12.
  if (scale < 1 && (column.unit || largest > 1)) return signed.times(multiplier).div(scale).toFixed();
  return (largest <= 2 || column.isPercentage) && !column.unit
    ? signed.times(multiplier).toFixed()
    : undefined;
}

export function statesUnit({ name, unit }: CatalogColumn): boolean {
  return !!unit || /[(（[].*[)）\]]$/.test(name);
}

function suits(unit: string, column: CatalogColumn): boolean {
  if (unit === '') return true;
  const { name } = column;
  const isMoney = CURRENCY.test(unit);
  if (statesUnit(column)) {
    const own = column.unit ?? name;
    if (isMoney) return CURRENCY.test(own) && !currenciesDiffer(unit, own) && isSameKindOfYuan(unit, own);
    return (
      own
        .toLowerCase()
        .replace(/^.*[(（[]|[)）\]]$|^[万千亿](?!克)/g, '')
        .replace(/s$/, '') === unit.toLowerCase().replace(/s$/, '')
    );
  }
  if (AGE.test(unit)) return AGE_COLUMN.test(name);
  if (isMoney) return MONEY_COLUMN.test(name) || !COUNTED_COLUMN.test(name);
  return !MONEY_COLUMN.test(name);
}

/** 美元 and 港元 share a sign, as 元 and 日元 do, but not a value. */
function isSameKindOfYuan(unit: string, own: string): boolean {
  return [/港|hkd/i, /日元|jpy/i].every((name) => name.test(unit) === name.test(own));
}
