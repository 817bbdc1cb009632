import { AppError, type Capability, type ErrorReply, type Language } from '@app/core';
import { formSchema } from '@app/core/form.contract.js';
import { z } from 'zod';
import { safeError } from './rpc-error.js';

/** In characters of JSON. A result is sent twice, and hosted clients cut off at about 150,000. */
const MAX_RESULT_LENGTH = 60_000;
const ROOM_FOR_ADDITIONS = 500;

const portalUrl = z.string().describe('The page where the user sees this, with its charts or its form');

export type Reply = Record<string, unknown> & { portal_url?: string };

export type ToolResult = {
  content: { type: 'text'; text: string }[];
  structuredContent?: Reply;
  isError?: true;
};

export function succeeded(reply: Reply): ToolResult {
  const text = JSON.stringify(reply);
  if (text.length > MAX_RESULT_LENGTH) throw tooLarge(reply.portal_url);
  return { content: [{ type: 'text', text }], structuredContent: reply };
}

/** With no `structuredContent`, which clients would hold against the output schema. */
export function failed(thrown: unknown, language: Language): ToolResult {
  const { code, message } = safeError(thrown, language);
  const reply: ErrorReply = { error: { code, message } };
  return { content: [{ type: 'text', text: JSON.stringify(reply) }], isError: true };
}

export function abridged(output: object, capability: Pick<Capability, 'abridge'>): object {
  return capability.abridge?.(output, MAX_RESULT_LENGTH - ROOM_FOR_ADDITIONS) ?? output;
}

export function sessionUrl(output: object, origin: string): string | undefined {
  const id = 'session_id' in output ? output.session_id : undefined;
  return typeof id === 'number' ? `${origin}/sessions/${id}` : undefined;
}

export function directReplySchema(output: z.ZodType): z.ZodType {
  const hasSession = output instanceof z.ZodObject && 'session_id' in output.shape;
  return hasSession ? output.extend({ portal_url: portalUrl.optional() }) : output;
}

export function taskReplySchema(output?: z.ZodType): z.ZodType {
  const of = (status: string, next: string): z.ZodRawShape => ({
    status: z.literal(status).describe(next),
    task_id: z.string(),
    portal_url: portalUrl,
  });
  return z.union([
    (output instanceof z.ZodObject ? output : z.looseObject({})).safeExtend(
      of('done', 'The work is finished'),
    ),
    z.object({
      ...of('input_required', 'Put the form to the user, then call answer_task'),
      form: formSchema,
    }),
    z.object(of('running', 'Call get_task to go on waiting')),
  ]);
}

function tooLarge(url: string | undefined): AppError {
  return new AppError('bad_input', 'RESULT_TOO_LARGE', {
    en: `The call succeeded, but its result is too large to send. ${url ? `It is at ${url}` : 'Ask for less.'}`,
    zh: `调用已成功，但结果过大，无法发送。${url ? `请在此查看：${url}` : '请缩小范围。'}`,
  });
}
