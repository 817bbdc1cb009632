import { escapePattern } from '@app/core';
import { type Field, hasRows, type RowsField, type Template } from '../tenant/template.js';

export type ReferenceField = Extract<Field, { kind: 'reference' }>;

export const isReference = (field: Field): field is ReferenceField => field.kind === 'reference';

/** `title` and `requisitionDate` are the API's own names, which no tenant can change. */
export const isTitle = (field: Field): boolean => field.name === 'title' && field.kind === 'text';

export function isApplicationDate({ name, kind, label }: Field): boolean {
  const isSoLabelled = /申请|填[单报写]|单据|提交|制单|appl|request|submi/i.test(label);
  return kind === 'date' && (name === 'requisitionDate' || isSoLabelled);
}

export const isUnitPrice = ({ label }: Field): boolean => /人均|日均|单价|每|\bper\b|\bunit\b/i.test(label);
export const isOrigin = ({ label }: Field): boolean => /出发|始发|起点|\bfrom\b|origin|depart/i.test(label);
export const isEnd = ({ label }: Field): boolean => /结束|返|离店|截止|\bend|return|out\b/i.test(label);

export function rowFieldsOf(field: RowsField): Field[] {
  return field.rowTypes.flatMap(({ fields }) => fields);
}

export function everyField({ fields }: Template): Field[] {
  return [...fields, ...fields.filter(hasRows).flatMap(rowFieldsOf)];
}

/** Fields that choose from the same list have the same key. */
export function sourceKey({ source }: Pick<ReferenceField, 'source'>): string {
  return 'name' in source ? `${source.of}:${source.name}` : source.of;
}

export function fieldCalled(key: string, fields: Field[]): Field[] {
  const named = fields.filter(({ name }) => name === key);
  return named.length > 0
    ? named
    : fields.filter(({ label }) => label.toLowerCase() === key.trim().toLowerCase());
}

/** A pattern for any of the phrases, the longest first. One in Latin letters must be whole words. */
export function anyOf(phrases: string[]): string {
  const patterns = phrases
    .toSorted((one, other) => other.length - one.length)
    .map((phrase) =>
      escapePattern(phrase)
        .replace(/^(?=\w)/, '\\b')
        .replace(/(?<=[a-z])$/i, '(?![a-z])'),
    );
  return `(?:${patterns.join('|') || '(?!)'})`;
}
