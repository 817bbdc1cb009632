import type { Provider, TaskContext } from '@app/core';
import type { ChatMessage, LlmGateway, ModelRequest } from '@app/llm';
import type { z } from 'zod';

/** The model that a task was given. */
export class TaskModel {
  private readonly request: Omit<ModelRequest, 'messages'>;

  constructor(
    private readonly gateway: LlmGateway,
    provider: Provider,
    { id, ownerId, signal, internalOnly }: TaskContext,
  ) {
    this.request = { provider, internalOnly, requestId: id, userId: ownerId, signal };
  }

  get promptTokens(): number {
    return this.gateway.promptBudget(this.request);
  }

  async complete(messages: ChatMessage[]): Promise<string> {
    return (await this.gateway.complete({ ...this.request, messages })).text;
  }

  extract<Value>(messages: ChatMessage[], schema: z.ZodType<Value>): Promise<Value> {
    return this.gateway.extract({ ...this.request, messages }, schema);
  }
}
