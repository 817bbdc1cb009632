import { McpAccess } from '@app/accounts';
import { AppError } from '@app/core';
import { languageOf, statusOf } from '@app/http';
import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { HttpRefusal, RpcError } from './rpc-error.js';

const requestIdSchema = z.object({ method: z.string(), id: z.union([z.string(), z.number()]) });

/** Turns a request away in JSON-RPC, and tells a client that needs a token where to get one. */
@Catch()
export class RefusalFilter implements ExceptionFilter {
  constructor(private readonly access: McpAccess) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const { code, message, data } = RpcError.from(thrown, languageOf(request));
    if (response.headersSent) {
      response.end();
      return;
    }

    const status = thrown instanceof HttpRefusal ? thrown.status : statusOf(AppError.from(thrown));
    if (status === 401) {
      const error = request.headers.authorization ? 'invalid_token' : undefined;
      response.set('WWW-Authenticate', this.access.challenge(request, error));
    } else if (AppError.from(thrown).code === 'READ_ONLY_TOKEN') {
      response.set('WWW-Authenticate', this.access.challenge(request, 'insufficient_scope'));
    }
    const id = requestIdSchema.safeParse(request.body).data?.id ?? null;
    response.status(status).json({ jsonrpc: '2.0', id, error: { code, message, data } });
  }
}
