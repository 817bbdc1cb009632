import { type Caller, CapabilityRegistry } from '@app/core';
import { Injectable } from '@nestjs/common';
import {
  type ContextResult,
  contextResultSchema,
  type GetContext,
  getContextSchema,
  type UpdateContext,
  updateContextSchema,
  updateResultSchema,
} from '../context.contract.js';
import { Contexts } from '../contexts/contexts.service.js';
import { GET_CONTEXT, UPDATE_CONTEXT } from './tools.prompt.js';

/** In characters of JSON, as for any tool's result. */
const MAX_LENGTH = 60_000;
const MAX_REFITS = 3;

@Injectable()
export class ContextTools {
  constructor(
    registry: CapabilityRegistry,
    private readonly contexts: Contexts,
  ) {
    registry.register({
      name: 'get_context',
      description: GET_CONTEXT,
      input: getContextSchema,
      output: contextResultSchema,
      effect: 'reads',
      call: (params: GetContext, caller) => this.getWithinLength(params, caller),
    });
    registry.register({
      name: 'update_context',
      description: UPDATE_CONTEXT,
      input: updateContextSchema,
      output: updateResultSchema,
      effect: 'overwrites',
      call: (params: UpdateContext, caller) => contexts.update(params, caller),
    });
  }

  /** A result that is too long is gathered again with fewer tokens. Cutting it would break the deltas that follow. */
  private async getWithinLength(
    params: GetContext,
    caller: Caller,
    refits = MAX_REFITS,
  ): Promise<ContextResult> {
    const result = await this.contexts.get(params, caller);
    const share = MAX_LENGTH / JSON.stringify(result).length;
    if (share >= 1 || refits === 0) return result;
    const maxTokens = Math.ceil(result.metadata.tokenCount * share * 0.85);
    return this.getWithinLength({ ...params, maxTokens }, caller, refits - 1);
  }
}
