import { type FormField, type FormInput, type FormReply, type FormValue, parseInput } from '@app/core';
import { z } from 'zod';

export function checkedReply(fields: FormField[], { action, values }: Omit<FormInput, 'form_id'>): FormReply {
  if (action !== 'accept') return { action };
  const schema = z.strictObject(Object.fromEntries(fields.map((field) => [field.name, valueSchema(field)])));
  return { action, values: parseInput(schema, values ?? {}) as Record<string, FormValue> };
}

function valueSchema(field: FormField): z.ZodType {
  const choice: z.ZodType = field.options ? z.enum(field.options.map(({ value }) => value)) : z.unknown();
  if (field.default !== undefined) return choice.default(field.default);
  return field.required ? choice : choice.optional();
}
