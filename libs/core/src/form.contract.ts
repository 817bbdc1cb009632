import { z } from 'zod';

export const formFieldSchema = z.object({
  name: z.string(),
  type: z.literal('string'),
  title: z.string(),
  description: z.string().optional(),
  required: z.boolean(),
  default: z.string().optional(),
  options: z.array(z.object({ value: z.string(), label: z.string() })),
});
export type FormField = z.infer<typeof formFieldSchema>;

export const formSchema = z
  .object({
    id: z.string(),
    kind: z.enum(['question', 'confirm']),
    message: z.string().describe('Plain text'),
    fields: z.array(formFieldSchema),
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
  { action: 'accept'; values: Record<string, string> } | { action: 'decline' | 'cancel' };
