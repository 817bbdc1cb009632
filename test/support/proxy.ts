import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { TLSSocket } from 'node:tls';

type Identity = { key: string; cert: string };

/**
 * A company's proxy on loopback, which looks up no name and reaches only the loopback servers of `hosts`. On port 443 it
 * speaks TLS for them, so that any plain server can stand for a secure one.
 */
export class CompanyProxy {
  /** The address of the real server, by made-up name. */
  readonly hosts = new Map<string, string>();
  /** Each request's method and target. */
  seen: string[] = [];
  /** The `user:password` that it asks for. */
  login: string | undefined;
  url = '';
  private readonly sockets = new Set<Socket>();

  private constructor(
    public identity: Identity,
    private readonly server: ReturnType<typeof createServer>,
  ) {}

  static async start(identity: Identity, { secure = false } = {}) {
    const server = secure ? createSecureServer(identity) : createServer();
    const proxy = new CompanyProxy(identity, server);
    server.on('connection', (socket: Socket) => proxy.sockets.add(socket));
    server.on('request', (asked, response) => proxy.forward(asked, response));
    server.on('connect', (asked, socket) => proxy.tunnel(asked, socket));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    proxy.url = `${secure ? 'https://localhost' : 'http://127.0.0.1'}:${(server.address() as AddressInfo).port}`;
    return proxy;
  }

  stop() {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private admit({ method, url, headers }: IncomingMessage, { hostname }: URL) {
    this.seen.push(`${method} ${url}`);
    if (
      this.login &&
      headers['proxy-authorization'] !== `Basic ${Buffer.from(this.login).toString('base64')}`
    )
      return { refusal: 407 };
    const real = this.hosts.get(hostname);
    return real ? { port: Number(new URL(real).port) } : { refusal: 403 };
  }

  private forward(asked: IncomingMessage, response: ServerResponse) {
    const url = new URL(asked.url!);
    const { refusal, port } = this.admit(asked, url);
    if (refusal)
      return void response.writeHead(refusal, { 'proxy-status': 'a; error=http_request_denied' }).end();
    const { 'proxy-authorization': login, ...headers } = asked.headers;
    const path = url.pathname + url.search;
    const sent = request({ host: '127.0.0.1', port, path, method: asked.method, headers, agent: false });
    sent.on('response', (reply) => reply.pipe(response.writeHead(reply.statusCode!, reply.headers)));
    asked.pipe(sent.on('error', () => response.destroy()));
  }

  private tunnel(asked: IncomingMessage, socket: Duplex) {
    const url = new URL(`http://${asked.url}`);
    const { refusal, port } = this.admit(asked, url);
    socket.on('error', () => undefined);
    if (refusal) return void socket.end(`HTTP/1.1 ${refusal} Refused\r\n\r\n`);
    socket.write('HTTP/1.1 200 Connected\r\n\r\n');
    const near = url.port === '443' ? new TLSSocket(socket, { isServer: true, ...this.identity }) : socket;
    pipeline(near, connect(port!, '127.0.0.1'), near, () => undefined);
  }
}
