import { idSchema, textSchema, timeSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const ACTIONS = {
  login: ['login.password', 'login.company'],
  change: [
    'user.add',
    'user.change',
    'user.disable',
    'user.enable',
    'user.attach_company',
    'user.detach_company',
    'user.permissions',
    'provider.change',
    'integration.change',
    'alias.delete',
  ],
  write: ['ekuaibao.create', 'ekuaibao.submit', 'mcp.call'],
} as const;

const actionSchema = z.enum([...ACTIONS.login, ...ACTIONS.change, ...ACTIONS.write]);
export type Action = z.infer<typeof actionSchema>;

export const auditKindSchema = z.enum(['login', 'change', 'write']);

export const auditOutcomeSchema = z
  .enum(['success', 'failure', 'unknown'])
  .describe('An outside write is `unknown` from before it is sent until the other system answers');
export type AuditOutcome = z.infer<typeof auditOutcomeSchema>;

const detailsSchema = z.record(z.string(), z.union([z.string(), z.boolean(), z.null()]));
export type Details = z.infer<typeof detailsSchema>;

export const auditQuerySchema = z.object({
  kind: auditKindSchema.optional(),
  outcome: auditOutcomeSchema.optional(),
  username: textSchema(200).optional().describe('What this user did, and what was done to their account'),
  before: z.coerce.number().pipe(idSchema).optional().describe('The `next` of the page before'),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});
export type AuditQuery = z.infer<typeof auditQuerySchema>;

const auditEntrySchema = z.object({
  id: idSchema,
  time: timeSchema,
  action: actionSchema,
  outcome: auditOutcomeSchema,
  actor: z
    .string()
    .nullable()
    .describe('A username. Null for a failed login, and for what was done on the server.'),
  target: z.string().nullable(),
  details: detailsSchema,
  address: z.string().nullable().describe("The client's"),
  request_id: z.string().nullable(),
  task_id: z.string().nullable(),
});
export type AuditEntryView = z.infer<typeof auditEntrySchema>;

export const auditPageSchema = z.object({
  entries: z.array(auditEntrySchema).describe('The latest first'),
  next: idSchema.nullable().describe('Null on the last page'),
  retention_days: z.int().nullable().describe('Null when entries are kept for good'),
});
export type AuditPage = z.infer<typeof auditPageSchema>;
