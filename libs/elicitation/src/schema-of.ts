import type { FormField } from '@app/core';
import type { Property, RequestedSchema } from './requested-schema.js';
import { withoutUndefined } from './without-undefined.js';

/** The `requestedSchema` of MCP 2025-11-25 and later. */
export function schemaOf(fields: FormField[]): RequestedSchema {
  const required = fields.filter((field) => field.required).map(({ name }) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map((field) => [field.name, propertyOf(field)])),
    ...(required.length > 0 && { required }),
  };
}

function propertyOf(field: FormField): Property {
  return withoutUndefined({
    type: field.type,
    title: field.title === field.name ? undefined : field.title,
    description: field.description,
    default: field.default,
    format: field.format,
    minLength: field.min_length,
    maxLength: field.max_length,
    minimum: field.minimum,
    maximum: field.maximum,
    minItems: field.min_items,
    maxItems: field.max_items,
    ...choicesOf(field),
  }) as Property;
}

function choicesOf({ type, options, enum_names }: FormField): object {
  if (!options) return {};
  const values = options.map(({ value }) => value);
  const titled = options.map(({ value, label }) => ({ const: value, title: label }));
  const hasLabels = options.some(({ value, label }) => label !== value);

  if (type === 'array') return { items: hasLabels ? { anyOf: titled } : { type: 'string', enum: values } };
  if (enum_names) return { enum: values, enumNames: options.map(({ label }) => label) };
  return hasLabels ? { oneOf: titled } : { enum: values };
}
