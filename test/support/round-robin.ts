import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** A proxy that sends each request to the next replica, whichever connection it came on. */
export class RoundRobin {
  private turn = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const forwarded = request({ ...this.next(), method, path, headers, agent: false }, (reply) => {
      outgoing.writeHead(reply.statusCode!, reply.rawHeaders).flushHeaders();
      pipeline(reply, outgoing, () => {});
    });
    forwarded.on('error', () => outgoing.headersSent || outgoing.destroy());
    outgoing.on('close', () => forwarded.destroy());
    incoming.pipe(forwarded);
  })
    .on('upgrade', (incoming, socket, head) => {
      const replica = connect(this.next());
      replica.write(headOf(incoming));
      replica.write(head);
      pipeline(socket, replica, socket, () => {});
    })
    .on('connection', (socket) => this.sockets.add(socket.on('close', () => this.sockets.delete(socket))));

  private constructor(private readonly replicas: string[]) {}

  static async start(replicas: string[], port = 0) {
    const proxy = new RoundRobin(replicas);
    await once(proxy.server.listen(port, '127.0.0.1'), 'listening');
    return proxy;
  }

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }

  private next() {
    const { hostname, port } = new URL(this.replicas[this.turn++ % this.replicas.length]!);
    return { host: hostname, port: Number(port) };
  }
}

function headOf({ method, url, headers }: IncomingMessage) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}`);
  return [`${method} ${url} HTTP/1.1`, ...lines, '', ''].join('\r\n');
}
