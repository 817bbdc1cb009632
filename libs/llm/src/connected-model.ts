import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelEndpoint } from '@app/config';
import type { Network } from '@app/network';
import PQueue from 'p-queue';
import pRetry from 'p-retry';
import { ModelFault } from './model-fault.js';
import type { ModelRequest } from './model-request.js';
import { ModelClient } from './model.client.js';
import { PROFILES, tokenBudget } from './profiles.js';
import { Reply } from './reply.js';
import { type JsonSchema, requestBody } from './request-body.js';
import { countPromptTokens } from './tokens.js';

// With jitter the three waits add up to between 2.8 and 5.6 seconds, so a dead model is reported soon.
const BACKOFF = { retries: 3, minTimeout: 400, factor: 2, randomize: true };

/** One configured model, behind its concurrency cap, its deadline and its retries. */
export class ConnectedModel {
  private readonly client: ModelClient;
  private readonly slots: PQueue;

  constructor(
    readonly endpoint: ModelEndpoint,
    network: Network,
  ) {
    this.client = new ModelClient(endpoint, network);
    this.slots = new PQueue({ concurrency: endpoint.concurrency });
  }

  /** Adds each attempt's reply to `replies` as it begins, so that a failed call can be logged and counted too. */
  async call(request: ModelRequest, schema: JsonSchema | undefined, replies: Reply[]): Promise<string> {
    const { messages, signal } = request;
    const { cutsSilently } = PROFILES[this.endpoint.profile];
    if (cutsSilently && countPromptTokens(messages) > tokenBudget(this.endpoint).prompt) {
      throw new ModelFault('CONTEXT_OVERFLOW');
    }

    const body = requestBody(this.endpoint, messages, schema);
    // A call keeps its slot while it backs off, which eases the load on a server that is struggling.
    return this.slots.add(
      () => this.withDeadline(signal, (signal) => this.withRetries(body, { ...request, signal }, replies)),
      { signal },
    );
  }

  /** One deadline covers all attempts. An idle timer would not do, because keep-alives reset it. */
  private async withDeadline(
    cancellation: AbortSignal,
    work: (signal: AbortSignal) => Promise<string>,
  ): Promise<string> {
    const deadline = AbortSignal.timeout(Math.ceil(this.endpoint.timeoutMs));
    // The client leaves a listener on the signal, and Node keeps such a signal until it is aborted.
    const over = new AbortController();
    try {
      return await work(AbortSignal.any([cancellation, deadline, over.signal]));
    } catch (error) {
      throw deadline.aborted ? new ModelFault('MODEL_TIMEOUT', `${this.endpoint.timeoutMs / 1000} s`) : error;
    } finally {
      over.abort();
    }
  }

  private withRetries(body: object, { signal, onText }: ModelRequest, replies: Reply[]): Promise<string> {
    let textWasShown = false;
    const show = (piece: string): void => {
      if (!onText) return;
      textWasShown = true;
      onText(piece);
    };

    const attempt = async (): Promise<string> => {
      const reply = new Reply(this.endpoint.thinking === 'always', show);
      replies.push(reply);
      for await (const event of this.client.events(body, signal)) reply.add(event);
      return reply.finish();
    };

    return pRetry(attempt, {
      ...BACKOFF,
      signal,
      shouldRetry: async ({ error }) => {
        if (textWasShown || !(error instanceof ModelFault) || !error.retryable) return false;
        await sleep(error.waitMs, undefined, { signal });
        return true;
      },
    });
  }
}
