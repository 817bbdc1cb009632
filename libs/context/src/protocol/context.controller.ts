import { CurrentCaller, type LoggedInCaller, OnlyReads } from '@app/accounts';
import { Returns, statusOf } from '@app/http';
import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiBody, type SchemaObject } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { requestMessageSchema, responseMessageSchema } from '../context.contract.js';
import { connectionClosed } from './context-errors.js';
import { Protocol } from './protocol.service.js';

@Controller('api/context')
export class ContextController {
  constructor(private readonly protocol: Protocol) {}

  // The protocol checks the message and a read-only token itself, so that a refusal is a response message too.
  @Post()
  @OnlyReads()
  @ApiBody({
    schema: z.toJSONSchema(requestMessageSchema, { target: 'openapi-3.0', io: 'input' }) as SchemaObject,
  })
  @Returns(responseMessageSchema, 'Send a context message')
  async send(
    @CurrentCaller() caller: LoggedInCaller,
    @Body() message: unknown,
    @Res() http: Response,
  ): Promise<void> {
    const gone = new AbortController();
    http.once('close', () => gone.abort(connectionClosed()));
    const connection = { caller, signal: gone.signal };
    const { response, failure } = await this.protocol.exchange(message, caller, connection);
    http.status(failure ? statusOf(failure) : 200).json(response);
  }
}
