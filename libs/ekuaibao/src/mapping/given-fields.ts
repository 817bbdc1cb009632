import { AppError, clip, type Phrase } from '@app/core';
import type { ExpenseRequest } from '../expenses.contract.js';
import { type Field, hasRows, type RowsField, type Template } from '../tenant/template.js';
import { fieldCalled, rowFieldsOf } from './fields.js';
import type { Mapping, Said, SaidRow } from './mapping.js';
import type { Vocabulary } from './vocabulary.js';

export type GivenFields = NonNullable<ExpenseRequest['fields']>;
type Given = GivenFields[string];

const RESERVED = /^(?:submitterId|specificationId|outerCode|提交人)$/i;

/** Refuses what no template would take, and so can be called before one is chosen. */
export function checkGivenFields(fields: GivenFields): void {
  const key = Object.keys(fields).find((one) => RESERVED.test(one.trim()));
  if (key)
    throw refusal(key, { en: 'is set by Atrium, and cannot be given.', zh: '由 Atrium 填写，不能指定。' });
}

/** A caller's own values, by a field's name or label. */
export function readGivenFields(
  given: GivenFields,
  template: Template,
  vocabulary: Vocabulary,
): Omit<Mapping, 'unplaced'> {
  checkGivenFields(given);
  const mapping: Omit<Mapping, 'unplaced'> = { fields: {}, rows: {} };
  for (const [key, value] of Object.entries(given)) {
    const field = theField(key, template.fields);
    if (hasRows(field)) mapping.rows[field.name] = [value].flat().map((row) => rowOf(row, field));
    else mapping.fields[field.name] = withAliases(saidOf(value, field), vocabulary.valuesOf(field));
  }
  return mapping;
}

function withAliases({ words }: Said, aliases: { phrase: string; value: string }[]): Said {
  const used = aliases.filter(({ phrase }) => words.includes(phrase));
  const meant = words.map((one) => used.find(({ phrase }) => phrase === one)?.value ?? one);
  return used[0] ? { words: meant, origin: 'alias', alias: used[0].phrase } : { words, origin: 'words' };
}

function theField(key: string, fields: Field[]): Field {
  const called = fieldCalled(key, fields);
  const names = [...new Set(called.map(({ name }) => name))];
  if (names.length === 1) return called[0]!;
  const known = names.length > 0 ? names : [...new Set(fields.map(({ label }) => label))];
  throw refusal(key, {
    en: `does not name one field of this template. Use one of: ${known.join(', ')}.`,
    zh: `不能对应到该模板的某一个字段。可用的有：${known.join('、')}。`,
  });
}

function saidOf(value: Given, field: Field): Said {
  if (field.kind === 'attachments' || field.kind === 'unsupported') {
    throw refusal(field.label, { en: 'cannot be filled with words.', zh: '不能用文字填写。' });
  }
  const words = [value].flat().map((one) => {
    if (typeof one !== 'object') return String(one);
    throw refusal(field.label, { en: 'takes words, and no rows.', zh: '应填写文字，而不是明细行。' });
  });
  return { words, origin: 'words' };
}

function rowOf(row: Exclude<Given, unknown[]> | Record<string, Given>, field: RowsField): SaidRow {
  if (typeof row !== 'object') {
    throw refusal(field.label, {
      en: 'takes a list of rows, each with a `type`.',
      zh: '应为明细行的列表，每行带有 `type`。',
    });
  }
  const { type, ...values } = row;
  const name = typeof type === 'string' ? type : undefined;
  const fields = field.rowTypes.find((one) => one.name === name)?.fields ?? rowFieldsOf(field);
  const said = Object.entries(values).map(([key, value]) => {
    const place = theField(key, fields);
    return [place.name, saidOf(value, place)] as const;
  });
  return { type: name, fields: Object.fromEntries(said) };
}

function refusal(key: string, { en, zh }: Phrase): AppError {
  const quoted = `“${clip(key, 60)}”`;
  return new AppError('bad_input', 'INVALID_FIELD', { en: `${quoted} ${en}`, zh: quoted + zh });
}
