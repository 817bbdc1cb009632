import type { Language } from '@app/core';
import { type Form, formInputSchema } from '@app/core/form.contract.js';
import {
  olderSchemaOf,
  type RequestedSchema,
  schemaOf,
  type UncheckedReply,
  valuesFromOlder,
} from '@app/elicitation';
import { z } from 'zod';

const FIRST_WITH_FORMS = '2025-06-18';

const declaredSchema = z.object({
  elicitation: z.object({ form: z.unknown().optional(), url: z.unknown().optional() }),
});
const resultSchema = z.object({
  action: formInputSchema.shape.action,
  content: formInputSchema.shape.values,
});

/** The kinds of form that a client can show. */
export const formSupportSchema = z.object({ fields: z.enum(['all', 'older', 'none']), urls: z.boolean() });
export type FormSupport = z.infer<typeof formSupportSchema>;

export const NO_FORMS: FormSupport = { fields: 'none', urls: false };

type Question = Pick<Form, 'message' | 'fields' | 'url' | 'server_name'>;

export type ElicitationParams =
  { message: string; requestedSchema: RequestedSchema } | { message: string; mode: 'url'; url: string };

export function formSupportOf(revision: string, capabilities: unknown): FormSupport {
  const declared = declaredSchema.safeParse(capabilities).data?.elicitation;
  if (!declared || revision < FIRST_WITH_FORMS) return NO_FORMS;
  if (revision === FIRST_WITH_FORMS) return { fields: 'older', urls: false };
  // A client that names no mode has forms.
  return { fields: declared.form || !declared.url ? 'all' : 'none', urls: Boolean(declared.url) };
}

/** Undefined when the client cannot show this form. `problem` is what was wrong with its last answer. */
export function elicitationOf(
  { fields, url, server_name, ...form }: Question,
  support: FormSupport,
  language: Language,
  problem?: string,
): ElicitationParams | undefined {
  const message = [problem, server_name ? `${server_name}: ${form.message}` : form.message]
    .filter(Boolean)
    .join('\n\n');
  if (url) return support.urls ? { message, mode: 'url', url } : undefined;
  if (support.fields === 'none') return undefined;
  return {
    message,
    requestedSchema: support.fields === 'older' ? olderSchemaOf(fields, language) : schemaOf(fields),
  };
}

/** Undefined when `result` is no answer to a form at all. */
export function replyIn(
  result: unknown,
  { fields }: Question,
  support: FormSupport,
): UncheckedReply | undefined {
  const { data } = resultSchema.safeParse(result);
  if (!data) return undefined;
  const values = data.content ?? {};
  return {
    action: data.action,
    values: support.fields === 'older' ? valuesFromOlder(fields, values) : values,
  };
}
