import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Settings } from '@app/config';
import { Network, obstacleOf } from '@app/network';
import { Injectable } from '@nestjs/common';
import type { Peer } from '../socket/peer.js';
import { Peers } from '../socket/peers.service.js';
import { callbackFailed, callbackNotAllowed } from './subscription-errors.js';

const OPTIONS = {
  followRedirects: false,
  handshakeTimeout: 10_000,
  maxPayload: 65_536,
  perMessageDeflate: false,
};

/** Opens a WebSocket to a host that the admin has allowed. What the host sends on it is ignored. */
@Injectable()
export class CallbackClient {
  constructor(
    private readonly settings: Settings,
    private readonly peers: Peers,
    private readonly network: Network,
  ) {}

  async connect(address: string): Promise<Peer> {
    const url = new URL(address);
    const port = url.port || (url.protocol === 'wss:' ? 443 : 80);
    const names = [url.hostname, `${url.hostname}:${port}`];
    if (!names.some((name) => this.settings.contextCallbackHosts.includes(name)))
      throw callbackNotAllowed(url.host);

    const { WebSocket } = await import('ws');
    let connection: Socket | undefined;
    try {
      connection = await this.network.connect(url);
      const socket = new WebSocket(url, { ...OPTIONS, createConnection: () => connection! });
      const peer = this.peers.add(socket);
      await once(socket, 'open');
      return peer;
    } catch (error) {
      connection?.destroy();
      const { message, code = message } = error as NodeJS.ErrnoException;
      throw callbackFailed(url.host, obstacleOf(error) ?? { en: code, zh: code });
    }
  }
}
