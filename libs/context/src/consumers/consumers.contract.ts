import { textSchema } from '@app/core/core.contract.js';
import { z } from 'zod';
import { type ContextMetadata, getContextSchema } from '../context.contract.js';

const WORDS_IN = ['description', 'prompt', 'question', 'instruction', 'query', 'text', 'content', 'message'];

/** Whichever field holds the words, they become `description`. */
function withDescription(task: unknown): unknown {
  if (typeof task === 'string') return { description: task };
  if (typeof task !== 'object' || task === null) return task;
  const fields = task as Record<string, unknown>;
  const field = WORDS_IN.find((name) => typeof fields[name] === 'string') ?? 'description';
  const { [field]: description, ...rest } = fields;
  return { ...rest, description };
}

const taskSchema = z.preprocess(
  withDescription,
  z.looseObject(
    { description: textSchema(100_000), files: z.array(textSchema(1000)).nullish() },
    'expected text, or an object with a description',
  ),
);
export type TaskFields = z.infer<typeof taskSchema>;

export const processSchema = getContextSchema
  .omit({ since: true })
  .extend({ task: taskSchema, modelId: textSchema(200).nullish() });
export type Process = z.infer<typeof processSchema>;

export interface ContextUsed extends ContextMetadata {
  contextId: string;
  contextTypes: string[];
  /** What the consumer wanted, and the caller may not read. */
  deniedTypes: string[];
  files: string[];
}
