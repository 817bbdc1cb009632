import { z } from 'zod';

/** Something that the reader decided, changed or left out. It is stored, so it is kept in both languages. */
export interface ReadingNote {
  kind: string;
  text: { en: string; zh: string };
}

const noteSchema = z.object({ kind: z.string(), text: z.string() }).meta({ id: 'Note' });
export type Note = z.infer<typeof noteSchema>;

export const columnSchema = z
  .object({
    name: z.string(),
    type: z.enum(['text', 'number', 'date', 'datetime', 'time', 'boolean']),
    unit: z.string().optional().describe('As the file states it. Values are not scaled by it.'),
    nulls: z.number(),
    distinct: z.number(),
    min: z.string().nullable(),
    max: z.string().nullable(),
    sum: z.string().optional().describe('For a number column'),
  })
  .meta({ id: 'Column' });
export type Column = z.infer<typeof columnSchema>;

export const tableSchema = z
  .object({
    name: z.string(),
    sheet: z.string(),
    range: z.string(),
    rows: z.number(),
    preview: z.array(z.array(z.string().nullable())),
    columns: z.array(columnSchema),
    notes: z.array(noteSchema),
  })
  .meta({ id: 'Table' });
export type Table = z.infer<typeof tableSchema>;

export const readingSchema = z.object({
  name: z.string(),
  notes: z.array(noteSchema),
  tables: z.array(tableSchema),
});
export type Reading = z.infer<typeof readingSchema>;
