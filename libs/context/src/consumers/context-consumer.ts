import type { Caller } from '@app/core';
import type { TaskFields } from './consumers.contract.js';

export interface ConsumerTask {
  /** What the caller wants done, without its secrets. */
  fields: TaskFields;
  /** In `processWithContext`, `withholdInternal` says how the context was gathered. */
  caller: Caller;
  /** Aborts when the caller has gone. */
  signal: AbortSignal;
}

export interface ContextRequirements {
  /** Each is gathered if the caller may read it. */
  contextTypes: string[];
  files?: string[];
  query?: string;
  /** The room that the model's window has for context. */
  maxTokens: number;
  /** Only a consumer whose model is inside the organisation may say true. */
  takesInternalData?: boolean;
}

/** Something that does a task with context, such as a model. */
export interface ContextConsumer {
  modelId: string;
  supportedContextTypes: string[];
  getContextRequirements(task: ConsumerTask): Promise<ContextRequirements>;
  /** What it returns becomes the result, beside `modelId` and `contextUsed`. */
  processWithContext(context: Record<string, unknown>, task: ConsumerTask): Promise<object>;
}
