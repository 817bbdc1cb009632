import { idSchema, textSchema, timeSchema } from '@app/core/core.contract.js';
import { correctionsSchema, readingSchema } from '@app/sheets/reading.contract.js';
import { z } from 'zod';

export const fileNameSchema = textSchema(255).normalize();

export const fileSchema = z
  .object({
    id: idSchema,
    name: z.string(),
    size: z.number(),
    type: z.string().describe('The format that was read, such as xlsx or csv'),
    sheets: z.array(z.string()).describe('The names of the sheets that hold a table'),
    rows: z.number().describe('Data rows of all tables together'),
    cols: z.number().describe('Columns of the widest table'),
    internal_only: z.boolean(),
    uploaded_at: timeSchema,
  })
  .meta({ id: 'File' });
export type FileView = z.infer<typeof fileSchema>;

const offerSchema = z
  .object({
    file_id: idSchema,
    file_name: z.string(),
    corrections: correctionsSchema.describe('Fitted to this file. Send them to its reading to accept.'),
    notes: readingSchema.shape.notes.describe(
      'What would change (`carried_over`), and what does not fit this file (`not_carried_over`)',
    ),
  })
  .meta({ id: 'Offer' });
export type Offer = z.infer<typeof offerSchema>;

export const fileDetailSchema = fileSchema
  .extend({
    ...readingSchema.shape,
    reader: z.string(),
    merge_count: z.number(),
    version: z.number().describe('Counts the readings of this file, from 1'),
    corrections: correctionsSchema.describe('Those that this version follows'),
    offer: offerSchema
      .optional()
      .describe('For an uncorrected file: your corrections to another with the same layout'),
  })
  .meta({ id: 'FileDetail' });
export type FileDetail = z.infer<typeof fileDetailSchema>;

export const fileChangeSchema = z.object({
  internal_only: z.literal(true, 'can be set, but never taken back').describe('The mark is permanent'),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

export const rowsWantedSchema = z.object({
  table: z.coerce.number().int().min(0).default(0).describe("Its place among the reading's tables, from 0"),
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  version: z.coerce.number().int().min(1).optional().describe('Of the reading. By default, the latest.'),
});
export type RowsWanted = z.infer<typeof rowsWantedSchema>;

export const rowPageSchema = z
  .object({
    rows: z.array(
      z.object({
        row: z.number().describe('Its number in the sheet'),
        cells: z.array(z.string().nullable()),
      }),
    ),
    row_count: z.number().describe('Of the whole table'),
    percentages: z.array(z.number()).describe('The columns, from 0, in which 0.12 stands for 12%'),
  })
  .meta({ id: 'RowPage' });
export type RowPage = z.infer<typeof rowPageSchema>;
