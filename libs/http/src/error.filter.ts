import { finished } from 'node:stream';
import { AppError, type ErrorKind, type ErrorReply, notFound } from '@app/core';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import type { Request, Response } from 'express';
import { languageOf } from './route.js';

const STATUS: Record<ErrorKind, number> = {
  bad_input: 400,
  not_logged_in: 401,
  forbidden: 403,
  not_found: 404,
  wrong_state: 409,
  too_fast: 429,
  internal: 500,
  outside_failure: 502,
  not_configured: 503,
  unavailable: 503,
};

const RETRY_AFTER_S = 5;

export const statusOf = ({ kind }: AppError): number => STATUS[kind];

@Catch()
export class ErrorFilter implements ExceptionFilter {
  private readonly logger = new Logger('Http');

  catch(thrown: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const error = refusalByFramework(thrown) ?? AppError.from(thrown);
    if (error.kind === 'internal') this.logger.error(error.cause ?? error);
    response.locals.errorCode = error.code;

    if (response.headersSent) {
      response.end();
      return;
    }
    if (error.kind === 'unavailable') response.set('Retry-After', String(RETRY_AFTER_S));
    const reply: ErrorReply = { error: { code: error.code, message: error.text[languageOf(request)] } };
    response.status(statusOf(error));
    if (request.complete || response.shouldKeepAlive) response.json(reply);
    else replyAndLinger(request, response, JSON.stringify(reply));
  }
}

/** Closing on a client that is still sending resets the connection, and the client never sees the reply. */
function replyAndLinger(request: Request, response: Response, json: string): void {
  response.type('json').setHeader('content-length', Buffer.byteLength(json)).write(json);
  finished(request.resume(), () => response.end());
}

/** Nest and Express turn away an unknown route or a malformed body before our code sees it. */
function refusalByFramework(thrown: unknown): AppError | undefined {
  if (!(thrown instanceof Error)) return undefined;
  const status =
    thrown instanceof HttpException ? thrown.getStatus() : (thrown as { status?: unknown }).status;
  if (typeof status !== 'number' || status >= 500) return undefined;
  if (status === 404) return notFound({ en: 'This address', zh: '该地址' });

  // A JSON parser's message quotes the body, which may hold a password.
  const cause = thrown.message.includes('JSON') ? 'the body is not valid JSON' : thrown.message;
  return new AppError('bad_input', 'INVALID_REQUEST', {
    en: `The request could not be read: ${cause}.`,
    zh: `无法读取请求：${cause}。`,
  });
}
