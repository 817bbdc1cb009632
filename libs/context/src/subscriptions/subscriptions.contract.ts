import { textSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

// Each further star multiplies the time that a match can take.
const MAX_STARS = 8;

const patternSchema = textSchema(200).refine(
  (pattern) => pattern.split('*').length - 1 <= MAX_STARS,
  `expected at most ${MAX_STARS} stars`,
);

const filtersSchema = z.object({
  filePatterns: z.array(patternSchema).max(50).nullish(),
  events: z.array(z.enum(['file-created', 'file-changed', 'file-deleted', 'message-added'])).nullish(),
});
export type Filters = z.infer<typeof filtersSchema>;

export const subscribeSchema = z.object({
  contextTypes: z.array(textSchema(100)).min(1).max(100),
  filters: filtersSchema.nullish(),
  callback: z
    .url({ protocol: /^wss?$/, error: 'expected an address that starts with ws:// or wss://' })
    .max(2000)
    .nullish(),
});
export type Subscribe = z.infer<typeof subscribeSchema>;

export const unsubscribeSchema = z.object({ subscriptionId: textSchema(200) });

export interface Subscribed {
  subscriptionId: string;
  /** Those of the types asked for that have any of the events. */
  contextTypes: string[];
  /** Only with a callback. */
  expiresAt?: string;
}
