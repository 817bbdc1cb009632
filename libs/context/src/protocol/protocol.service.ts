import { randomUUID } from 'node:crypto';
import { readOnlyToken } from '@app/accounts';
import { AppError, type Caller, invalidInput, parseInput } from '@app/core';
import { Injectable, Logger } from '@nestjs/common';
import { z } from 'zod';
import {
  getContextSchema,
  messageIdSchema,
  PROTOCOL_VERSION,
  requestMessageSchema,
  type ResponseMessage,
  updateContextSchema,
} from '../context.contract.js';
import { Contexts } from '../contexts/contexts.service.js';
import type { Connection } from './connection.js';
import { ContextError, invalidMessage, unknownMethod } from './context-errors.js';

export type Sender = Caller & { readOnly?: boolean };

export interface Method<Params = unknown> {
  name: string;
  params: z.ZodType<Params>;
  /** A read-only token may call only such a method. */
  onlyReads: boolean;
  call(params: Params, caller: Sender, connection?: Connection): Promise<unknown>;
}

/** Where a response goes, as far as that can be read from even a malformed message. */
const returnAddressSchema = z
  .object({ id: messageIdSchema.optional().catch(undefined), source: z.string().max(200).catch('client') })
  .catch({ source: 'client' });

/** Turns a context message into its response, for every transport. */
@Injectable()
export class Protocol {
  private readonly logger = new Logger('Context');
  private readonly methods = new Map<string, Method>();

  constructor(contexts: Contexts) {
    this.add({
      name: 'getContext',
      params: getContextSchema,
      onlyReads: true,
      call: (params, caller) => contexts.get(params, caller),
    });
    this.add({
      name: 'updateContext',
      params: updateContextSchema,
      onlyReads: false,
      call: (params, caller) => contexts.update(params, caller),
    });
  }

  add<Params>(method: Method<Params>): void {
    this.methods.set(method.name, method);
  }

  /** Never throws: a failure is a response too. */
  async handle(message: unknown, caller: Sender, connection?: Connection): Promise<ResponseMessage> {
    return (await this.exchange(message, caller, connection)).response;
  }

  /** `handle`, for a transport that has its own way to signal a failure. */
  async exchange(
    message: unknown,
    caller: Sender,
    connection?: Connection,
  ): Promise<{ response: ResponseMessage; failure?: AppError }> {
    try {
      const result = await this.call(message, caller, connection);
      return { response: { ...envelopeFor(message), status: 'success', result } };
    } catch (thrown) {
      const failure = AppError.from(thrown);
      if (failure.kind === 'internal') this.logger.error(failure.cause ?? failure);
      return { response: refusalOf(message, failure, caller), failure };
    }
  }

  private call(message: unknown, caller: Sender, connection?: Connection): Promise<unknown> {
    const parsed = requestMessageSchema.safeParse(message, { reportInput: true });
    if (!parsed.success) throw invalidMessage(invalidInput(parsed.error.issues).text);
    const { payload, ...top } = parsed.data;
    const name = payload?.method ?? top.method;
    if (!name) throw invalidMessage({ en: 'it names no method', zh: '缺少 method' });

    const method = this.methods.get(name);
    if (!method) throw unknownMethod(name, [...this.methods.keys()]);
    if (caller.readOnly && !method.onlyReads) throw readOnlyToken();
    return method.call(parseInput(method.params, payload?.params ?? top.params ?? {}), caller, connection);
  }
}

export function refusalOf(request: unknown, failure: AppError, { language }: Caller): ResponseMessage {
  const details = failure instanceof ContextError ? failure.details : {};
  const error = { code: failure.code, message: failure.text[language], details };
  return { ...envelopeFor(request), status: 'error', error };
}

function envelopeFor(request: unknown): Omit<ResponseMessage, 'status'> {
  const { id = randomUUID(), source } = returnAddressSchema.parse(request);
  const timestamp = new Date().toISOString();
  return { version: PROTOCOL_VERSION, type: 'response', id, timestamp, source: 'atrium', target: source };
}
