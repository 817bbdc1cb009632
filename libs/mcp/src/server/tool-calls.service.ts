import { Credentials } from '@app/accounts';
import { Settings } from '@app/config';
import { AppError, clip, type Form, type FormInput, parseInput } from '@app/core';
import { type NumberedEvent, Tasks } from '@app/tasks';
import type { Outcome, Running } from '@app/tasks/tasks.contract.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { McpCaller } from './exchange.js';
import { abridged, failed, sessionUrl, succeeded, type ToolResult } from './tool-results.js';
import type { TaskTool } from './tool.js';
import { mayUse, Tools } from './tools.service.js';

const MAX_PROGRESS_LENGTH = 200;

/** Lets quick work end within its call, however long its form took. */
const LEAST_WAIT_MS = 3000;

const callSchema = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()).nullish() });

/** What a revision of the protocol lets a call do while it is open. */
export interface Line<Pause = never> {
  /** Set when the call takes up the task of its earlier round. */
  taskId?: string;
  /** Aborts when nobody waits for the result any more. */
  signal: AbortSignal;
  /** Whether that is because the client has called the work off. */
  isCancelled(): boolean;
  report?: (message: string) => Promise<void>;
  /** A `Pause` ends the call in place of a result. */
  ask(taskId: string, form: Form): Promise<'answered' | 'unanswered' | Pause>;
}

/** Runs a tool to its result, the same for every revision. */
@Injectable()
export class ToolCalls {
  constructor(
    private readonly settings: Settings,
    private readonly credentials: Credentials,
    private readonly tasks: Tasks,
    private readonly tools: Tools,
  ) {}

  /** Throws if the caller has no such tool. Any other failure is a result, for the client's model to read. */
  async call<Pause>(params: unknown, caller: McpCaller, line: Line<Pause>): Promise<ToolResult | Pause> {
    const { name, arguments: input } = parseInput(callSchema, params);
    const tool = this.tools.named(name, caller);
    try {
      try {
        if ('call' in tool) return succeeded(await tool.call(input ?? {}, caller));
        return await this.follow(line.taskId ?? (await tool.enter(input ?? {}, caller)), tool, caller, line);
      } finally {
        await this.credentials.confirm(caller);
      }
    } catch (thrown) {
      return failed(thrown, caller.language);
    }
  }

  /** Returns what is wrong with the values, if anything. A form that has its answer already needs no other. */
  async tryAnswer(taskId: string, input: FormInput, caller: McpCaller): Promise<string | undefined> {
    try {
      await this.tools.answer(taskId, input, caller);
    } catch (error) {
      if (error instanceof AppError && error.kind === 'bad_input') return error.text[caller.language];
      unlessTooLate(error);
    }
    return undefined;
  }

  /** Throws if the token has been revoked since the call began, or the task has become internal-only. */
  async confirmAccess(taskId: string, caller: McpCaller): Promise<void> {
    await this.credentials.confirm(caller);
    await this.tools.capabilityOf(taskId, caller);
  }

  private async follow<Pause>(
    id: string,
    tool: TaskTool,
    caller: McpCaller,
    line: Line<Pause>,
  ): Promise<ToolResult | Pause> {
    const capability = await this.tools.capabilityOf(id, caller);
    const wait = this.waiterFor(id, caller, line);

    let outcome = await wait();
    while (outcome.status === 'input_required' && mayUse(capability, caller) && !line.signal.aborted) {
      await this.confirmAccess(id, caller);
      const next = await line.ask(id, outcome.form);
      if (next === 'unanswered') break;
      if (next !== 'answered') return next;
      outcome = await wait();
    }
    if (line.isCancelled() && !tool.onlyWatches)
      await this.tasks.cancel(caller.userId, id).catch(unlessTooLate);

    const { status, task_id, ...output } = outcome;
    const portal_url = sessionUrl(output, caller.origin) ?? `${caller.origin}/tasks/${id}`;
    const shown = status === 'done' ? abridged(output, capability) : output;
    return succeeded({ status, task_id, ...shown, portal_url });
  }

  /** Each wait sees the task's events from the first, and reports those that are new to the client. */
  private waiterFor(
    id: string,
    caller: McpCaller,
    { signal, report }: Line<unknown>,
  ): () => Promise<Outcome<object> | Running> {
    let seen = 0;
    let reports = Promise.resolve();
    const onEvent = ({ number, event }: NumberedEvent): void => {
      if (!report || number <= seen || !('text' in event) || event.type === 'error') return;
      seen = number;
      reports = reports
        .then(() => this.credentials.confirm(caller))
        .then(() => report(clip(event.text, MAX_PROGRESS_LENGTH)))
        // Access has ended or the client has gone. The call finds that out for itself.
        .catch(() => undefined);
    };
    // One deadline for all the waits, since a client's timeout runs on while a form is filled in.
    const { waitMs } = this.settings.mcp;
    const deadline = performance.now() + waitMs;
    return () => {
      const limitMs = Math.max(deadline - performance.now(), Math.min(waitMs, LEAST_WAIT_MS));
      return this.tasks
        .outcomeWithin<object>(caller, id, { limitMs, signal, onEvent })
        .finally(() => reports);
    };
  }
}

function unlessTooLate(error: unknown): void {
  if (!(error instanceof AppError && error.kind === 'wrong_state')) throw error;
}
