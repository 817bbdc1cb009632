import type { Phrase } from '@app/core';
import type { DateTime } from 'luxon';
import type { Condition, Field, Option } from '../../nova/portal.js';
import { readPeriod } from '../periods.js';
import { Unresolved } from '../refusals.js';
import { type Filter, valuesOf } from '../request.js';
import { numberIn } from '../words.js';

export interface Worded {
  condition: Condition;
  wording: Phrase;
}

const COMPARISONS: Record<string, { side: string; sign: string; holds: (a: number, b: number) => boolean }> =
  {
    at_least: { side: 'since', sign: '≥', holds: (a, b) => a >= b },
    at_most: { side: 'until', sign: '≤', holds: (a, b) => a <= b },
    above: { side: 'after', sign: '>', holds: (a, b) => a > b },
    below: { side: 'before', sign: '<', holds: (a, b) => a < b },
  };

export function isDate({ type }: Field): boolean {
  return type === 'date' || type === 'datetime';
}

export function isComparison({ op }: Filter): boolean {
  return (op ?? '') in COMPARISONS;
}

export function dateRange(field: Field, filter: Filter, today: DateTime): Worded {
  const [words = '', ...more] = valuesOf(filter);
  const side = COMPARISONS[filter.op ?? '']?.side;
  const period = readPeriod(side ? `${side} ${words}` : words, today);
  if (period && more.length === 0 && filter.op !== 'not') return range(field, period.from, period.to);
  const all = [words, ...more].join(', ');
  throw new Unresolved({
    en: `I cannot read "${all}" as one period for ${field.label}. Try "next month", "March 2027" or "before 2027-03-05".`,
    zh: `无法把“${all}”理解为 ${field.label} 的一个时间段。可以说“下个月”“2027年3月”或“2027-03-05之前”。`,
  });
}

/** `choices` are what a field holds that is not one of numbers. */
export function numberRange(field: Field, filter: Filter, choices: Option[]): Worded {
  const [words = '', ...more] = valuesOf(filter);
  const number = Number(words);
  const isPlain =
    field.type !== 'relation' && choices.every(({ value, label }) => Number(value) === numberIn(label));
  if (
    !Number.isFinite(number) ||
    more.length > 0 ||
    choices.some(({ label }) => numberIn(label) === undefined)
  )
    throw new Unresolved({
      en: `${field.label} cannot be compared with "${words}". That takes a field of numbers, and one number.`,
      zh: `${field.label} 无法与“${words}”比较大小，只有数值字段才能与一个数字比较。`,
    });
  const { sign, holds } = COMPARISONS[filter.op!]!;
  const wording = same(`${field.label} ${sign} ${number}`);
  if (!isPlain) {
    const is = choices.filter(({ label }) => holds(numberIn(label)!, number)).map(({ value }) => value);
    return { condition: { field: field.name, is }, wording };
  }
  // A range includes its ends, and the field need not hold whole numbers.
  const step = holds(number, number) ? 0 : Math.max(Math.abs(number), 1) * 1e-12;
  const bound = holds(Infinity, number) ? { from: number + step } : { to: number - step };
  return { condition: { field: field.name, ...bound }, wording };
}

function same(text: string): Phrase {
  return { en: text, zh: text };
}

function range({ name, label }: Field, from?: string, to?: string): Worded {
  const condition = { field: name, from, to };
  if (to === undefined) return { condition, wording: same(`${label} ≥ ${from}`) };
  if (from === undefined) return { condition, wording: same(`${label} ≤ ${to}`) };
  if (from === to) return { condition, wording: { en: `${label}: ${from}`, zh: `${label}：${from}` } };
  return { condition, wording: { en: `${label}: ${from} to ${to}`, zh: `${label}：${from} 至 ${to}` } };
}
