import type { Atrium } from './atrium.js';

/** The audit log's entries for a query, the oldest first. */
export async function audited(atrium: Atrium, query: Record<string, string> = {}): Promise<any[]> {
  const search = new URLSearchParams({ limit: '1000', ...query }).toString();
  return (await (await atrium.admin()).ok('GET', `/api/admin/audit?${search}`)).entries.reverse();
}
