import { type IncomingMessage, request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { VERSION } from '@app/core';
import type { FetchLike } from '@modelcontextprotocol/client';

const USER_AGENT = { 'user-agent': `atrium/${VERSION}` };
const WITHOUT_BODY = [204, 205, 304];

/**
 * Node's own `fetch` drops a stream that has been silent for five minutes, as one is while a person fills in a form.
 * This one has no time limit and follows no redirect. `onData` is told the size of each chunk, and may throw.
 */
export function patientFetch(onData: (bytes: number) => void): FetchLike {
  return async (url, { method, headers, body, signal } = {}) => {
    const send = new URL(url).protocol === 'https:' ? httpsRequest : httpRequest;
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      // With no agent there is no idle socket that the server may close just as a call is written to it.
      const options = {
        method,
        headers: { ...USER_AGENT, ...Object.fromEntries(new Headers(headers)) },
        agent: false,
      };
      send(url, { ...options, signal: signal ?? undefined }, resolve)
        .on('error', reject)
        .end(body);
    });

    async function* chunks(): AsyncGenerator<Buffer> {
      for await (const chunk of reply as AsyncIterable<Buffer>) {
        onData(chunk.length);
        yield chunk;
      }
    }
    const status = reply.statusCode ?? 0;
    if (WITHOUT_BODY.includes(status)) reply.destroy();
    return new Response(reply.destroyed ? null : chunks(), {
      status,
      headers: Object.entries(reply.headers).map(([name, value]) => [name, String(value)]),
    });
  };
}
