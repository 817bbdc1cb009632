import type { Phrase } from '@app/core/core.contract.js';
import type { FormField, FormValue } from '@app/core/form.contract.js';
import { z } from 'zod';

const MOST_OPTIONS_NAMED = 10;

const FORMATS: Record<NonNullable<FormField['format']>, { schema: z.ZodType; problem: Phrase }> = {
  email: {
    schema: z.email({ pattern: z.regexes.html5Email }),
    problem: { en: 'Must be an e-mail address', zh: '须为电子邮箱地址' },
  },
  uri: {
    schema: z.url(),
    problem: { en: 'Must be an address such as https://example.com', zh: '须为网址，如 https://example.com' },
  },
  date: {
    schema: z.iso.date(),
    problem: { en: 'Must be a date such as 2026-03-31', zh: '须为日期，如 2026-03-31' },
  },
  'date-time': {
    schema: z.iso.datetime({ offset: true }),
    problem: {
      en: 'Must be a time with its zone, such as 2026-03-31T09:00:00+08:00',
      zh: '须为带时区的时间，如 2026-03-31T09:00:00+08:00',
    },
  },
};

export interface CheckedValues {
  /** In the order of the fields, with a default for each that was left out. */
  values: Record<string, FormValue>;
  /** By the name of the field. */
  problems: Map<string, Phrase>;
}

/** The one check of an answer, for the server, the portal and the terminal. Null counts as left out. */
export function checkValues(fields: FormField[], answer: Record<string, unknown>): CheckedValues {
  const given = new Map(Object.entries(answer).filter(([, value]) => value !== null && value !== undefined));
  const values = new Map<string, FormValue>();
  const problems = new Map<string, Phrase>();

  for (const field of fields) {
    const value = given.get(field.name) ?? defaultOf(field);
    if (value === undefined) {
      if (field.required) problems.set(field.name, { en: 'An answer is required', zh: '此项必填' });
      continue;
    }
    const problem = problemWith(field, value);
    if (problem) problems.set(field.name, problem);
    else values.set(field.name, value as FormValue);
  }
  for (const name of given.keys()) {
    if (fields.some((field) => field.name === name)) continue;
    problems.set(name, { en: 'The form has no such field', zh: '表单中没有此字段' });
  }
  return { values: Object.fromEntries(values), problems };
}

/** A default that breaks its field's own limits, such as "" for an e-mail address, is no answer. */
export function defaultOf(field: FormField): FormValue | undefined {
  return problemWith(field, field.default) ? undefined : field.default;
}

/** The number that a person typed. `Number` alone would also read "", "0x1F" and "Infinity". */
export function numberIn(typed: string): number | undefined {
  const text = typed.normalize('NFKC').trim();
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

function problemWith(field: FormField, value: unknown): Phrase | undefined {
  switch (field.type) {
    case 'string':
      return field.options ? problemWithChoice(field, value) : problemWithText(field, value);
    case 'number':
    case 'integer':
      return problemWithNumber(field, value);
    case 'boolean':
      return typeof value === 'boolean'
        ? undefined
        : { en: 'Must be true or false', zh: '须为 true 或 false' };
    case 'array':
      return problemWithChoices(field, value);
  }
}

function problemWithText(field: FormField, value: unknown): Phrase | undefined {
  if (typeof value !== 'string') return { en: 'Must be text', zh: '须为文本' };
  const { min_length: least = 0, max_length: most = Infinity, format } = field;
  // JSON Schema counts code points.
  const { length } = [...value];
  if (length < least) return { en: `Must have at least ${characters(least)}`, zh: `至少 ${least} 个字符` };
  if (length > most) return { en: `Must have at most ${characters(most)}`, zh: `最多 ${most} 个字符` };
  return format && !FORMATS[format].schema.safeParse(value).success ? FORMATS[format].problem : undefined;
}

function problemWithNumber(field: FormField, value: unknown): Phrase | undefined {
  if (typeof value !== 'number' || !Number.isFinite(value)) return { en: 'Must be a number', zh: '须为数字' };
  const { type, minimum = -Infinity, maximum = Infinity } = field;
  if (type === 'integer' && !Number.isInteger(value)) return { en: 'Must be a whole number', zh: '须为整数' };
  if (value < minimum) return { en: `Must be at least ${minimum}`, zh: `不能小于 ${minimum}` };
  if (value > maximum) return { en: `Must be at most ${maximum}`, zh: `不能大于 ${maximum}` };
  if (type === 'integer' && !Number.isSafeInteger(value)) {
    return { en: 'Has too many digits to stay exact', zh: '位数过多，无法精确表示' };
  }
  return undefined;
}

function problemWithChoice({ options = [] }: FormField, value: unknown): Phrase | undefined {
  if (options.some((option) => option.value === value)) return undefined;
  const named = options.slice(0, MOST_OPTIONS_NAMED).map((option) => JSON.stringify(option.value));
  if (options.length > named.length) named.push('…');
  return { en: `The choices are ${named.join(', ')}`, zh: `可选值为 ${named.join('、')}` };
}

function problemWithChoices(field: FormField, value: unknown): Phrase | undefined {
  if (!Array.isArray(value)) return { en: 'Must be a list of choices', zh: '须为选项列表' };
  const { min_items: least = 0, max_items: most = Infinity } = field;
  if (new Set(value).size < value.length) return { en: 'A choice is repeated', zh: '选项重复' };
  if (value.length < least) return { en: `Choose at least ${least}`, zh: `至少选择 ${least} 项` };
  if (value.length > most) return { en: `Choose at most ${most}`, zh: `最多选择 ${most} 项` };
  return value.map((choice) => problemWithChoice(field, choice)).find(Boolean);
}

function characters(count: number): string {
  return count === 1 ? '1 character' : `${count} characters`;
}
