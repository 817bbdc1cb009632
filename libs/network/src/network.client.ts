import type { LookupAddress } from 'node:dns';
import type { Socket } from 'node:net';
import { Settings } from '@app/config';
import { Injectable } from '@nestjs/common';
import type { Dispatcher } from 'undici';
import type { Connector } from './connector.client.js';

interface SingleRequest {
  method?: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** Where the host is, for a caller that has checked its addresses. A second look-up could give others. */
  addresses?: LookupAddress[];
}

interface Transport {
  connector: Connector;
  shared: Dispatcher;
  unshared(addresses?: LookupAddress[]): Dispatcher;
}

/**
 * The one way out for HTTP and WebSockets, which honours the private CA and the proxies. Only connecting has a time
 * limit here, so each caller brings its own signal.
 */
@Injectable()
export class Network {
  private transport: Promise<Transport> | undefined;

  constructor(private readonly settings: Settings) {}

  readonly fetch = async (url: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const { shared } = await this.load();
    // Node's types describe the undici that it bundles, whose `fetch` drives ours just as well.
    return fetch(url, { ...init, dispatcher: shared as unknown as RequestInit['dispatcher'] });
  };

  /** One request on a connection of its own, to any port. It follows no redirect and adds no header. */
  async request(url: URL, { addresses, ...request }: SingleRequest): Promise<Dispatcher.ResponseData> {
    const dispatcher = (await this.load()).unshared(addresses);
    const { method = 'GET', signal } = request;
    // undici looks at the signal only once it has connected.
    const giveUp = (): void => void dispatcher.destroy(signal?.reason as Error);
    signal?.addEventListener('abort', giveUp);
    try {
      const target = { origin: url.origin, path: url.pathname + url.search };
      return await dispatcher.request({ ...request, ...target, method, reset: true });
    } finally {
      signal?.removeEventListener('abort', giveUp);
    }
  }

  /** A socket to the address's host, with TLS for `wss:` and `https:`. */
  async connect(url: URL): Promise<Socket> {
    return (await this.load()).connector.connect(url);
  }

  /** Loads undici at the first call, so that a command which makes none does not wait for it. */
  private load(): Promise<Transport> {
    return (this.transport ??= (async () => {
      const { network } = this.settings;
      const { Connector } = await import('./connector.client.js');
      const { createDispatcher } = await import('./dispatcher.client.js');
      const connector = new Connector(network);
      const unshared: Transport['unshared'] = (addresses) => createDispatcher(network, connector, addresses);
      return { connector, shared: unshared(), unshared };
    })());
  }
}
