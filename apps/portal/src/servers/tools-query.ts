import type { ServerTools } from '@app/mcp/servers.contract.js';
import type { UseQueryOptions } from '@tanstack/react-query';
import { get } from '../api/queries.js';

/** Each one reaches the other server, and a retry would only put off the news that it is down. */
export function toolsQuery(server: string): UseQueryOptions<ServerTools> {
  return { ...get<ServerTools>('servers', server, 'tools'), retry: false, refetchOnWindowFocus: false };
}
