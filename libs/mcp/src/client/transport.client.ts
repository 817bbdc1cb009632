import { setTimeout as delay } from 'node:timers/promises';
import {
  isJSONRPCRequest,
  isJSONRPCResultResponse,
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';

const FAREWELL_MS = 5_000;

/** The code of the error that stands in for a reply whose stream has ended without one. */
export const STREAM_ENDED = -31_999;

/** Mends the SDK's transport, which waits on when a server dies in mid-reply and drops its last words when closed. */
export class Transport extends StreamableHTTPClientTransport {
  private lastSent: Promise<void> | undefined;

  /** Runs before the client's own handler, which would refuse a result with no type. MCP counts that as complete. */
  override onmessage = (message: JSONRPCMessage): void => {
    const hasResultTypes = (this.protocolVersion ?? '') >= '2026';
    if (hasResultTypes && isJSONRPCResultResponse(message)) message.result.resultType ??= 'complete';
  };

  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message)) return (this.lastSent = super.send(message, options));
    // The client ignores this if the real reply came first.
    const onRequestStreamEnd = (): void =>
      this.onmessage({ jsonrpc: '2.0', id: message.id, error: { code: STREAM_ENDED, message: '' } });
    return super.send(message, { ...options, onRequestStreamEnd });
  }

  /** Lets a cancellation arrive and ends the session, unless the server is too slow for that. */
  async leave(): Promise<void> {
    const farewell = Promise.allSettled([this.lastSent]).then(() => this.terminateSession());
    await Promise.race([farewell.catch(() => undefined), delay(FAREWELL_MS, undefined, { ref: false })]);
    await this.close();
  }
}
