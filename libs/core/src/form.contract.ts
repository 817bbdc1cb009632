import { z } from 'zod';

export const formValueSchema = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);
export type FormValue = z.infer<typeof formValueSchema>;

export const formFieldSchema = z.object({
  name: z.string(),
  type: z.enum(['string', 'number', 'integer', 'boolean', 'array']).describe('`array` is several choices'),
  title: z.string(),
  description: z.string().optional(),
  required: z.boolean(),
  default: formValueSchema.optional(),
  options: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
  enum_names: z.boolean().optional().describe('Over MCP the labels go in `enumNames`, and not in `oneOf`'),
  format: z.enum(['email', 'uri', 'date', 'date-time']).optional(),
  min_length: z.number().optional(),
  max_length: z.number().optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  min_items: z.number().optional(),
  max_items: z.number().optional(),
});
export type FormField = z.infer<typeof formFieldSchema>;

export const formSchema = z
  .object({
    id: z.string(),
    kind: z.enum(['question', 'confirm']),
    message: z.string().describe('Plain text'),
    fields: z.array(formFieldSchema),
    url: z
      .string()
      .optional()
      .describe('A page to visit, or a path in the portal, for what must not be typed into a form'),
    server_name: z.string().optional().describe('The MCP server that asks, when it is not Atrium'),
  })
  .meta({ id: 'Form' });
export type Form = z.infer<typeof formSchema>;

export const formInputSchema = z
  .object({
    form_id: z.string().max(100),
    action: z.enum(['accept', 'decline', 'cancel']),
    values: z.record(z.string(), z.unknown()).nullish().describe('By the name of each field'),
  })
  .meta({ id: 'FormInput' });
export type FormInput = z.infer<typeof formInputSchema>;

/** What a task is told. The values have been checked against the form. */
export type FormReply =
  { action: 'accept'; values: Record<string, FormValue> } | { action: 'decline' | 'cancel' };
