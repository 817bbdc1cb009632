import { findingStatusSchema, idSchema, timeSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const integrationSchema = z.object({ name: z.string(), title: z.string() });
export type Integration = z.infer<typeof integrationSchema>;

export const checkResultSchema = z.object({
  name: z.string(),
  findings: z.array(z.object({ status: findingStatusSchema, text: z.string() })),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

export const periodSchema = z.object({
  from: z.iso.date().describe('The first day'),
  to: z.iso.date().describe('The last day, which counts whole'),
  time_zone: z.string().max(100).optional().describe("Such as Asia/Shanghai. The server's own by default."),
});
export type Period = z.infer<typeof periodSchema>;

export const countsSchema = z
  .object({
    analyst_tasks: z.int(),
    ekuaibao_tasks: z.int(),
    bip_tasks: z.int(),
    other_tasks: z.int().describe('Calls to the tools of other MCP servers'),
    model_calls: z.int(),
    estimated_calls: z.int().describe('Those of the calls whose tokens Atrium had to count itself'),
    prompt_tokens: z.int(),
    completion_tokens: z.int(),
  })
  .meta({ id: 'UsageCounts' });
export type Counts = z.infer<typeof countsSchema>;

const userUsageSchema = z.object({
  user: z
    .object({ id: idSchema, username: z.string(), display_name: z.string() })
    .nullable()
    .describe('Null for model calls that no user asked for'),
  total: countsSchema,
  days: z.array(z.object({ day: z.iso.date(), counts: countsSchema })),
});
export type UserUsage = z.infer<typeof userUsageSchema>;

export const usageSchema = z.object({
  time_zone: z.string(),
  calls_since: timeSchema.nullable().describe('When the first model call was recorded'),
  total: countsSchema,
  days: userUsageSchema.shape.days.describe('The latest first. A day with no use is left out.'),
  users: z.array(userUsageSchema).describe('The most tokens first. A user with no use is left out.'),
});
export type Usage = z.infer<typeof usageSchema>;

const useSchema = z.object({ used: z.int(), limit: z.int().nullable().describe('Null when there is none') });
export type Use = z.infer<typeof useSchema>;

export const limitsSchema = z.object({
  storage_bytes: useSchema,
  running_tasks: useSchema,
  daily_tokens: useSchema.extend({ resets_at: timeSchema }),
});
export type Limits = z.infer<typeof limitsSchema>;
