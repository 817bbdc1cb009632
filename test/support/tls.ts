import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { createServer, request } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { scratchFolder } from './storage.js';

/** An HTTPS server on loopback, with a new certificate for `name`. */
export async function startTlsServer(name: string, listener: RequestListener) {
  const folder = scratchFolder();
  const [keyFile, certificateFile] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -addext subjectAltName=DNS:${name}`;
  execFileSync('openssl', [...options.split(' '), '-keyout', keyFile, '-out', certificateFile], {
    stdio: 'pipe',
  });
  const cert = readFileSync(certificateFile);

  const server = createServer({ key: readFileSync(keyFile), cert }, listener).listen(0, '127.0.0.1');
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
