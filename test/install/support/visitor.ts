import { lookup } from 'node:dns';
import { jest } from '@jest/globals';
import { Agent } from 'undici';
import type { Stack } from './stack.js';

export const VISITOR_ADDRESS = '127.0.9.9';

/** How a visitor connects: from an address of their own, to loopback whatever the name, trusting only `ca`. */
export function connectionOf(ca?: string) {
  const toLoopback: any = (_name: string, options: any, reply: any) => lookup('127.0.0.1', options, reply);
  return { ca, lookup: toLoopback, localAddress: VISITOR_ADDRESS };
}

const plainFetch = globalThis.fetch;

/** Makes every `fetch` of this spec the visitor's. */
export function fetchAsVisitor(ca?: string) {
  const dispatcher: any = new Agent({ connect: connectionOf(ca), localAddress: VISITOR_ADDRESS });
  jest.spyOn(globalThis, 'fetch').mockImplementation((url, init) => plainFetch(url, { ...init, dispatcher }));
}

/** Takes the root certificate of Caddy's own authority from where the manual says, and visits with it. */
export async function trustProxy(stack: Stack) {
  const { container, exec } = stack.running('proxy')[0]!;
  await container.printed(/certificate obtained successfully/);
  const ca = await exec(['cat', '/data/caddy/pki/authorities/local/root.crt']).result();
  fetchAsVisitor(ca);
  return ca;
}
