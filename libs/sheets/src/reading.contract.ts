import { z } from 'zod';

/** Something that the reader decided, changed or left out. It is stored, so it is kept in both languages. */
export interface ReadingNote {
  kind: string;
  text: { en: string; zh: string };
  /** Set when the note matters only to work on these columns. */
  columns?: string[];
}

const noteSchema = z.object({ kind: z.string(), text: z.string() }).meta({ id: 'Note' });
export type Note = z.infer<typeof noteSchema>;

const columnTypeSchema = z.enum(['text', 'number', 'date', 'datetime', 'time', 'boolean']);
export type ColumnType = z.infer<typeof columnTypeSchema>;

export const columnSchema = z
  .object({
    name: z.string(),
    letter: z
      .string()
      .optional()
      .describe('Its column in the sheet. The label column of a totals table has none.'),
    type: columnTypeSchema,
    unit: z.string().optional().describe('As the file states it. Values are not scaled by it.'),
    nulls: z.number(),
    distinct: z.number(),
    min: z.string().nullable(),
    max: z.string().nullable(),
    sum: z.string().optional().describe('For a number column'),
    samples: z.array(z.string()).optional().describe("A text column's first different values"),
  })
  .meta({ id: 'Column' });
export type Column = z.infer<typeof columnSchema>;

const contentSchema = z.object({
  name: z.string(),
  rows: z.number(),
  preview: z.array(z.array(z.string().nullable())),
  columns: z.array(columnSchema),
});
export type TableContent = z.infer<typeof contentSchema>;

export const tableSchema = contentSchema
  .extend({
    sheet: z.string(),
    range: z.string(),
    header_rows: z.number(),
    non_data_rows: z
      .array(z.number())
      .describe('Of the rows that `grids` shows in its range, those that are headers, totals or left out'),
    notes: z.array(noteSchema),
    totals: contentSchema
      .extend({ sheet_rows: z.array(z.number()).describe('Where the first 1,000 of them stand') })
      .optional()
      .describe('The subtotal and total rows, as a table of their own whose first column is their label'),
  })
  .meta({ id: 'Table' });
export type Table = z.infer<typeof tableSchema>;

export const rawGridSchema = z
  .object({
    sheet: z.string(),
    row_count: z.number(),
    column_count: z.number(),
    rows: z
      .array(z.object({ row: z.number(), cells: z.array(z.string()) }))
      .describe("The rows around each table's start, end and totals, from column A. Rows count from 1."),
  })
  .meta({ id: 'RawGrid' });
export type RawGrid = z.infer<typeof rawGridSchema>;

export const readingSchema = z.object({
  name: z.string(),
  encoding: z.string().optional().describe('For a text file'),
  notes: z.array(noteSchema),
  tables: z.array(tableSchema),
  grids: z.array(rawGridSchema),
});
export type Reading = z.infer<typeof readingSchema>;

const encodingSchema = z.enum([
  'utf-8',
  'utf-16le',
  'utf-16be',
  'gb18030',
  'big5',
  'shift_jis',
  'windows-1252',
]);
export type Encoding = z.infer<typeof encodingSchema>;

const rowNumbersSchema = z.array(z.number().int().min(1).max(100_000_000)).max(10_000);

const columnCorrectionSchema = z.strictObject({
  type: columnTypeSchema.optional().describe('Cells that do not fit are read as empty, with a note'),
  date_order: z.enum(['day_first', 'month_first']).optional(),
});
export type ColumnCorrection = z.infer<typeof columnCorrectionSchema>;

const tableCorrectionSchema = z.strictObject({
  sheet: z.string().max(255),
  range: z
    .string()
    .regex(
      /^[A-Z]{1,3}[1-9]\d{0,7}:[A-Z]{1,3}([1-9]\d{0,7})?$/,
      'must be like A3:F20, or A3:F to find the last row',
    )
    .describe(
      'With its header. It replaces any table that was found there. A3:F leaves the last row to the reader.',
    ),
  header_rows: z.number().int().min(0).max(20).optional(),
  leave_out_rows: rowNumbersSchema.optional(),
  keep_rows: rowNumbersSchema.optional().describe('Rows that are data, whatever they look like'),
  columns: z
    .record(z.string().regex(/^[A-Z]{1,3}$/), columnCorrectionSchema)
    .optional()
    .describe('By column letter'),
});
export type TableCorrection = z.infer<typeof tableCorrectionSchema>;

export const correctionsSchema = z
  .strictObject({
    encoding: encodingSchema.optional(),
    tables: z.array(tableCorrectionSchema).max(200).default([]),
  })
  .meta({ id: 'Corrections' });
export type Corrections = z.infer<typeof correctionsSchema>;
