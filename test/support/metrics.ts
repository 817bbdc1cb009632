import { Client } from './client.js';

export const METRICS_TOKEN = 'made-up-metrics-token';

/** Each series, with its labels as they are written, and its value. The server needs `METRICS_TOKEN`. */
export async function scrape({ url }: { url: string }): Promise<Record<string, number>> {
  const text: string = await new Client(url, { authorization: `Bearer ${METRICS_TOKEN}` }).ok(
    'GET',
    '/metrics',
  );
  return Object.fromEntries(
    [...text.matchAll(/^(\w.*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}
