import { idSchema, optionalText, textSchema, timeSchema } from '@app/core/core.contract.js';
import { assistantSchema } from '@app/llm/llm.contract.js';
import { z } from 'zod';

export const sessionSchema = z
  .object({
    id: idSchema,
    assistant: assistantSchema.describe(
      'Whose questions it holds. An empty session goes to the first that is asked.',
    ),
    title: z.string(),
    file_ids: z.array(idSchema).describe('The files that a question without file_ids is asked about'),
    internal_only: z.boolean(),
    created_at: timeSchema,
    updated_at: timeSchema,
    excerpt: z
      .string()
      .optional()
      .describe('Only where a search found its words in a message, and not in the title'),
  })
  .meta({ id: 'Session' });
export type SessionView = z.infer<typeof sessionSchema>;

export const sessionFilterSchema = z.object({
  assistant: assistantSchema.optional(),
  q: optionalText(200).describe('Words that must all be in the title, or all in one message'),
});
export type SessionFilter = z.infer<typeof sessionFilterSchema>;

export const newSessionSchema = z.object({
  title: optionalText(200).describe('Without one, the first question becomes the title'),
});
export type NewSession = z.infer<typeof newSessionSchema>;

export const sessionChangeSchema = z.object({ title: textSchema(200) });
export type SessionChange = z.infer<typeof sessionChangeSchema>;

export const messageSchema = z
  .object({
    id: idSchema,
    task_id: z.string().describe('Shared by a question and its answer'),
    role: z.enum(['user', 'assistant']),
    content: z.string(),
    metadata: z.record(z.string(), z.unknown()),
    created_at: timeSchema,
  })
  .meta({ id: 'Message' });
export type MessageView = z.infer<typeof messageSchema>;
