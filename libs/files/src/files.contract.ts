import { idSchema, timeSchema } from '@app/core/core.contract.js';
import { readingSchema } from '@app/sheets/reading.contract.js';
import { z } from 'zod';

export const MAX_UPLOAD_BYTES = 52_428_800;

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

export const fileDetailSchema = fileSchema
  .extend({ ...readingSchema.shape, reader: z.string(), merge_count: z.number() })
  .meta({ id: 'FileDetail' });
export type FileDetail = z.infer<typeof fileDetailSchema>;

export const fileChangeSchema = z.object({
  internal_only: z.literal(true, 'can be set, but never taken back').describe('The mark is permanent'),
});
export type FileChange = z.infer<typeof fileChangeSchema>;
