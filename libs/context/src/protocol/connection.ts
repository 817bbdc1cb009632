import type { LoggedInCaller } from '@app/accounts';
import type { Peer } from '../socket/peer.js';

/** The way by which a request came. */
export interface Connection {
  caller: LoggedInCaller;
  /** Aborts when the caller has gone. */
  signal: AbortSignal;
  /** Only over a WebSocket. `answered` settles once the response to this request has been sent. */
  socket?: { peer: Peer; answered: Promise<void> };
}
