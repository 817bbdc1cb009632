import { type Activity, idSchema, timeSchema } from '@app/core/core.contract.js';
import { type Form, formSchema } from '@app/core/form.contract.js';
import { z } from 'zod';

export type TaskEvent<Result = object> =
  | Activity
  | { type: 'input_required'; form: Form }
  | ({ type: 'done' } & Result)
  | { type: 'error'; code: string; text: string };

const inputRequiredSchema = z
  .object({ status: z.literal('input_required'), task_id: z.uuid(), form: formSchema })
  .meta({ id: 'InputRequired' });

export type Outcome<Result> =
  ({ status: 'done'; task_id: string } & Result) | z.infer<typeof inputRequiredSchema>;

/** Of a task that was still at work when its caller had to stop waiting. */
export const runningSchema = z.object({ status: z.literal('running'), task_id: z.uuid() });
export type Running = z.infer<typeof runningSchema>;

export function outcomeSchema(result: z.ZodObject = z.looseObject({})): z.ZodType {
  return z.union([result.extend({ status: z.literal('done'), task_id: z.uuid() }), inputRequiredSchema]);
}

export const startedTaskSchema = z.object({ task_id: z.uuid(), session_id: idSchema.nullable() });
export type StartedTask = z.infer<typeof startedTaskSchema>;

export const taskStatusSchema = startedTaskSchema
  .extend({
    status: z.enum(['running', 'input_required', 'done', 'error', 'cancelled']),
    event_count: z.number(),
    result: z.record(z.string(), z.unknown()).nullable().describe('The done event'),
    form: formSchema.optional(),
  })
  .meta({ id: 'TaskStatus' });
export type TaskStatus = z.infer<typeof taskStatusSchema>;

export const openFormSchema = startedTaskSchema
  .extend({ form: formSchema, expires_at: timeSchema.describe('When it counts as cancelled') })
  .meta({ id: 'OpenForm' });
export type OpenForm = z.infer<typeof openFormSchema>;

export const eventCursorSchema = z.object({
  after: z.coerce.number().pipe(idSchema).default(0).describe('Skip this many events'),
});
export type EventCursor = z.infer<typeof eventCursorSchema>;
