import { idSchema, leftOutSchema, optionalText, textSchema, timeSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const connectionSchema = z
  .object({
    state: z.enum(['not_configured', 'not_linked', 'ready']),
    message: z.string().optional().describe('What has to be done, unless the state is `ready`'),
    employee: z.string().optional().describe('The name of the linked employee'),
    simulated: z.boolean(),
  })
  .meta({ id: 'ExpenseConnection' });
export type Connection = z.infer<typeof connectionSchema>;

export const employeeLinkSchema = z.discriminatedUnion('state', [
  z.object({ state: z.literal('unlinked') }),
  z.object({ state: z.literal('linked'), employee: z.object({ id: z.string(), name: z.string() }) }),
  z.object({ state: z.enum(['broken', 'unchecked']), message: z.string() }),
]);
export type EmployeeLink = z.infer<typeof employeeLinkSchema>;

const templateSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    stale: z.boolean().describe('Ekuaibao could not be reached, and this is the last stored copy'),
  })
  .meta({ id: 'ExpenseTemplate' });

export const templatesSchema = z.object({ templates: z.array(templateSchema) });
export type TemplateList = z.infer<typeof templatesSchema>;

export const templateChoiceSchema = z.object({
  template: optionalText(200).describe("A template's name or id"),
});

export const templateFieldsSchema = z.object({
  template: templateSchema,
  fields: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      type: z.string(),
      required: z.boolean(),
      max_length: z.number().nullable(),
      description: z.string().describe('What to write in it'),
    }),
  ),
  other_templates: z.array(z.string()).describe('The names of the others that the user may use'),
});
export type TemplateFields = z.infer<typeof templateFieldsSchema>;

const wordsSchema = z.union([textSchema(2000), z.number(), z.boolean()]);
const rowSchema = z.record(z.string(), wordsSchema);

export const expenseRequestSchema = templateChoiceSchema.extend({
  user_input: optionalText(2000).describe("The user's own sentence, in Chinese or English, unchanged"),
  fields: z
    .record(z.string(), z.union([wordsSchema, z.array(wordsSchema).max(50), z.array(rowSchema).max(50)]))
    .optional()
    .describe(
      "From a field's name or label to its value in the user's words. Lines are a list of such maps, each with a `type`.",
    ),
  attachment_ids: z
    .array(z.uuid())
    .max(20)
    .optional()
    .describe('The ids of files that were uploaded to Atrium as attachments'),
});
export type ExpenseRequest = z.infer<typeof expenseRequestSchema>;

export const documentSchema = z
  .object({
    id: z.string(),
    code: z.string(),
    title: z.string(),
    state: z.string().describe("Ekuaibao's own, such as `draft`, `approving`, `rejected` or `paid`"),
    state_text: z.string().describe('The state in plain words'),
    can_submit: z.boolean(),
    template: z.string().nullable(),
    amount: z.string().nullable().describe('In yuan'),
    created_at: timeSchema,
    held_by: z.object({ step: z.string(), names: z.array(z.string()) }).nullable(),
    rejection: z.string().nullable().describe("The approver's reason"),
    fields: z.array(z.object({ name: z.string(), label: z.string(), value: z.string() })),
  })
  .meta({ id: 'ExpenseDocument' });
export type ExpenseDocument = z.infer<typeof documentSchema>;

export const documentCodeSchema = z.object({
  code: textSchema(100).describe("The document's number, such as S26000042"),
});
export type DocumentCode = z.infer<typeof documentCodeSchema>;

export const oneDocumentSchema = z.object({ document: documentSchema });
export type OneDocument = z.infer<typeof oneDocumentSchema>;

export const expenseResultSchema = z.object({
  document: documentSchema.nullable().describe('Null when nothing was made'),
  message: z.string().describe('What happened, and what is left to do'),
});
export type ExpenseResult = z.infer<typeof expenseResultSchema>;

export const documentPageSchema = z.object({
  offset: z.coerce.number().pipe(idSchema).default(0).describe('How many of the newest documents to skip'),
  limit: z.coerce.number().int().min(1).max(100).default(20).describe('The most documents to return'),
});

export type DocumentPage = z.infer<typeof documentPageSchema>;

export const documentsSchema = z.object({
  documents: z.array(documentSchema).describe('Newest first'),
  total: z.number(),
  left_out: leftOutSchema,
});
export type DocumentList = z.infer<typeof documentsSchema>;

export const linkSchema = z.object({ url: z.string().describe('Signs the user in to Ekuaibao, once') });
export type Link = z.infer<typeof linkSchema>;

export const aliasSchema = z
  .object({
    id: idSchema,
    phrase: z.string(),
    field: z.string().describe("The field's label"),
    value: z.string().nullable().describe('What the phrase stands for. Null when it names the field itself.'),
    origin: z.enum(['correction', 'model']),
    importance: z.number().nullable(),
    confidence: z.number().nullable(),
    can_delete: z.boolean(),
  })
  .meta({ id: 'ExpenseAlias' });
export type AliasView = z.infer<typeof aliasSchema>;

export const templateChangeSchema = z
  .object({
    id: idSchema,
    template: z.string(),
    noticed_at: timeSchema,
    added: z.array(z.string()),
    removed: z.array(z.string()),
    altered: z.array(z.string()),
  })
  .meta({ id: 'TemplateChange' });
export type TemplateChange = z.infer<typeof templateChangeSchema>;
