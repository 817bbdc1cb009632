import type { Caller } from '@app/core';
import { Injectable } from '@nestjs/common';
import { type GetContext, LIMITS } from '../context.contract.js';
import { Contexts } from '../contexts/contexts.service.js';
import { Scrubber } from '../gathering/scrubber.service.js';
import { Permissions } from '../permissions/permissions.service.js';
import { checkLimit, ContextError, permissionDenied } from '../protocol/context-errors.js';
import { Protocol } from '../protocol/protocol.service.js';
import { type ContextUsed, type Process, processSchema, type TaskFields } from './consumers.contract.js';
import type { ContextConsumer, ContextRequirements } from './context-consumer.js';
import { filesIn } from './files-in.js';

const DEFAULT_MAX_TOKENS = 16_000;

/** `processWithContext`: gathers what a consumer and its caller want, and runs the consumer on it. */
@Injectable()
export class Consumers {
  private readonly consumers: ContextConsumer[] = [];

  constructor(
    protocol: Protocol,
    private readonly contexts: Contexts,
    private readonly permissions: Permissions,
    private readonly scrubber: Scrubber,
  ) {
    protocol.add({
      name: 'processWithContext',
      params: processSchema,
      // It spends on a model, which a read-only token does nowhere.
      onlyReads: false,
      call: (params, caller, connection) => this.process(params, caller, connection?.signal),
    });
  }

  /** The first serves a request that names no `modelId`. */
  register(consumer: ContextConsumer): void {
    this.consumers.push(consumer);
  }

  private async process(
    { task: asked, modelId, ...params }: Process,
    sender: Caller,
    signal = new AbortController().signal,
  ): Promise<{ modelId: string; contextUsed: ContextUsed }> {
    const consumer = this.named(modelId);
    checkLimit('TOKEN_LIMIT_EXCEEDED', 'maxTokens', params.maxTokens ?? 0, LIMITS.maxTokens);
    const named = params.contextTypes ?? [];
    const held = await this.permissions.require(sender, named);
    const unsupported = named.find((type) => !consumer.supportedContextTypes.includes(type));
    if (unsupported) throw unsupportedType(unsupported, consumer);

    const fields = (await this.scrubber.value(asked, ['task'])) as TaskFields;
    const needs = await consumer.getContextRequirements({ fields, caller: sender, signal });
    const deniedTypes = needs.contextTypes.filter((type) => !held.includes(type));
    const contextTypes = [...new Set([...named, ...needs.contextTypes])].filter((type) =>
      held.includes(type),
    );
    if (contextTypes.length === 0) throw permissionDenied(deniedTypes);

    const caller = { ...sender, withholdInternal: sender.withholdInternal || !needs.takesInternalData };
    const request = { ...merged(params, needs), contextTypes };
    const { contextId, context = {}, metadata } = await this.contexts.get(request, caller);
    signal.throwIfAborted();
    const output = await consumer.processWithContext(context, { fields, caller, signal });
    const files = [...filesIn(context).keys()];
    return {
      ...output,
      modelId: consumer.modelId,
      contextUsed: { contextId, contextTypes: Object.keys(context), deniedTypes, files, ...metadata },
    };
  }

  private named(modelId: string | null | undefined): ContextConsumer {
    const consumer = this.consumers.find((each) => !modelId || each.modelId === modelId);
    if (consumer) return consumer;
    const availableModels = this.consumers.map((each) => each.modelId);
    const text = {
      en: `There is no consumer ${modelId}. The consumers are ${availableModels.join(', ')}.`,
      zh: `没有名为 ${modelId} 的使用方。可用的有：${availableModels.join('、')}。`,
    };
    throw new ContextError('bad_input', 'UNKNOWN_CONSUMER', text, { availableModels });
  }
}

function merged(params: GetContext, needs: ContextRequirements): GetContext {
  const { scope, maxTokens } = params;
  return {
    ...params,
    scope: {
      ...scope,
      files: [...new Set([...(scope?.files ?? []), ...(needs.files ?? [])])],
      query: scope?.query || needs.query,
    },
    maxTokens: Math.min(maxTokens ?? DEFAULT_MAX_TOKENS, needs.maxTokens),
  };
}

function unsupportedType(type: string, { modelId, supportedContextTypes }: ContextConsumer): ContextError {
  const text = {
    en: `${modelId} takes no context of the type ${type}.`,
    zh: `${modelId} 不支持 ${type} 类型的上下文。`,
  };
  return new ContextError('bad_input', 'UNSUPPORTED_CONTEXT_TYPE', text, { supportedContextTypes });
}
