import { z } from 'zod';
import { chartTypeSchema } from './tools.contract.js';

export const chartSchema = z
  .object({
    type: z.enum([...chartTypeSchema.options, 'image']),
    title: z.string(),
    result: z.string().optional().describe('The id of the result that it shows'),
    figure: z.looseObject({}).optional().describe('Plotly JSON'),
    image: z.string().optional().describe('A PNG data URI, for a figure drawn by Python'),
    html: z.string().optional().describe('A fragment for other sites to embed'),
  })
  .meta({ id: 'Chart' });
export type Chart = z.infer<typeof chartSchema>;
