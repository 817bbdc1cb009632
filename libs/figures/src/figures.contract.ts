import { z } from 'zod';

export const KEPT_ROWS = 1000;

export const resultSchema = z
  .object({
    id: z.string(),
    title: z.string().optional(),
    language: z.enum(['sql', 'python']),
    code: z.string(),
    columns: z.array(z.string()),
    units: z.array(z.string().nullable()).describe('One for each column, where the file states it'),
    rows: z
      .array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])))
      .describe('At most 1,000. Exact decimals are strings.'),
    row_count: z.number(),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'Result' });
export type Result = z.infer<typeof resultSchema>;

export const figureSchema = z
  .object({
    text: z.string(),
    offset: z.number().describe('Where the text starts in the reply, in UTF-16 code units'),
    verified: z.boolean(),
    result: z.string().optional().describe('The id of the result that holds the figure'),
    row: z.number().optional().describe("Absent when the figure is the result's row count"),
    column: z.string().optional(),
    belongs_to: z
      .string()
      .optional()
      .describe(
        'Of an unverified figure that stands beside the wrong label: the label or column of the cell that holds it',
      ),
  })
  .meta({ id: 'Figure' });
export type Figure = z.infer<typeof figureSchema>;

/** Written into the text after each figure that has no source. */
export const UNVERIFIED_MARK = { en: ' (⚠ unverified)', zh: '（⚠ 未核实）' } as const;
