import type { FormField, Language, Phrase } from '@app/core';
import type { Entry } from '../tenant/directory.js';
import type { Draft, SlotField } from './draft.js';
import type { Place } from './places.js';
import { takesSeveral } from './values/read.js';
import { shown, typed } from './values/show.js';
import type { Value } from './values/value.js';

type Option = NonNullable<FormField['options']>[number];

/** The option that leaves a field empty. */
export const NONE = 'none';
/** The option for none of the candidates, and the ending of the field in which to type instead. */
export const OTHER = 'other';

/** A box to type in, a switch, or a choice among `options`. */
export function formField(
  { name, title, field }: Place,
  options: Option[] | undefined,
  language: Language,
): FormField {
  const named = { name, title: title[language], required: false };
  if (field.kind === 'switch') return { ...named, type: 'boolean' };
  if (options) return { ...named, type: takesSeveral(field) ? 'array' : 'string', options };
  // No `format` or `min_length`: they would refuse 下周三, and the "" that clears a field.
  return {
    ...named,
    type: 'string',
    ...(field.kind === 'text' && field.maxLength && { max_length: field.maxLength }),
  };
}

export function entryOption({ id, label }: Entry): Option {
  return { value: id, label };
}

export function valueOption(value: Value, language: Language): Option {
  const [entry] = value.kind === 'reference' ? value.entries : [];
  return entry ? entryOption(entry) : { value: typed(value), label: shown(value)[language] };
}

/** What to type in a box. */
export function hintFor(field: SlotField): Phrase | undefined {
  switch (field.kind) {
    case 'money':
      return {
        en: 'An exact amount, such as 6800 or 250 USD.',
        zh: '请填确切金额，如 6800、六千八或 250 美元。',
      };
    case 'date':
      return { en: 'A day, such as tomorrow or March 5.', zh: '请填日期，如“后天”或“3月5日”。' };
    case 'dateRange':
      return { en: 'From and to, such as March 5 to March 7.', zh: '请填起止日期，如“3月5日到7日”。' };
    case 'reference':
    case 'rowType':
      return takesSeveral(field)
        ? { en: 'Names, with commas between them.', zh: '请填名称，多个用顿号或逗号分隔。' }
        : { en: 'Type its name.', zh: '请填名称。' };
    default:
      return undefined;
  }
}

export function sentences(parts: (Phrase | undefined | false)[], language: Language): string {
  return parts.flatMap((part) => (part ? [part[language]] : [])).join({ en: ' ', zh: '' }[language]);
}

export function quoted(words: string[]): Phrase {
  const each = words.map((one) => `“${one}”`);
  return { en: each.join(', '), zh: each.join('、') };
}

/** An item of a message's list. It keeps to one line, by which the portal tells it from a warning. */
export function labelled(title: string, text: string, language: Language): string {
  return { en: `- ${title}: ${text}`, zh: `- ${title}：${text}` }[language].replace(/\s*\n\s*/g, ' ');
}

export function unplacedNote({ unplaced }: Draft): Phrase | undefined {
  const { en, zh } = quoted(unplaced);
  return unplaced.length === 0
    ? undefined
    : { en: `Not put in any field: ${en}.`, zh: `未填入任何字段：${zh}。` };
}
