import { figureSchema } from '@app/figures/figures.contract.js';
import { z } from 'zod';
import { resultSchema } from './analyst.contract.js';

const sourceSchema = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  units: resultSchema.shape.units,
  rows: z
    .array(
      z.object({
        file: z.string(),
        sheet: z.string(),
        row: z.number().describe("The row's number in its sheet, counted from 1"),
        cells: resultSchema.shape.rows.element,
      }),
    )
    .describe('At most 1,000'),
  row_count: z.number(),
});
export type FigureSource = z.infer<typeof sourceSchema>;

export const figureTraceSchema = z
  .object({
    figure: figureSchema,
    result: resultSchema.nullable().describe('Null when no result holds the figure'),
    source: sourceSchema.nullable().describe('The rows that the figure was computed from'),
    note: z.string().nullable().describe('Why `source` is null'),
  })
  .meta({ id: 'FigureTrace' });
export type FigureTrace = z.infer<typeof figureTraceSchema>;

export const downloadSchema = z.object({ format: z.enum(['xlsx', 'csv']).default('xlsx') });
export type Download = z.infer<typeof downloadSchema>;
