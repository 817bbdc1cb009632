import { idSchema, leftOutSchema, optionalText, textSchema } from '@app/core/core.contract.js';
import { z } from 'zod';
import { resultSchema, sessionChoiceSchema } from './analyst.contract.js';
import { chartInputSchema, chartTypeSchema } from './tools.contract.js';

const EXAMPLE = { file_ids: [1], sql: 'SELECT "Region", sum("Revenue") AS "Revenue" FROM df GROUP BY ALL' };

export const querySchema = z
  .strictObject({
    file_ids: z
      .array(idSchema)
      .min(1)
      .max(20)
      .describe("The files whose tables the query reads. `df` is the first file's first table."),
    sql: textSchema(20_000).describe(`One DuckDB SELECT statement, such as ${EXAMPLE.sql}`),
  })
  .meta({ example: EXAMPLE });
export type Query = z.infer<typeof querySchema>;

export const queryReplySchema = z.object({ results: z.array(resultSchema), left_out: leftOutSchema });
export type QueryReply = z.infer<typeof queryReplySchema>;

const { x, y, color, horizontal } = chartInputSchema.shape;

export const chartRequestSchema = querySchema
  .extend({
    type: chartTypeSchema.describe(
      'line for a trend, bar to compare, pie for shares, scatter for two measures, heatmap for two groupings, waterfall for steps that add up',
    ),
    title: optionalText(200).describe(
      "What is shown, with any filter or period, in the user's language. It also names a new session. State no findings in it.",
    ),
    x: x.describe(
      "The result's column of labels or periods, or a scatter's horizontal measure. By default, the first.",
    ),
    y: y.describe(
      "The result's number columns to draw, each as a series. By default, all but `x` and `color`.",
    ),
    color: color.describe("The result's column that splits one `y` into series, or gives a heatmap's rows"),
    horizontal: horizontal.describe('Whether bars lie down. By default, when their labels are long.'),
    session_id: sessionChoiceSchema,
  })
  .meta({ example: { ...EXAMPLE, type: 'bar' } });
export type ChartRequest = z.infer<typeof chartRequestSchema>;
