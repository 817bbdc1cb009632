import { randomUUID } from 'node:crypto';
import { inWorkContext, type WorkContext } from '@app/core';
import type { Request, RequestHandler, Response } from 'express';
import { clientAddress } from './client-address.js';

const REQUEST_ID_HEADER = 'X-Request-Id';
const WELL_FORMED_ID = /^[\w.:=+/@-]{1,128}$/;
const SWITCHED_PROTOCOLS = 101;
/** As nginx logs it. */
const CLIENT_LEFT = 499;

export interface EndedRequest {
  method: string;
  /** Without the query, which may hold a secret. */
  path: string;
  /** Such as `/api/files/:id`. Undefined for the portal's files, and for a request that reached no route. */
  route: string | undefined;
  status: number;
  errorCode: string | undefined;
  durationMs: number;
}

export const isUpgrade = (request: Request): boolean => Boolean((request as { upgrade?: boolean }).upgrade);

/** Gives each request its id and its work context, and in that context reports its end. */
export function watchRequests(onEnd: (request: EndedRequest) => void): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    const { method, path } = request;
    const context: WorkContext = { requestId: idOf(request), address: clientAddress(request) };
    response.set(REQUEST_ID_HEADER, context.requestId);

    // A WebSocket takes the socket from its response, which then never closes.
    (isUpgrade(request) ? request.socket : response).once('close', () => {
      const ended = {
        method,
        path,
        route: routeOf(request),
        status: statusOf(request, response),
        errorCode: response.locals.errorCode as string | undefined,
        durationMs: performance.now() - started,
      };
      inWorkContext(context, () => onEnd(ended));
    });
    inWorkContext(context, next);
  };
}

function idOf(request: Request): string {
  const given = request.get(REQUEST_ID_HEADER) ?? '';
  return WELL_FORMED_ID.test(given) ? given : randomUUID();
}

function routeOf(request: Request): string | undefined {
  const path = (request.route as { path?: unknown } | undefined)?.path;
  return typeof path === 'string' ? path : undefined;
}

function statusOf(request: Request, response: Response): number {
  if (response.headersSent) return response.statusCode;
  return isUpgrade(request) && !response.socket ? SWITCHED_PROTOCOLS : CLIENT_LEFT;
}
