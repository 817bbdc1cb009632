import {
  idSchema,
  type Language,
  leftOutSchema,
  optionalText,
  providerSchema,
  textSchema,
} from '@app/core/core.contract.js';
import { figureSchema, KEPT_ROWS, type Result, resultSchema } from '@app/figures/figures.contract.js';
import { outcomeSchema } from '@app/tasks/tasks.contract.js';
import { z } from 'zod';
import { chartSchema } from './charts.contract.js';

export const sessionChoiceSchema = idSchema
  .nullish()
  .describe('From an earlier reply, to go on in the same conversation. Without one, a new session is made.');

export const questionSchema = z
  .object({
    message: textSchema(10_000).describe(
      "The question, in Chinese or English, with the file's own column names",
    ),
    session_id: sessionChoiceSchema,
    file_ids: z
      .array(idSchema)
      .max(20)
      .default([])
      .describe("The files to ask about. When empty, the session's files are used."),
    active_table: optionalText(300).describe(
      "The table to ask about, such as df_Sheet1. By default, the first file's first.",
    ),
    provider: providerSchema
      .nullish()
      .describe("Which of the server's models answers, only where an admin lets users choose"),
  })
  .meta({ id: 'Question', example: { message: 'What is the total Revenue by Region?', file_ids: [1] } });
export type Question = z.infer<typeof questionSchema>;

export { KEPT_ROWS, type Result, resultSchema };

export function withUnit(name: string, unit: string | null | undefined): string {
  return unit && !name.includes(unit) ? `${name} (${unit})` : name;
}

export function headersOf({ columns, units }: Result): string[] {
  return columns.map((name, at) => withUnit(name, units[at]));
}

export const agentStepSchema = z.object({
  action: z.enum(['THINK', 'CODE', 'TOOL', 'DONE']),
  turn: z.number().describe('0 for a tool that ran before the first turn'),
  thought: z.string().nullable(),
  code: z.string().nullable(),
  language: resultSchema.shape.language.optional().describe('Of the code of a CODE step'),
  observation: z.string().nullable(),
  failed: z.literal(true).optional().describe('The observation is an error'),
});
export type AgentStep = z.infer<typeof agentStepSchema>;

export const analysisSchema = z.object({
  session_id: idSchema,
  reply: z.string().describe('Markdown'),
  answered: z.boolean(),
  mode: z.enum(['model', 'rules']),
  results: z.array(resultSchema),
  figures: z.array(figureSchema),
  charts: z.array(chartSchema),
  agent_steps: z.array(agentStepSchema),
  agent_turns: z.number(),
  left_out: leftOutSchema,
});
export type Analysis = z.infer<typeof analysisSchema>;

export const analysisOutcomeSchema = outcomeSchema(analysisSchema).meta({ id: 'Analysis' });

/** What an answer was computed from, so that its results can be computed again. */
export interface Basis {
  files: { id: number; version: number }[];
  active_table: string | null;
  language: Language;
}

/** The `metadata` of a user's message. */
export type QuestionMetadata = {
  file_ids: number[];
  /** What it takes to send the message again. The message of a tool or a saved analysis only describes what was run. */
  in_words?: { active_table?: string };
};

/** The `metadata` of an assistant's message: the analysis behind it, or why there is none. */
export type AnswerMetadata =
  (Omit<Analysis, 'session_id' | 'reply'> & { basis: Basis }) | { error: { code: string; message: string } };
