import { z } from 'zod';
import { type FaultCode, ModelFault } from './model-fault.js';
import type { Usage } from './model-request.js';
import { providerFault } from './provider-error.js';
import { ThoughtFilter } from './thought-filter.js';

const textParts = z
  .array(z.object({ text: z.string().optional() }))
  .transform((parts) => parts.map(({ text }) => text).join(''));

const messageSchema = z.object({
  content: z.union([z.string(), textParts]).nullish(),
  reasoning: z.string().nullish().catch(null),
  reasoning_content: z.string().nullish().catch(null),
});

/** One event of a stream, which has `delta`, or a whole reply, which has `message`. */
const eventSchema = z.object({
  object: z.unknown().optional(),
  error: z.unknown().optional(),
  choices: z
    .array(
      z.object({
        delta: messageSchema.nullish(),
        message: messageSchema.nullish(),
        finish_reason: z.string().nullish(),
        error: z.unknown().optional(),
      }),
    )
    .nullish(),
  // A server that counts nothing may send zeros, and no prompt is empty.
  usage: z
    .object({ prompt_tokens: z.int32().min(1), completion_tokens: z.int32().min(0) })
    .nullish()
    .catch(null),
});

const BAD_ENDINGS = new Map<string, FaultCode>([
  ['length', 'OUTPUT_CUT_OFF'],
  ['content_filter', 'MODEL_MODERATION'],
  ['error', 'MODEL_FAILED'],
  ['abort', 'MODEL_FAILED'],
  ['insufficient_system_resource', 'MODEL_FAILED'],
]);

// Far beyond any real reply. It keeps a model that never stops from filling the memory.
const MAX_LENGTH = 500_000;

/** One reply, put together from the events that a provider sends. */
export class Reply {
  /** All content as it came, thoughts included. */
  content = '';
  /** The thoughts that came in a field of their own. */
  reasoning = '';
  usage: Usage | undefined;
  private finishReason: string | undefined;
  private readonly thoughts: ThoughtFilter;

  constructor(
    startsInThought: boolean,
    private readonly onText: (piece: string) => void,
  ) {
    this.thoughts = new ThoughtFilter(startsInThought);
  }

  add(data: unknown): void {
    const event = eventSchema.safeParse(data).data;
    if (!event) throw new ModelFault('MODEL_BAD_REPLY');
    const choice = event.choices?.[0];
    const error = event.error ?? choice?.error ?? (event.object === 'error' && data);
    if (error) throw providerFault(error);

    if (event.usage) {
      this.usage = {
        promptTokens: event.usage.prompt_tokens,
        completionTokens: event.usage.completion_tokens,
      };
    }
    if (choice?.finish_reason) this.finishReason = choice.finish_reason;

    const message = choice?.delta ?? choice?.message;
    // A whole message is known to be complete, with or without a finish reason.
    if (message && !choice?.delta) this.finishReason ??= 'stop';
    const reasoning = [message?.reasoning, message?.reasoning_content].find(Boolean);
    if (reasoning) this.addReasoning(reasoning);
    if (message?.content) this.addContent(message.content);
  }

  /** Returns the answer. The end of a stream, even `[DONE]`, does not show that the model finished. */
  finish(): string {
    if (!this.finishReason) throw new ModelFault('MODEL_INTERRUPTED');
    const badEnding = BAD_ENDINGS.get(this.finishReason);
    if (badEnding) throw new ModelFault(badEnding, `finish_reason: ${this.finishReason}`);

    this.show(this.thoughts.flush());
    const { answer } = this.thoughts;
    if (!answer) throw new ModelFault('MODEL_EMPTY_REPLY');
    return answer;
  }

  private addReasoning(piece: string): void {
    if (this.reasoning.length < MAX_LENGTH) this.reasoning += piece;
    this.thoughts.reasoningCameApart();
  }

  private addContent(piece: string): void {
    this.content += piece;
    if (this.content.length > MAX_LENGTH) throw new ModelFault('OUTPUT_CUT_OFF');
    // PostgreSQL cannot store NUL.
    this.show(this.thoughts.push(piece.replaceAll('\0', '')));
  }

  private show(text: string): void {
    if (text) this.onText(text);
  }
}
