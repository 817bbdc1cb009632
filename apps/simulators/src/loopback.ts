import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Listens on a free loopback port, and gives its address. */
export async function listen(server: Server): Promise<string> {
  // To close an idle connection just as a call sets out on it would be a fault that nobody switched on.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function close(server: Server): Promise<void> {
  server.close().closeAllConnections();
  await once(server, 'close');
}
