import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { createServer, request } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { generate } from 'selfsigned';
import { scratchFolder } from './storage.js';

/** A private CA, and one certificate of its making for all of `names`. */
export async function privateAuthority(...names: string[]) {
  const options = { keyType: 'ec', algorithm: 'sha256' } as const;
  const root = await generate([{ name: 'commonName', value: `Authority for ${names[0]}` }], {
    ...options,
    extensions: [{ name: 'basicConstraints', cA: true }],
  });
  const { private: key, cert } = await generate([{ name: 'commonName', value: names[0] }], {
    ...options,
    ca: { key: root.private, cert: root.cert },
    extensions: [{ name: 'subjectAltName', altNames: names.map((value) => ({ type: 2, value })) }],
  });
  const file = join(scratchFolder(), 'authority.pem');
  writeFileSync(file, root.cert);
  return { file, identity: { key, cert } };
}

/** An HTTPS server on loopback, with a new certificate for `name`. */
export async function startTlsServer(name: string, listener: RequestListener) {
  const { private: key, cert } = await generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
  });
  const certificateFile = join(scratchFolder(), 'certificate.pem');
  writeFileSync(certificateFile, cert);

  const server = createServer({ key, cert }, listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;

  /** Reaches this server with no name look-up, and trusts its certificate. */
  async function fetchHere(input: string | URL | Request, init?: RequestInit) {
    const asked = new Request(input, init);
    const { host, pathname, search } = new URL(asked.url);
    const body = Buffer.from(await asked.arrayBuffer());
    const headers = { ...Object.fromEntries(asked.headers), host };
    const sent = request({
      host: '127.0.0.1',
      port,
      path: pathname + search,
      method: asked.method,
      headers,
      ca: cert,
      agent: false,
    });
    const [reply] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    const lines = Object.entries(reply.headersDistinct).flatMap(([key, values]) =>
      values!.map((value): [string, string] => [key, value]),
    );
    return new Response(await buffer(reply), { status: reply.statusCode, headers: lines });
  }

  const stop = () => server.close().closeAllConnections();
  return { server, port, url: `https://${name}:${port}`, certificateFile, fetch: fetchHere, stop };
}
