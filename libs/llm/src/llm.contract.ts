import { providerSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const assistantSchema = z.enum(['analyst', 'ekuaibao', 'bip']);
export type Assistant = z.infer<typeof assistantSchema>;

/** What an admin can pin to a provider: an assistant, or the answers from a project's context. */
const pinnableSchema = z.enum([...assistantSchema.options, 'context']);
export type Pinnable = z.infer<typeof pinnableSchema>;

const providerViewSchema = z.object({ provider: providerSchema, label: z.string(), model: z.string() });

export const providerSettingsSchema = z
  .object({
    provider: providerSchema,
    label: z.string(),
    model: z.string().nullable().describe('Null when this provider is not configured, so that rules answer'),
    available: z.array(providerViewSchema).describe('The configured providers'),
    pins: z.record(pinnableSchema, providerSchema.nullable()),
    users_may_choose: z.boolean(),
  })
  .meta({ id: 'ProviderSettings' });
export type ProviderSettings = z.infer<typeof providerSettingsSchema>;

export const providerChangeSchema = z.strictObject({
  provider: providerSchema.optional(),
  pins: z.partialRecord(pinnableSchema, providerSchema.nullable()).optional().describe('Null removes a pin'),
  users_may_choose: z.boolean().optional(),
});
export type ProviderChange = z.infer<typeof providerChangeSchema>;

export const testResultSchema = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), duration_ms: z.int() }),
  z.object({ ok: z.literal(false), code: z.string(), message: z.string() }),
]);
export type TestResult = z.infer<typeof testResultSchema>;
