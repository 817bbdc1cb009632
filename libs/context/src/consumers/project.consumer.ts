import { randomUUID } from 'node:crypto';
import { Settings } from '@app/config';
import { AppError, clip, ContextProviderRegistry } from '@app/core';
import { countPromptTokens, LlmGateway, type ModelRoute, ProviderChoice } from '@app/llm';
import { Injectable } from '@nestjs/common';
import { Consumers } from './consumers.service.js';
import type { ConsumerTask, ContextConsumer, ContextRequirements } from './context-consumer.js';
import { projectMessages } from './project.prompt.js';

const LEAST_CONTEXT_TOKENS = 200;
const QUERY_LENGTH = 2000;

/** Answers questions and writes code over a project, on the model that the admin has chosen for context. */
@Injectable()
export class ProjectConsumer implements ContextConsumer {
  readonly modelId = 'atrium';

  constructor(
    consumers: Consumers,
    private readonly choice: ProviderChoice,
    private readonly gateway: LlmGateway,
    private readonly providers: ContextProviderRegistry,
    private readonly settings: Settings,
  ) {
    consumers.register(this);
  }

  get supportedContextTypes(): string[] {
    return this.providers.all().map(({ name }) => name);
  }

  async getContextRequirements({ fields }: ConsumerTask): Promise<ContextRequirements> {
    const route = await this.routeFor(false);
    const maxTokens = this.gateway.promptBudget(route) - countPromptTokens(projectMessages({}, fields));
    if (maxTokens < LEAST_CONTEXT_TOKENS) throw taskTooLong();
    return {
      contextTypes: ['code', 'knowledge'],
      files: fields.files ?? [],
      query: clip(fields.description, QUERY_LENGTH, ''),
      maxTokens,
      takesInternalData: route.provider === 'internal',
    };
  }

  async processWithContext(context: object, { fields, caller, signal }: ConsumerTask): Promise<object> {
    // What was gathered for the internal model stays with it, even if an admin has switched since.
    const route = await this.routeFor(!caller.withholdInternal);
    const { text, usage } = await this.gateway.complete({
      ...route,
      requestId: randomUUID(),
      userId: caller.userId,
      messages: projectMessages(context, fields),
      signal,
    });
    const { provider } = route;
    return { answer: text, provider, model: this.settings.endpoints[provider]?.model, usage };
  }

  private async routeFor(internalOnly: boolean): Promise<ModelRoute> {
    const provider = await this.choice.choose({ assistant: 'context', internalOnly });
    if (!provider) throw noModel();
    return { provider, internalOnly };
  }
}

function noModel(): AppError {
  return new AppError('not_configured', 'MODEL_NOT_CONFIGURED', {
    en: 'processWithContext needs a model, and none is configured for it. getContext works without one.',
    zh: 'processWithContext 需要模型，但尚未为其配置。getContext 无需模型即可使用。',
  });
}

function taskTooLong(): AppError {
  return new AppError('bad_input', 'TASK_TOO_LONG', {
    en: "The task leaves no room for context in the model's window. Shorten it.",
    zh: '任务过长，模型窗口中已没有容纳上下文的空间，请缩短。',
  });
}
