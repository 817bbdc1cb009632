import { type IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/**
 * Node keeps a request with an `Upgrade` header from the routes as soon as anything listens for upgrades. This hands
 * one for `path` to its route, behind the same guard as any other, with a socket that the route may take over.
 */
export function routeUpgrades(server: Server, path: string): void {
  server.on('upgrade', (request: IncomingMessage, socket: Socket, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    socket.unshift(head);
    if (request.method !== 'GET' || request.url?.split('?')[0] !== path) {
      socket.unshift(headWithoutUpgrade(request));
      server.emit('connection', socket);
      return;
    }
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    response.assignSocket(socket);
    response.once('finish', () => socket.destroySoon());
    server.emit('request', request, response);
  });
}

/** Java's client and `curl --http2` offer an upgrade to HTTP/2 with ordinary requests, which are parsed anew without it. */
function headWithoutUpgrade({ method, url, httpVersion, headersDistinct }: IncomingMessage): Buffer {
  const { upgrade, ...kept } = headersDistinct;
  const headers = Object.entries({ ...kept, connection: ['close'] }).flatMap(([name, values]) =>
    values.map((value) => `${name}: ${value}\r\n`),
  );
  return Buffer.from(`${method} ${url} HTTP/${httpVersion}\r\n${headers.join('')}\r\n`, 'latin1');
}
