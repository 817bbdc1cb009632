import { textSchema, timeSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const PROTOCOL_VERSION = '1.0';
export const DEFAULT_MAX_TOKENS = 4096;

/** Each has an error code of its own, so the schemas leave them to the service. */
export const LIMITS = {
  maxTokens: 200_000,
  files: 200,
  directories: 50,
  updates: 200,
  overlayEntries: 1000,
  overlayLength: 2_000_000,
};

export const PRIORITIES = { low: -1, normal: 0, medium: 0, high: 1, urgent: 2, critical: 2 };

const pathSchema = textSchema(1000);
const contextIdSchema = textSchema(200);

const momentSchema = z.union(
  [z.iso.datetime({ offset: true, local: true }), z.iso.date(), z.int().min(0).max(8e15)],
  'expected an ISO 8601 time or date, or epoch milliseconds',
);

export const scopeSchema = z.object({
  files: z.array(pathSchema).nullish().describe('Files that get room before anything else'),
  directories: z.array(z.string().max(1000)).nullish().describe('Folders to keep to'),
  timeRange: z.strictObject({ start: momentSchema.nullish(), end: momentSchema.nullish() }).nullish(),
  query: z.string().max(10_000).nullish().describe('What the context is for: the most relevant comes first'),
});

export const getContextSchema = z.object({
  contextTypes: z
    .array(textSchema(100))
    .min(1)
    .max(100)
    .nullish()
    .describe(
      'Of code, conversation, database, task, knowledge and environment. By default all that you may read.',
    ),
  scope: scopeSchema.nullish().describe('What to look at'),
  maxTokens: z
    .int()
    .min(1)
    .nullish()
    .describe(`${DEFAULT_MAX_TOKENS} by default, and at most ${LIMITS.maxTokens}`),
  priority: z
    .union([z.enum(Object.keys(PRIORITIES) as (keyof typeof PRIORITIES)[]), z.number()], {
      error: 'expected low, normal, high, urgent or a number',
    })
    .nullish()
    .describe('Orders the requests that wait'),
  contextId: contextIdSchema.nullish().describe('Reads this context again, with its updates'),
  since: contextIdSchema.nullish().describe("An earlier context's id: only what differs from it comes back"),
});
export type GetContext = z.infer<typeof getContextSchema>;

const placeSchema = z.object({
  path: z.string(),
  keys: z
    .array(z.union([z.string(), z.number()]))
    .describe("The path's steps, since a file's name holds slashes"),
});
const changeSchema = placeSchema.extend({ value: z.unknown() });

export const deltaSchema = z.object({
  added: z.array(changeSchema),
  modified: z.array(changeSchema),
  removed: z.array(placeSchema),
});
export type Delta = z.infer<typeof deltaSchema>;

export const contextMetadataSchema = z.object({
  tokenCount: z.number().describe('Of the whole context as JSON'),
  generatedAt: timeSchema,
  ttl: z.number().describe('Seconds for which the id is kept'),
  cached: z.boolean(),
  omitted: z.array(z.string()).describe('The first of the paths that were left out'),
  omittedCount: z.number(),
  shortened: z.array(z.string()).describe('The first of the paths that are shown in a shorter form'),
  shortenedCount: z.number(),
  failedProviders: z.array(z.object({ name: z.string(), code: z.string(), message: z.string() })),
});
export type ContextMetadata = z.infer<typeof contextMetadataSchema>;

export const contextResultSchema = z.object({
  contextId: z.string(),
  context: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('A part for each type. Absent with `since`.'),
  delta: deltaSchema.optional().describe('Only with `since`'),
  metadata: contextMetadataSchema,
});
export type ContextResult = z.infer<typeof contextResultSchema>;

export const updateContextSchema = z.object({
  contextId: contextIdSchema.describe('Of the context to update'),
  updates: z
    .array(
      z.object({
        operation: z.enum(['add', 'update', 'remove']),
        path: pathSchema.describe('Such as /code/files/src/main.js or /conversation/messages/-'),
        value: z.unknown().optional().describe('For a file, {content}'),
      }),
    )
    .describe('All apply, in order, or none does'),
});
export type UpdateContext = z.infer<typeof updateContextSchema>;

export const updateResultSchema = z.object({
  contextId: z.string(),
  applied: z.number(),
  updatedAt: timeSchema,
});
export type UpdateResult = z.infer<typeof updateResultSchema>;

export const messageIdSchema = z.union([z.string().max(200), z.number()]);

const call = { method: z.string().max(100).nullish(), params: z.unknown().optional() };

export const requestMessageSchema = z.object({
  version: z.coerce
    .string()
    .regex(/^1(\.\d+)*$/, `expected ${PROTOCOL_VERSION}`)
    .nullish(),
  type: z.literal('request'),
  id: messageIdSchema.nullish(),
  ...call,
  payload: z.object(call).nullish(),
});

const envelopeSchema = z.object({
  version: z.literal(PROTOCOL_VERSION),
  type: z.literal('response'),
  id: messageIdSchema,
  timestamp: timeSchema,
  source: z.string(),
  target: z.string(),
});

export const responseMessageSchema = z.discriminatedUnion('status', [
  envelopeSchema.extend({ status: z.literal('success'), result: z.unknown() }),
  envelopeSchema.extend({
    status: z.literal('error'),
    error: z.object({ code: z.string(), message: z.string(), details: z.record(z.string(), z.unknown()) }),
  }),
]);
export type ResponseMessage = z.infer<typeof responseMessageSchema>;

export const permissionSchema = z.object({ name: z.string(), restricted: z.boolean(), granted: z.boolean() });
export type Permission = z.infer<typeof permissionSchema>;

export const grantsSchema = z.object({ grants: z.record(z.string().max(100), z.boolean()) });
export type Grants = z.infer<typeof grantsSchema>;
