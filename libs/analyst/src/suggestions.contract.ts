import { z } from 'zod';

export const suggestionsSchema = z
  .object({
    active_table: z.string().describe('The table that they are about. Send it with the question.'),
    questions: z.array(z.string()),
  })
  .meta({ id: 'Suggestions' });
export type SuggestedQuestions = z.infer<typeof suggestionsSchema>;
