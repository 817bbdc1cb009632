import { idSchema } from '@app/core/core.contract.js';
import { columnSchema } from '@app/sheets/reading.contract.js';
import { z } from 'zod';

const nameSchema = z.string().min(1).max(300);

export const periodSchema = z.enum(['day', 'month', 'quarter', 'year']);
export type Period = z.infer<typeof periodSchema>;

export const aggregateSchema = z.enum(['sum', 'mean', 'count', 'max', 'min']);
export type Aggregate = z.infer<typeof aggregateSchema>;

export const filterSchema = z
  .strictObject({
    column: nameSchema,
    op: z.enum(['=', '!=', '>', '>=', '<', '<=', 'empty', 'not_empty']).default('='),
    values: z
      .array(z.union([z.string().max(1000), z.number(), z.boolean()]))
      .max(1000)
      .default([])
      .describe('= and != take several. A date is a period: 2025, 2025-Q2, 2025-03 or 2025-03-15.'),
  })
  .meta({ id: 'Filter' });
export type Filter = z.infer<typeof filterSchema>;

export const selectionSchema = z.strictObject({
  table: nameSchema.optional().describe('By default, `df`'),
  filters: z.array(filterSchema).max(20).default([]).describe('A row has to pass them all'),
});
export type Selection = z.infer<typeof selectionSchema>;

export const profilerInputSchema = selectionSchema.extend({
  check: z.enum(['all', 'overview', 'missing', 'outliers', 'duplicates']).default('all'),
  columns: z.array(nameSchema).max(500).optional(),
});
export type ProfilerInput = z.infer<typeof profilerInputSchema>;

export const statisticsInputSchema = selectionSchema.extend({
  kind: z.enum(['year_on_year', 'period_on_period', 'trend', 'share', 'correlation']),
  value: nameSchema.optional().describe('The column to measure'),
  aggregate: aggregateSchema.default('sum'),
  date: nameSchema.optional(),
  period: periodSchema.optional(),
  by: nameSchema.optional().describe('The column to group by'),
  columns: z.array(nameSchema).max(30).optional().describe('For a correlation'),
});
export type StatisticsInput = z.infer<typeof statisticsInputSchema>;

export const chartTypeSchema = z.enum(['line', 'bar', 'pie', 'scatter', 'heatmap', 'waterfall']);
export type ChartType = z.infer<typeof chartTypeSchema>;

export const chartInputSchema = selectionSchema.extend({
  type: chartTypeSchema,
  result: nameSchema.optional().describe('An earlier result, such as r1, to draw in place of a table'),
  x: nameSchema.optional(),
  period: periodSchema.optional().describe('When x is a date'),
  y: z.array(nameSchema).max(30).optional().describe('The columns to measure'),
  aggregate: aggregateSchema.optional(),
  color: nameSchema.optional().describe("The column that forms the series, or a heatmap's rows"),
  horizontal: z.boolean().optional(),
});
export type ChartInput = z.infer<typeof chartInputSchema>;

export const toolCallSchema = z.strictObject({ name: nameSchema, input: z.looseObject({}).default({}) });
export type ToolCall = z.infer<typeof toolCallSchema>;

export const toolViewSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    keywords: z.array(z.string()),
    input_schema: z.looseObject({}).describe('JSON Schema'),
  })
  .meta({ id: 'Tool' });
export type ToolView = z.infer<typeof toolViewSchema>;

export const toolRequestSchema = z
  .object({
    session_id: idSchema.nullish().describe('Without one, a new session is made'),
    file_ids: z.array(idSchema).max(20).default([]).describe("When empty, the session's files are used"),
    input: toolCallSchema.shape.input.describe("Follows the tool's `input_schema`"),
  })
  .meta({ id: 'ToolRequest', example: { file_ids: [1], input: { check: 'missing' } } });
export type ToolRequest = z.infer<typeof toolRequestSchema>;

export const tableChoiceSchema = z
  .object({
    tables: z.array(
      z.object({
        name: z.string(),
        file_name: z.string(),
        sheet: z.string(),
        rows: z.number(),
        columns: z.array(
          columnSchema.pick({ name: true, type: true, unit: true }).extend({
            grain: periodSchema.optional().describe('In a long table: the period that each date stands for'),
          }),
        ),
        sources: z.array(z.string()).describe('For a long table: the tables that it shows in another shape'),
        notes: z.array(z.string()).describe('For a long table: what it holds and leaves out'),
      }),
    ),
    notes: z.array(z.string()).describe('Why some periods are in no long table'),
  })
  .meta({ id: 'TableChoice' });
export type TableChoice = z.infer<typeof tableChoiceSchema>;
