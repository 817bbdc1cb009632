import { VERSION } from '@app/core';
import type { Network } from '@app/network';
import type { FetchLike } from '@modelcontextprotocol/client';

const USER_AGENT = { 'user-agent': `atrium/${VERSION}` };
const WITHOUT_BODY = [204, 205, 304];

/**
 * A stream is silent for as long as a person fills in a form, so this `fetch` has no time limit. It follows no
 * redirect. `onData` is told the size of each chunk, and may throw.
 */
export function patientFetch(network: Network, onData: (bytes: number) => void): FetchLike {
  return async (url, { method, headers, body, signal } = {}) => {
    // On a connection of its own, there is no idle socket that the server may close just as a call is written to it.
    const reply = await network.request(new URL(url), {
      method,
      headers: { ...USER_AGENT, ...Object.fromEntries(new Headers(headers)) },
      body: body as string | undefined,
      signal: signal ?? undefined,
    });

    async function* chunks(): AsyncGenerator<Buffer> {
      for await (const chunk of reply.body as AsyncIterable<Buffer>) {
        onData(chunk.length);
        yield chunk;
      }
    }
    const status = reply.statusCode;
    const isEmpty = WITHOUT_BODY.includes(status);
    if (isEmpty) await reply.body.dump();
    return new Response(isEmpty ? null : chunks(), {
      status,
      headers: Object.entries(reply.headers).map(([name, value]) => [name, String(value)]),
    });
  };
}
