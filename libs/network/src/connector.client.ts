import type { LookupAddress } from 'node:dns';
import type { LookupFunction, Socket } from 'node:net';
import { createSecureContext, type SecureContext } from 'node:tls';
import type { NetworkSettings, ProxyServer } from '@app/config';
import { buildConnector, Client } from 'undici';
import { bareHost, chooseProxy, isSecure, portOf } from './choose-proxy.js';
import { certificateObstacle, Obstacle, proxyRefused, proxyUnreachable } from './obstacle.js';

const TUNNEL_TIMEOUT_MS = 10_000;

/** Opens every outgoing socket: straight or through a proxy's tunnel, and with TLS where the address asks for it. */
export class Connector {
  private readonly secureContext: SecureContext | undefined;

  constructor(private readonly settings: NetworkSettings) {
    if (settings.authorities.length > 0) this.secureContext = alsoTrusting(settings.authorities);
  }

  /** With `addresses`, neither Atrium nor the proxy looks the name up. */
  async connect(url: URL, addresses?: LookupAddress[]): Promise<Socket> {
    const proxy = chooseProxy(url, this.settings);
    const tunnel = proxy && (await this.tunnel(proxy, `${pinned(addresses) ?? url.hostname}:${portOf(url)}`));
    if (tunnel && !isSecure(url)) return tunnel;
    const lookup: LookupFunction | undefined =
      addresses && ((_name, _options, found) => setImmediate(found, null, addresses));
    return this.open(url, { tunnel, lookup }).catch((error: Error) => {
      throw certificateObstacle(error) ?? error;
    });
  }

  connectToProxy(proxy: ProxyServer): Promise<Socket> {
    return this.open(new URL(proxy.origin)).catch((error: Error) => {
      throw proxyUnreachable(proxy, error);
    });
  }

  private async tunnel(proxy: ProxyServer, target: string): Promise<Socket> {
    const client = new Client(proxy.origin, {
      connect: asConnector(() => this.connectToProxy(proxy)),
      headersTimeout: TUNNEL_TIMEOUT_MS,
    });
    try {
      const headers = { host: target, ...proxyHeaders(proxy) };
      const { statusCode, socket } = await client.connect({ path: target, headers });
      socket.on('error', () => undefined);
      if (statusCode < 300) return socket as Socket;
      socket.destroy();
      throw proxyRefused(proxy, statusCode);
    } catch (error) {
      throw error instanceof Obstacle ? error : proxyUnreachable(proxy, error as Error);
    } finally {
      void client.destroy();
    }
  }

  private open(
    url: URL,
    { tunnel, lookup }: { tunnel?: Socket; lookup?: LookupFunction } = {},
  ): Promise<Socket> {
    const connect = buildConnector({ secureContext: this.secureContext, lookup, maxCachedSessions: 0 });
    const protocol = isSecure(url) ? 'https:' : 'http:';
    const target = { protocol, host: url.host, hostname: bareHost(url), port: String(portOf(url)) };
    return new Promise((resolve, reject) =>
      connect({ ...target, httpSocket: tunnel }, (error, socket) =>
        error ? reject(error) : resolve(socket),
      ),
    );
  }
}

export function asConnector(connect: () => Promise<Socket>): buildConnector.connector {
  return (_target, done) =>
    void connect().then(
      (socket) => done(null, socket),
      (error: Error) => done(error, null),
    );
}

export function proxyHeaders({ login }: ProxyServer): Record<string, string> {
  return login ? { 'proxy-authorization': `Basic ${login}` } : {};
}

/** A tunnel leads to one address, and a proxy is more likely to reach IPv4. */
function pinned(addresses: LookupAddress[] = []): string | undefined {
  const [first] = addresses.toSorted((one, other) => one.family - other.family);
  return first?.family === 6 ? `[${first.address}]` : first?.address;
}

/** The option `ca` would replace the usual authorities, and Node 20 cannot list those of the system. */
function alsoTrusting(authorities: string[]): SecureContext {
  const secureContext = createSecureContext();
  const store = secureContext.context as { addCACert(pem: string): void };
  for (const pem of authorities) store.addCACert(pem);
  return secureContext;
}
