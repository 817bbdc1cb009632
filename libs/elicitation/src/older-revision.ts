import type { FormField, FormValue, Language } from '@app/core';
import type { RequestedSchema } from './requested-schema.js';
import { schemaOf } from './schema-of.js';
import { defaultOf } from './values.contract.js';

type Values = Record<string, unknown>;

/** The checkbox for one of several choices. */
interface Box {
  name: string;
  value: string;
  label: string;
  isDefault: boolean;
}

/**
 * The `requestedSchema` of MCP 2025-06-18, which has no arrays, no `oneOf`, and defaults only on booleans.
 * Pass its answer through `valuesFromOlder`.
 */
export function olderSchemaOf(fields: FormField[], language: Language): RequestedSchema {
  return schemaOf(
    fields.flatMap((field) =>
      field.type === 'array' ? checkboxesOf(field, fields, language) : [simplified(field, language)],
    ),
  );
}

/** Gathers the checkboxes into lists again. The result has yet to be checked. */
export function valuesFromOlder(fields: FormField[], content: Values): Values {
  const values = new Map(Object.entries(content));
  for (const field of fields.filter(({ type }) => type === 'array')) {
    const boxes = boxesOf(field, fields);
    const list = listOf(field, boxes, values);
    for (const { name } of boxes) values.delete(name);
    if (list !== undefined) values.set(field.name, list);
  }
  return Object.fromEntries(values);
}

function listOf(field: FormField, boxes: Box[], values: Map<string, unknown>): unknown {
  const ticks = boxes.map(({ name, isDefault }) => values.get(name) ?? isDefault);
  // What is no tick is passed on as it is, so that the check refuses it under the field's name.
  const wrong = ticks.find((tick) => typeof tick !== 'boolean');
  if (wrong !== undefined) return wrong;

  const chosen = boxes.filter((_, index) => ticks[index]).map(({ value }) => value);
  // Clients send false for a box that nobody touched, so an optional list with no tick was left out.
  const isLeftOut = chosen.length === 0 && !field.required && defaultOf(field) === undefined;
  return isLeftOut ? undefined : chosen;
}

/** A default is told in the description, and the field is optional, since leaving it out gives that default. */
function simplified(field: FormField, language: Language): FormField {
  if (field.type === 'boolean') return field;
  const fallback = defaultOf(field);
  return {
    ...field,
    default: undefined,
    required: field.required && fallback === undefined,
    description: joined(field.description, defaultNote(field, fallback, language)),
    enum_names: field.options?.some(({ value, label }) => label !== value),
  };
}

function checkboxesOf(field: FormField, fields: FormField[], language: Language): FormField[] {
  return boxesOf(field, fields).map(({ name, label, isDefault }, index) => ({
    name,
    type: 'boolean',
    title: `${field.title}: ${label}`,
    description: index === 0 ? joined(field.description, countNote(field, language)) : undefined,
    required: false,
    default: isDefault,
  }));
}

function boxesOf(field: FormField, fields: FormField[]): Box[] {
  const ticked = (defaultOf(field) ?? []) as string[];
  return (field.options ?? []).map(({ value, label }, index) => {
    let name = `${field.name}.${index + 1}`;
    while (fields.some((other) => other.name === name)) name += '_';
    return { name, value, label, isDefault: ticked.includes(value) };
  });
}

function defaultNote({ options }: FormField, fallback: FormValue | undefined, language: Language): string {
  if (fallback === undefined || fallback === '') return '';
  const shown = options?.find(({ value }) => value === fallback)?.label ?? String(fallback);
  return { en: `(Default: ${shown})`, zh: `（默认：${shown}）` }[language];
}

function countNote({ min_items, max_items, options = [] }: FormField, language: Language): string {
  if (min_items === undefined && max_items === undefined) return '';
  const range = [...new Set([min_items ?? 0, max_items ?? options.length])].join('–');
  return { en: `(Choose ${range})`, zh: `（选择 ${range} 项）` }[language];
}

function joined(description: string | undefined, note: string): string | undefined {
  return [description, note].filter(Boolean).join(' ') || undefined;
}
