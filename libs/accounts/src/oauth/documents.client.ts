import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { Settings } from '@app/config';
import type { Network } from '@app/network';
import { isPublicAddress } from './public-address.js';

type Hosts = Settings['mcp']['clientDocumentHosts'];

const TIMEOUT_MS = 10_000;
const MAX_BYTES = 64 * 1024;

/**
 * Fetches a client's metadata document or keys, from an address that anybody can name. oidc-provider's own guard
 * acts only once it has connected, and knows no exception for an in-house client.
 */
export async function fetchDocument(url: URL, hosts: Hosts, network: Network): Promise<Response> {
  if (url.protocol !== 'https:') throw new Error(`${url.host} is not asked for over HTTPS`);
  if (hosts !== 'public' && !hosts.includes(url.host)) throw new Error(`${url.host} is not listed`);
  const reply = await network.request(url, {
    // A listed host may be anywhere, and its name may be known only to a proxy.
    addresses: hosts === 'public' ? await publicAddresses(url) : undefined,
    headers: { accept: 'application/json', 'user-agent': 'Atrium' },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });

  let body = Buffer.alloc(0);
  for await (const chunk of reply.body as AsyncIterable<Buffer>) {
    body = Buffer.concat([body, chunk]);
    if (body.length > MAX_BYTES) throw new Error('The document is too large');
  }
  const headers = { 'cache-control': String(reply.headers['cache-control'] ?? '') };
  return new Response(body, { status: reply.statusCode, headers });
}

async function publicAddresses(url: URL): Promise<LookupAddress[]> {
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ''), { all: true });
  if (!addresses.every(({ address }) => isPublicAddress(address)))
    throw new Error(`${url.host} is not a public host`);
  return addresses;
}
