import { toNodeHandler } from '@modelcontextprotocol/node';
import type { Exchange } from './exchange.js';

type Handler = (request: Request, options: { parsedBody: unknown }) => Promise<Response>;

/** Lets either SDK answer, by way of its handler for web requests. */
export function respond({ request, response, body }: Exchange, handler: Handler): Promise<void> {
  const fetch = (web: Request): Promise<Response> => handler(web, { parsedBody: body });
  // Given the real body, the adapter would make two more copies of an upload that nobody reads.
  return toNodeHandler({ fetch })(request, response, {});
}
