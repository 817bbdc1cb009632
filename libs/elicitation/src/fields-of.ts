import { type AppError, clip, type FormField, type Phrase } from '@app/core';
import { z } from 'zod';
import { type Property, propertySchema } from './requested-schema.js';
import { unusableForm } from './unusable-form.js';
import { withoutUndefined } from './without-undefined.js';

const MOST_FIELDS = 100;

const flatObjectSchema = z.object({
  type: z.literal('object').optional(),
  // Not a record, which would drop `__proto__` in silence.
  properties: z.custom<object>((value) => typeof value === 'object' && !Array.isArray(value)).nullish(),
  required: z.array(z.string()).nullish(),
});

/** Reads a `requestedSchema`, which may come from anyone. Throws if it cannot be a form. */
export function fieldsOf(schema: unknown): FormField[] {
  const { data } = flatObjectSchema.safeParse(schema ?? {});
  if (!data) throw unusableForm({ en: 'its schema is not a flat object', zh: '其结构不是扁平对象' });
  const properties = Object.entries(data.properties ?? {});
  if (properties.length > MOST_FIELDS) {
    throw unusableForm({ en: `it has more than ${MOST_FIELDS} fields`, zh: `字段超过 ${MOST_FIELDS} 个` });
  }
  return properties.map(([name, property]) =>
    fieldOf(name, property, data.required?.includes(name) ?? false),
  );
}

function fieldOf(name: string, untrusted: unknown, required: boolean): FormField {
  const refusal = (fault: Phrase): AppError =>
    unusableForm({
      en: `the field “${clip(name, 60)}” ${fault.en}`,
      zh: `字段“${clip(name, 60)}”${fault.zh}`,
    });

  // Parsers drop this key, so no answer to it could ever arrive.
  if (name === '__proto__') throw refusal({ en: 'has a reserved name', zh: '使用了保留名称' });
  const { data: property, error } = propertySchema.safeParse(untrusted);
  if (!property) {
    const keyword = String(error.issues[0]?.path[0] ?? 'type');
    throw refusal({ en: `has an unsupported “${keyword}”`, zh: `的“${keyword}”不受支持` });
  }

  const { type, title = name, description } = property;
  const common = { name, type, title, description, required, default: property.default };
  const field: FormField = withoutUndefined({ ...common, ...particularsOf(property) });
  if (isUnanswerable(field)) throw refusal({ en: 'has limits that no value meets', zh: '的限制无法满足' });
  return field;
}

function particularsOf(property: Property): Partial<FormField> {
  switch (property.type) {
    case 'string':
      return {
        options: titled(property.oneOf) ?? named(property.enum, property.enumNames),
        enum_names: property.enum && property.enumNames && !property.oneOf ? true : undefined,
        format: property.format,
        min_length: property.minLength,
        max_length: property.maxLength,
      };
    case 'number':
    case 'integer':
      return { minimum: property.minimum, maximum: property.maximum };
    case 'boolean':
      return {};
    case 'array':
      return {
        options: 'anyOf' in property.items ? titled(property.items.anyOf) : named(property.items.enum),
        min_items: property.minItems,
        max_items: property.maxItems,
      };
  }
}

function titled(choices: { const: string; title: string }[] | undefined): FormField['options'] {
  return named(
    choices?.map((choice) => choice.const),
    choices?.map((choice) => choice.title),
  );
}

/** A value that is listed twice is offered once. */
function named(values: string[] | undefined, labels: string[] = []): FormField['options'] {
  if (!values) return undefined;
  return [...new Set(values)].map((value) => ({ value, label: labels[values.indexOf(value)] ?? value }));
}

function isUnanswerable(field: FormField): boolean {
  const least = field.minimum ?? field.min_length ?? field.min_items ?? -Infinity;
  const most = field.maximum ?? field.max_length ?? field.max_items ?? Infinity;
  if (field.type === 'array') return least > Math.min(most, field.options?.length ?? 0);
  return field.type === 'integer' ? Math.ceil(least) > most : least > most;
}
