import { idSchema, leftOutSchema, optionalText, textSchema } from '@app/core/core.contract.js';
import { figureSchema, resultSchema } from '@app/figures/figures.contract.js';
import { outcomeSchema } from '@app/tasks/tasks.contract.js';
import { z } from 'zod';

export const bipQuestionSchema = z
  .object({
    user_question: textSchema(2000).describe('The question, in English or Chinese'),
    target_bip_api_path: optionalText(200).describe(
      'A known resource, as students or /nova-api/students. Without one, it is chosen from the question.',
    ),
    item_id: z
      .union([z.string().max(100), z.number().int()])
      .nullish()
      .describe('Narrows the answer to the item with this id'),
    session_id: idSchema.nullish().describe('From an earlier reply, to ask a follow-up question'),
  })
  .meta({ id: 'BipQuestion', example: { user_question: 'How many competitions are open next month?' } });
export type BipQuestion = z.infer<typeof bipQuestionSchema>;

export const bipResultSchema = resultSchema
  .extend({
    row_links: z
      .array(z.string().nullable())
      .optional()
      .describe("For each row, the portal's own page, where the rows are the portal's records"),
  })
  .meta({ id: 'BipResult' });
export type BipResult = z.infer<typeof bipResultSchema>;

export const bipAnswerSchema = z.object({
  session_id: idSchema,
  answer: z.string().describe('Markdown'),
  answered: z.boolean(),
  mode: z.enum(['model', 'rules']),
  data_source: z.string().describe('The main path used, such as /nova-api/students. Empty when none fits.'),
  complete: z.boolean().describe('False when rows are missing. The answer then says how many were read.'),
  results: z.array(bipResultSchema),
  figures: z.array(figureSchema),
  links: z.array(z.object({ label: z.string(), url: z.string() })).describe("The portal's own pages"),
  left_out: leftOutSchema,
});
export type BipAnswer = z.infer<typeof bipAnswerSchema>;

export const bipOutcomeSchema = outcomeSchema(bipAnswerSchema).meta({ id: 'BipAnswer' });
