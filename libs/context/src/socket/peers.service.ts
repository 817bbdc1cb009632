import { Shutdown } from '@app/http';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { CLOSE_CODES, Peer } from './peer.js';

/** Every open WebSocket of this process, so that each is told of a shutdown. */
@Injectable()
export class Peers implements OnModuleDestroy {
  private readonly open = new Set<Peer>();

  constructor(shutdown: Shutdown) {
    shutdown.signal.addEventListener('abort', () => this.closeAll());
  }

  add(socket: WebSocket): Peer {
    const peer = new Peer(socket);
    this.open.add(peer);
    peer.signal.addEventListener('abort', () => this.open.delete(peer));
    return peer;
  }

  onModuleDestroy(): void {
    this.closeAll();
  }

  private closeAll(): void {
    for (const peer of this.open) peer.close(CLOSE_CODES.goingAway, 'SHUTDOWN');
  }
}
