import { idSchema, leftOutSchema, textSchema, timeSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const MAX_TAGS = 20;
export const MAX_TAG_LENGTH = 100;

const written = z.object({
  kind: z.enum(['project', 'auto']).describe('`project` is in every prompt, and `auto` when it is relevant'),
  content: textSchema(4000).describe('Words that stand on their own, such as: Revenue is net of returns'),
  tags: z
    .array(textSchema(MAX_TAG_LENGTH))
    .max(MAX_TAGS)
    .describe('Words to find it by, such as names of files and columns'),
});

export const newMemorySchema = written.extend({
  kind: written.shape.kind.default('project'),
  tags: written.shape.tags.default([]),
});
export type NewMemory = z.infer<typeof newMemorySchema>;

export const memoryChangeSchema = written.partial();
export type MemoryChange = z.infer<typeof memoryChangeSchema>;

export const memorySchema = written
  .extend({
    id: idSchema,
    internal_only: z.boolean().describe('It was made from an internal-only file'),
    updated_at: timeSchema,
  })
  .meta({ id: 'Memory' });
export type MemoryView = z.infer<typeof memorySchema>;

export const memoryListSchema = z.object({ entries: z.array(memorySchema), left_out: leftOutSchema });
export type MemoryList = z.infer<typeof memoryListSchema>;
