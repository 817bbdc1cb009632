import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { IncomingMessage } from 'node:http';
import { get } from 'node:https';
import type { Settings } from '@app/config';
import { isPublicAddress } from './public-address.js';

type Hosts = Settings['mcp']['clientDocumentHosts'];

const TIMEOUT_MS = 10_000;
const MAX_BYTES = 64 * 1024;

/**
 * Fetches a client's metadata document or keys, from an address that anybody can name. oidc-provider's own guard
 * acts only once it has connected, and knows no exception for an in-house client.
 */
export async function fetchDocument(url: URL, hosts: Hosts): Promise<Response> {
  const addresses = await allowedAddresses(url, hosts);
  const request = get(url, {
    headers: { accept: 'application/json', 'user-agent': 'Atrium' },
    signal: AbortSignal.timeout(TIMEOUT_MS),
    agent: false,
    // A second look-up could give other addresses than those that were checked.
    lookup: (_name, _options, found) => setImmediate(found, null, addresses),
  });
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request.on('response', resolve).on('error', reject);
  });

  let body = Buffer.alloc(0);
  for await (const chunk of reply as AsyncIterable<Buffer>) {
    body = Buffer.concat([body, chunk]);
    if (body.length > MAX_BYTES) throw new Error('The document is too large');
  }
  const headers = { 'cache-control': reply.headers['cache-control'] ?? '' };
  return new Response(body, { status: reply.statusCode, headers });
}

async function allowedAddresses(url: URL, hosts: Hosts): Promise<LookupAddress[]> {
  if (hosts !== 'public' && !hosts.includes(url.host)) throw new Error(`${url.host} is not listed`);
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ''), { all: true });
  if (hosts === 'public' && !addresses.every(({ address }) => isPublicAddress(address)))
    throw new Error(`${url.host} is not a public host`);
  return addresses;
}
