import { AppError, type FormValue, type Phrase, Suspension } from '@app/core';
import { checkedReply, type UncheckedReply } from './checked-reply.js';
import { type FormRequest, formRequestOf } from './form-request.js';

const MOST_TRIES = 3;

/** Shows a form to a person. After a wrong value it is called again, with the `problem` that names it. */
export type ElicitationHandler = (
  request: FormRequest,
  problem?: Phrase,
) => UncheckedReply | Promise<UncheckedReply>;

export type ElicitationObserver = (
  event: 'elicitation_handler_error',
  details: { server_name: string; error: string; field_count: number },
) => void;

/** MCP's `ElicitResult`. */
export type ElicitationResult = {
  action: 'accept' | 'decline' | 'cancel';
  content?: Record<string, FormValue>;
};

/** Stands between a server that asks for input and whoever can answer. */
export class ElicitationAdapter {
  constructor(private readonly observer?: ElicitationObserver) {}

  /** Answers the params of `elicitation/create`. Throws only if they cannot be a form, or to suspend a task. */
  async elicit(
    serverName: string,
    params: unknown,
    handler?: ElicitationHandler,
  ): Promise<ElicitationResult> {
    if (!handler) return { action: 'cancel' };
    const request = formRequestOf(serverName, params);
    try {
      return await askUntilValid(request, handler);
    } catch (thrown) {
      if (thrown instanceof Suspension) throw thrown;
      this.report(request, thrown);
      return { action: 'cancel' };
    }
  }

  private report({ server_name, fields }: FormRequest, thrown: unknown): void {
    const error = thrown instanceof Error ? thrown.message : String(thrown);
    try {
      this.observer?.('elicitation_handler_error', { server_name, error, field_count: fields.length });
    } catch {
      // An observer's own error would otherwise reach the other server in place of the answer.
    }
  }
}

async function askUntilValid(request: FormRequest, handler: ElicitationHandler): Promise<ElicitationResult> {
  let problem: Phrase | undefined;
  for (let tries = 1; ; tries++) {
    const unchecked = await handler(request, problem);
    try {
      const reply = checkedReply(request.fields, unchecked);
      if (reply.action !== 'accept' || request.url) return { action: reply.action };
      return { action: 'accept', content: reply.values };
    } catch (error) {
      if (!(error instanceof AppError) || tries === MOST_TRIES) throw error;
      problem = error.text;
    }
  }
}
