import type { Phrase } from '@app/core';
import type { DateTime } from 'luxon';
import type { Condition, Field } from '../../nova/portal.js';
import { readPeriod } from '../periods.js';
import { Unresolved } from '../refusals.js';
import { type Filter, valuesOf } from '../request.js';

export interface Worded {
  condition: Condition;
  wording: Phrase;
}

const SIDES: Record<string, string> = {
  at_least: 'since',
  at_most: 'until',
  above: 'after',
  below: 'before',
};

export function isDate({ type }: Field): boolean {
  return type === 'date' || type === 'datetime';
}

export function isComparison({ op }: Filter): boolean {
  return (op ?? '') in SIDES;
}

export function dateRange(field: Field, filter: Filter, today: DateTime): Worded {
  const [words = '', ...more] = valuesOf(filter);
  const side = SIDES[filter.op ?? ''];
  const period = readPeriod(side ? `${side} ${words}` : words, today);
  if (period && more.length === 0 && filter.op !== 'not') return range(field, period.from, period.to);
  const all = [words, ...more].join(', ');
  throw new Unresolved({
    en: `I cannot read "${all}" as one period for ${field.label}. Try "next month", "March 2027" or "before 2027-03-05".`,
    zh: `无法把“${all}”理解为 ${field.label} 的一个时间段。可以说“下个月”“2027年3月”或“2027-03-05之前”。`,
  });
}

export function numberRange(field: Field, filter: Filter): Worded {
  const [words = '', ...more] = valuesOf(filter);
  const number = Number(words);
  const holdsWords =
    field.type === 'relation' || field.options?.some(({ value }) => Number.isNaN(Number(value)));
  if (!Number.isFinite(number) || more.length > 0 || holdsWords)
    throw new Unresolved({
      en: `${field.label} cannot be compared with "${words}". That takes a field of numbers, and one number.`,
      zh: `${field.label} 无法与“${words}”比较大小，只有数值字段才能与一个数字比较。`,
    });
  if (filter.op === 'at_least') return range(field, number, undefined);
  if (filter.op === 'at_most') return range(field, undefined, number);

  // A range includes its ends, and the field need not hold whole numbers.
  const step = Math.max(Math.abs(number), 1) * 1e-12;
  const { name, label } = field;
  return filter.op === 'above'
    ? { condition: { field: name, from: number + step }, wording: same(`${label} > ${number}`) }
    : { condition: { field: name, to: number - step }, wording: same(`${label} < ${number}`) };
}

function same(text: string): Phrase {
  return { en: text, zh: text };
}

function range({ name, label }: Field, from?: string | number, to?: string | number): Worded {
  const condition = { field: name, from, to };
  if (to === undefined) return { condition, wording: same(`${label} ≥ ${from}`) };
  if (from === undefined) return { condition, wording: same(`${label} ≤ ${to}`) };
  if (from === to) return { condition, wording: { en: `${label}: ${from}`, zh: `${label}：${from}` } };
  return { condition, wording: { en: `${label}: ${from} to ${to}`, zh: `${label}：${from} 至 ${to}` } };
}
