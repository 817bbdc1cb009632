import { idSchema, languageSchema, leftOutSchema, textSchema, timeSchema } from '@app/core/core.contract.js';
import { columnSchema } from '@app/sheets/reading.contract.js';
import { z } from 'zod';
import { sessionChoiceSchema } from './analyst.contract.js';
import { chartLayoutSchema } from './charts.contract.js';
import { periodSchema } from './tools.contract.js';

const nameSchema = textSchema(200);

const partSchema = z.enum(['year', 'quarter', 'month']);
export type Part = z.infer<typeof partSchema>;

const slotSchema = z.strictObject({
  kind: z.enum(['table', 'column', 'label', 'period', 'parameter']),
  as: z.enum(['name', 'text', 'number']).describe('How the code writes it'),
  value: z.string().describe('What stood here when it was saved, or the name of the parameter'),
  step: periodSchema.optional().describe('What a date moves by'),
  part: partSchema.optional().describe('What a bare number counts'),
  year_of: z.array(z.string()).optional().describe('The months or quarters that a year is tested with'),
});
export type Slot = z.infer<typeof slotSchema>;

const stepSchema = z.strictObject({
  language: z.enum(['sql', 'python']),
  title: z.string().optional(),
  code: z.array(z.union([z.string(), slotSchema])),
  shown: z.boolean().describe('Whether the report has its tables'),
  percent_columns: z.array(z.number()).describe('Where the fractions stand that are shown as percentages'),
  charts: z.array(
    z.strictObject({
      result: z.number().describe('Which of its results, from 0'),
      layout: chartLayoutSchema,
    }),
  ),
});
export type Step = z.infer<typeof stepSchema>;

const neededTableSchema = z.strictObject({
  name: z.string(),
  sheet: z.string(),
  any_name: z.boolean().describe('Whether the only table of the new files takes its place'),
  columns: z.array(columnSchema.pick({ name: true, type: true, unit: true })),
});
export type NeededTable = z.infer<typeof neededTableSchema>;

const placeSchema = z.strictObject({ table: z.string(), column: z.string() });
export type Place = z.infer<typeof placeSchema>;

const savedParameterSchema = z.strictObject({
  name: z.string(),
  kind: z.enum(['filter', 'fixed']).describe('`fixed` may be out of date, and cannot be moved safely'),
  type: z.enum(['text', 'number']),
  value: z.string(),
  among: placeSchema.optional().describe('The column that should hold the value'),
  lists_all: z.boolean().optional().describe('The parameters of that column named every value that it had'),
});
export type SavedParameter = z.infer<typeof savedParameterSchema>;

export const recipeSchema = z
  .strictObject({
    version: z.literal(1),
    name: nameSchema,
    language: languageSchema,
    tables: z.array(neededTableSchema),
    active_table: z.string().optional().describe('What `df` stands for in Python'),
    period: z
      .strictObject({
        value: z.string(),
        columns: z
          .array(placeSchema.extend({ part: partSchema.optional() }))
          .describe('Where to find the latest'),
      })
      .optional(),
    parameters: z.array(savedParameterSchema),
    steps: z.array(stepSchema).min(1).max(100),
  })
  .meta({ id: 'Recipe' });
export type Recipe = z.infer<typeof recipeSchema>;

export const saveRequestSchema = z.object({
  task_id: z.uuid(),
  name: nameSchema.optional().describe('By default, the question'),
});
export type SaveRequest = z.infer<typeof saveRequestSchema>;

export const renameSchema = z.object({ name: nameSchema });
export type Rename = z.infer<typeof renameSchema>;

export const savedAnalysisSchema = z
  .object({
    id: idSchema,
    name: z.string(),
    sheets: z.array(z.string()),
    parameters: z.array(z.string()),
    internal_only: z.boolean().describe('It was made from an internal-only file'),
    created_at: timeSchema,
  })
  .meta({ id: 'SavedAnalysis' });
export type SavedAnalysisView = z.infer<typeof savedAnalysisSchema>;

export const savedListSchema = z.object({
  saved_analyses: z.array(savedAnalysisSchema),
  left_out: leftOutSchema,
});
export type SavedList = z.infer<typeof savedListSchema>;

const valueSchema = z.union([textSchema(1000), z.number()]);

export const previewRequestSchema = z.object({
  file_ids: z.array(idSchema).min(1).max(20).describe('The files to run it on'),
  parameters: z
    .record(z.string(), valueSchema)
    .default({})
    .describe(
      'By name, such as {"period": "2025-03"}. The period defaults to the latest in the files, and the others to their saved values.',
    ),
  mapping: z
    .record(z.string(), textSchema(1000))
    .default({})
    .describe('From a saved column or sheet to the one that takes its place'),
});
export type PreviewRequest = z.infer<typeof previewRequestSchema>;
export type Choices = Omit<PreviewRequest, 'file_ids'>;

export const runRequestSchema = previewRequestSchema.extend({
  session_id: sessionChoiceSchema,
});
export type RunRequest = z.infer<typeof runRequestSchema>;

export const savedRunSchema = runRequestSchema.extend({
  saved_analysis_id: idSchema.describe('The `id` from list_saved_analyses'),
});
export type SavedRun = z.infer<typeof savedRunSchema>;

const parameterSchema = z.object({
  name: z.string(),
  kind: z.enum(['period', 'sheet', 'filter', 'fixed']),
  value: z.string().nullable().describe('What the run will use. Null when it has to be given.'),
  saved_value: z.string(),
  options: z.array(z.string()).describe('Some values that the files hold'),
});
export type Parameter = z.infer<typeof parameterSchema>;

const missingSchema = z.object({
  kind: z.enum(['period', 'sheet', 'column']),
  name: z.string().describe('Its key in `mapping`, or for a period in `parameters`'),
  text: z.string(),
  suggestion: z.string().nullable(),
  options: z.array(z.string()),
});
export type Missing = z.infer<typeof missingSchema>;

export const previewSchema = z
  .object({
    parameters: z.array(parameterSchema),
    missing: z.array(missingSchema).describe('A run computes nothing until this is empty'),
    notes: z.array(z.string()),
  })
  .meta({ id: 'RunPreview' });
export type Preview = z.infer<typeof previewSchema>;
