import type { Phrase } from '@app/core';
import { Exact } from '@app/language';
import type { SlotField } from '../draft.js';
import { shown } from './show.js';
import type { Value } from './value.js';

/** How a value breaks the limits of its field, if it does. */
export function breach(value: Value, field: SlotField): Phrase | undefined {
  if (value.kind === 'text' && field.kind === 'text') {
    const { length } = [...value.text];
    const { minLength = 0, maxLength = Infinity } = field;
    if (length >= minLength && length <= maxLength) return undefined;
    const limit =
      length > maxLength
        ? { en: `at most ${maxLength}`, zh: `最多 ${maxLength}` }
        : { en: `at least ${minLength}`, zh: `至少 ${minLength}` };
    return {
      en: `“${value.text}” has ${length} characters, and this field takes ${limit.en}.`,
      zh: `“${value.text}”有 ${length} 个字，这里${limit.zh} 个字。`,
    };
  }
  if (field.kind !== 'money' && field.kind !== 'number') return undefined;
  if (value.kind !== 'money' && value.kind !== 'number') return undefined;

  const amount = new Exact(value.kind === 'money' ? value.yuan : value.number);
  const { min = field.kind === 'money' ? '0' : undefined, max } = field;
  const { en, zh } = shown(value);
  if (min !== undefined && amount.lessThan(min)) {
    return { en: `${en} is below the minimum of ${min}.`, zh: `${zh} 低于下限 ${min}。` };
  }
  if (max !== undefined && amount.greaterThan(max)) {
    return { en: `${en} is above the maximum of ${max}.`, zh: `${zh} 超过上限 ${max}。` };
  }
  return undefined;
}
