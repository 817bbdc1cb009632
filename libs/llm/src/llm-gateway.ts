import { Settings } from '@app/config';
import { AppError, type Provider } from '@app/core';
import { providerSchema } from '@app/core/core.contract.js';
import { Journal } from '@app/journal';
import { Network } from '@app/network';
import { Injectable, Logger } from '@nestjs/common';
import { Subject } from 'rxjs';
import { z } from 'zod';
import { ConnectedModel } from './connected-model.js';
import { askForJson, askForRepair } from './extraction.prompt.js';
import { ModelCalls, type NewCall } from './model-calls.store.js';
import { ModelFault } from './model-fault.js';
import type { ChatMessage, Completion, ModelRequest, ModelRoute, Usage } from './model-request.js';
import { tokenBudget } from './profiles.js';
import { noInternalModel, notConfigured } from './providers.js';
import { readJson } from './read-json.js';
import type { Reply } from './reply.js';
import type { JsonSchema } from './request-body.js';
import { spentTokens } from './spent-tokens.js';
import { TokenLimit } from './token-limit.js';

export interface EndedCall extends Usage {
  provider: Provider;
  status: 'success' | 'error' | 'cancelled';
  durationMs: number;
}

/** The one way to a model. A failure is an `AppError` that names the provider, or the signal's reason. */
@Injectable()
export class LlmGateway {
  readonly ended = new Subject<EndedCall>();
  private readonly logger = new Logger(LlmGateway.name);
  private readonly models = new Map<Provider, ConnectedModel>();

  constructor(
    private readonly settings: Settings,
    private readonly journal: Journal,
    private readonly calls: ModelCalls,
    private readonly limit: TokenLimit,
    network: Network,
  ) {
    for (const provider of providerSchema.options) {
      const endpoint = settings.endpoints[provider];
      if (endpoint) this.models.set(provider, new ConnectedModel(endpoint, network));
    }
  }

  complete(request: ModelRequest): Promise<Completion> {
    return this.call(request);
  }

  /** Asks for a value of this schema, and lets the model correct itself once. Nothing goes to `onText`. */
  async extract<Value>(request: ModelRequest, schema: z.ZodType<Value>): Promise<Value> {
    const jsonSchema = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
    const ask = async (...followUp: ChatMessage[]): Promise<string> => {
      const messages = [...request.messages, askForJson(jsonSchema), ...followUp];
      return (await this.call({ ...request, messages, onText: undefined }, jsonSchema)).text;
    };

    const reply = await ask();
    const first = readJson(reply, schema);
    if ('value' in first) return first.value;

    const second = readJson(await ask(...askForRepair(reply, first.problem)), schema);
    if ('value' in second) return second.value;
    const fault = new ModelFault('MODEL_INVALID_OUTPUT', second.problem);
    throw fault.explain(this.resolve(request).provider, this.settings.secrets);
  }

  /** How many tokens, as `countTokens` counts them, the messages of one request may hold. */
  promptBudget(route: ModelRoute): number {
    return tokenBudget(this.resolve(route).model.endpoint).prompt;
  }

  private resolve(route: ModelRoute): { provider: Provider; model: ConnectedModel } {
    const provider = route.internalOnly ? 'internal' : route.provider;
    const model = this.models.get(provider);
    if (!model) throw route.internalOnly ? noInternalModel() : notConfigured(provider);
    return { provider, model };
  }

  private async call(request: ModelRequest, schema?: JsonSchema): Promise<Completion> {
    const { provider, model } = this.resolve(request);
    const booking = await this.limit.book(request, provider);
    const started = Date.now();
    const replies: Reply[] = [];
    const record = async (outcome: { status: EndedCall['status']; error?: object }): Promise<Usage> => {
      const { userId, messages } = request;
      const { estimated, ...usage } = spentTokens(messages, replies);
      const durationMs = Date.now() - started;
      this.ended.next({ provider, status: outcome.status, durationMs, ...usage });
      this.journal.write('llm_logs', {
        request_id: request.requestId,
        user_id: userId,
        provider,
        model: model.endpoint.model,
        ...outcome,
        attempts: replies.length,
        duration_ms: durationMs,
        prompt_tokens: usage.promptTokens,
        completion_tokens: usage.completionTokens,
        // The journal writes later, when the caller may have added to its list.
        prompt: structuredClone(messages),
        reply: replies.at(-1)?.content,
      });
      const sent =
        replies.length > 0 ? { userId, provider, ...usage, estimated, createdAt: started } : undefined;
      // An answer that has been paid for is not thrown away because it could not be counted.
      await this.count(sent, booking).catch((error: unknown) => this.logger.error(error));
      return usage;
    };

    try {
      const text = await model.call(request, schema, replies);
      return { text, usage: await record({ status: 'success' }) };
    } catch (error) {
      if (request.signal.aborted) {
        await record({ status: 'cancelled' });
        throw request.signal.reason;
      }
      const failure = error instanceof ModelFault ? error.explain(provider, this.settings.secrets) : error;
      const { code, message } = AppError.from(failure);
      await record({ status: 'error', error: { code, message } });
      throw failure;
    }
  }

  private async count(sent: NewCall | undefined, booking: number | undefined): Promise<void> {
    if (booking !== undefined) await this.calls.replace(booking, sent);
    else if (sent) await this.calls.add(sent);
  }
}
