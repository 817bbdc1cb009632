import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport as Transport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CancelledNotificationSchema,
  isJSONRPCErrorResponse,
  isJSONRPCResultResponse,
  type JSONRPCRequest,
  LATEST_PROTOCOL_VERSION,
  type Notification,
  type Request,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { Injectable } from '@nestjs/common';
import { Catalogue, SERVER_INFO, SERVER_OPTIONS } from './catalogue.service.js';
import type { Exchange, McpCaller } from './exchange.js';
import { Forms2025 } from './forms-2025.service.js';
import { reporter } from './progress.js';
import { Relay } from './relay.store.js';
import { respond } from './respond.js';
import { RPC_CODES, RpcError, safeError, withSafeErrors } from './rpc-error.js';
import { type Session, Sessions2025 } from './sessions-2025.service.js';
import { ToolCalls } from './tool-calls.service.js';

const VERSION_HEADER = 'mcp-protocol-version';

/** A client may hang up first and send its cancellation after. */
const LINGER_MS = 5000;

/** Only the reason tells a client's own timeout from its user's wish to stop. Both SDKs say "Request timed out". */
const TIMED_OUT = /timed?[ _-]?out/i;

interface Connection extends Exchange {
  session: Session;
  transport: Transport;
}

/** Serves the revisions of 2025, with a new server for each request. */
@Injectable()
export class Leg2025 {
  /** Shared, because it is slow to make. */
  private readonly jsonSchemaValidator = new AjvJsonSchemaValidator();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly calls: ToolCalls,
    private readonly sessions: Sessions2025,
    private readonly forms: Forms2025,
    private readonly relay: Relay,
  ) {}

  async serve(exchange: Exchange): Promise<void> {
    const { request, response, body, caller, streams } = exchange;
    const session = this.sessions.of(exchange);
    for (const message of [body].flat()) await this.passOn(message, session, caller);

    // The SDK would refuse both of these, which real clients send.
    request.headers.accept = 'application/json, text/event-stream';
    if (request.get(VERSION_HEADER) === '2026-07-28')
      request.headers[VERSION_HEADER] = LATEST_PROTOCOL_VERSION;

    const transport = new Transport({ enableJsonResponse: !streams });
    const server = new Server(SERVER_INFO, {
      ...SERVER_OPTIONS,
      jsonSchemaValidator: this.jsonSchemaValidator,
    });
    // With a handler of its own for each method, the SDK would call wrong params an internal error.
    server.fallbackRequestHandler = (message, extra) =>
      withSafeErrors(caller.language, async () => ({
        ...(await this.answer(message, extra, { ...exchange, session, transport })),
      }));
    response.on('close', () => setTimeout(() => void server.close(), LINGER_MS).unref());
    await server.connect(transport);
    await respond(exchange, (web, options) => transport.handleRequest(web, options));
  }

  /** What belongs to a call that another request, and perhaps another process, holds open. */
  private async passOn(message: unknown, session: Session, caller: McpCaller): Promise<void> {
    if (isJSONRPCResultResponse(message) || isJSONRPCErrorResponse(message)) {
      await this.forms.receive(message, session, caller);
    }
    const { requestId, reason = '' } = CancelledNotificationSchema.safeParse(message).data?.params ?? {};
    if (requestId === undefined) return;
    const type = TIMED_OUT.test(reason) ? 'timed_out' : 'cancelled';
    await this.relay.post([session.id, 'call', requestId], { type });
  }

  private async answer(
    { method, params }: JSONRPCRequest,
    extra: RequestHandlerExtra<Request, Notification>,
    connection: Connection,
  ): Promise<object> {
    if (method === 'tools/call') return this.callTool(params, extra, connection);
    const answer = this.catalogue.methods.get(method);
    if (!answer) throw new RpcError(RPC_CODES.unknownMethod, 'Method not found');
    return answer(params, connection.caller);
  }

  private async callTool(
    params: unknown,
    extra: RequestHandlerExtra<Request, Notification>,
    { caller, session, streams, transport }: Connection,
  ): Promise<object> {
    const { requestId } = extra;
    const cancellation = new AbortController();
    const listening = this.relay.next([session.id, 'call', requestId]).subscribe({
      next: ({ type }) => cancellation.abort(type),
      error: safeError,
    });
    const signal = AbortSignal.any([extra.signal, cancellation.signal]);
    const report = reporter(extra._meta?.progressToken, (note) => extra.sendNotification(note));
    const send: typeof transport.send = (message) => transport.send(message, { relatedRequestId: requestId });
    const hasTimedOut = (): boolean => cancellation.signal.reason === 'timed_out';
    const call = { caller, session, signal, report, send, hasTimedOut };

    try {
      return await this.calls.call<never>(params, caller, {
        signal,
        report,
        isCancelled: () => cancellation.signal.reason === 'cancelled',
        ask: async (taskId, form) => (streams ? this.forms.ask(taskId, form, call) : 'unanswered'),
      });
    } finally {
      listening.unsubscribe();
      // A cancelled request gets no response.
      if (streams && cancellation.signal.aborted) transport.closeSSEStream(requestId);
    }
  }
}
