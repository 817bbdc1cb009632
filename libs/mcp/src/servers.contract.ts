import { textSchema } from '@app/core/core.contract.js';
import { formFieldSchema } from '@app/core/form.contract.js';
import { z } from 'zod';

export const serverSchema = z.object({ name: z.string() }).meta({ id: 'Server' });
export type ServerView = z.infer<typeof serverSchema>;

const serverToolSchema = z
  .object({
    name: z.string(),
    title: z.string(),
    description: z.string().describe('Plain text, from the server'),
    input_schema: z.record(z.string(), z.unknown()),
    fields: z.array(formFieldSchema).describe('The arguments that fit a form'),
    json_fields: z
      .array(formFieldSchema.pick({ name: true, title: true, description: true, required: true }))
      .describe('The other arguments, such as lists and objects'),
  })
  .meta({ id: 'ServerTool' });
export type ServerTool = z.infer<typeof serverToolSchema>;

export const serverToolsSchema = z.object({
  tools: z.array(serverToolSchema),
  missing: z.array(z.string()).describe('Tools that are allowed, and that the server does not offer'),
});
export type ServerTools = z.infer<typeof serverToolsSchema>;

export const serverCallSchema = z.object({
  server: textSchema(200),
  tool: textSchema(200),
  arguments: z.record(z.string(), z.unknown()).default({}),
});
export type ServerCall = z.infer<typeof serverCallSchema>;

const tableSchema = z.object({
  name: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
});
export type ResultTable = z.infer<typeof tableSchema>;

export const serverResultSchema = serverCallSchema.pick({ server: true, tool: true }).extend({
  text: z.string().describe('Plain text, from the server'),
  structured: z.unknown().optional().describe("The tool's `structuredContent`"),
  tables: z.array(tableSchema).describe('Found in `structured` or `text`'),
  notes: z.array(z.string()).describe('What was cut or left out'),
});
export type ServerResult = z.infer<typeof serverResultSchema>;
