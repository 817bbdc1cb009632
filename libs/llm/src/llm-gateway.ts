import { Settings } from '@app/config';
import { AppError, type Provider } from '@app/core';
import { providerSchema } from '@app/core/core.contract.js';
import { Journal } from '@app/journal';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type CallTrace, ConnectedModel } from './connected-model.js';
import { askForJson, askForRepair } from './extraction.prompt.js';
import { ModelFault } from './model-fault.js';
import type { ChatMessage, Completion, ModelRequest, ModelRoute, Usage } from './model-request.js';
import { tokenBudget } from './profiles.js';
import { noInternalModel, notConfigured } from './providers.js';
import { readJson } from './read-json.js';
import type { JsonSchema } from './request-body.js';

/** The one way to a model. A failure is an `AppError` that names the provider, or the signal's reason. */
@Injectable()
export class LlmGateway {
  private readonly models = new Map<Provider, ConnectedModel>();

  constructor(
    private readonly settings: Settings,
    private readonly journal: Journal,
  ) {
    for (const provider of providerSchema.options) {
      const endpoint = settings.endpoints[provider];
      if (endpoint) this.models.set(provider, new ConnectedModel(endpoint));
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
    const started = Date.now();
    const trace: CallTrace = { attempts: 0 };
    const log = (outcome: object, usage: Usage | undefined): void =>
      this.journal.write('llm_logs', {
        request_id: request.requestId,
        user_id: request.userId,
        provider,
        model: model.endpoint.model,
        ...outcome,
        attempts: trace.attempts,
        duration_ms: Date.now() - started,
        prompt_tokens: usage?.promptTokens,
        completion_tokens: usage?.completionTokens,
        // The journal writes later, when the caller may have added to its list.
        prompt: structuredClone(request.messages),
        reply: trace.reply?.content,
      });

    try {
      const completion = await model.call(request, schema, trace);
      log({ status: 'success' }, completion.usage);
      return completion;
    } catch (error) {
      if (request.signal.aborted) {
        log({ status: 'cancelled' }, trace.reply?.usage);
        throw request.signal.reason;
      }
      const failure = error instanceof ModelFault ? error.explain(provider, this.settings.secrets) : error;
      const { code, message } = AppError.from(failure);
      log({ status: 'error', error: { code, message } }, trace.reply?.usage);
      throw failure;
    }
  }
}
