import { setMaxListeners } from 'node:events';
import { AppError } from '@app/core';
import { statusOf } from '@app/http';
import { Logger } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { connectionClosed } from '../protocol/context-errors.js';

export const HEARTBEAT_MS = 30_000;
const CONFIRM_EVERY_MS = 5000;

export const CLOSE_CODES = { normal: 1000, goingAway: 1001, applicationBase: 4000 };

const logger = new Logger('Context');

/** The other end of a WebSocket, whichever side opened it. It is dropped once it stops answering pings. */
export class Peer {
  private readonly ended = new AbortController();
  /** Aborts as soon as either side begins to close. */
  readonly signal = this.ended.signal;

  constructor(private readonly socket: WebSocket) {
    // Each subscription and each request listens.
    setMaxListeners(0, this.signal);
    let isAlive = true;
    const heartbeat = setInterval(() => {
      if (!isAlive) return socket.terminate();
      isAlive = false;
      socket.ping();
    }, HEARTBEAT_MS);
    socket.on('pong', () => (isAlive = true));
    // After an error, such as a message that is too long, ws closes the connection with the fitting code.
    socket.on('error', () => this.ended.abort(connectionClosed()));
    socket.once('close', () => {
      clearInterval(heartbeat);
      this.ended.abort(connectionClosed());
    });
  }

  /** Settles when the message has left this process, or never can. So one who waits for it piles up nothing. */
  send(message: object): Promise<void> {
    return new Promise((resolve) => this.socket.send(JSON.stringify(message), () => resolve()));
  }

  /** Closes the connection if `confirm` throws, and says whether it is still open. */
  async passes(confirm: () => Promise<unknown>): Promise<boolean> {
    if (!this.signal.aborted) await confirm().catch((error: unknown) => this.fail(error));
    return !this.signal.aborted;
  }

  /** Goes on confirming while nothing is sent. Access can end in any process, so only asking finds that out. */
  keepConfirming(confirm: () => Promise<unknown>, until = this.signal): void {
    if (until.aborted) return;
    const timer = setInterval(() => void this.passes(confirm), CONFIRM_EVERY_MS);
    until.addEventListener('abort', () => clearInterval(timer));
  }

  /** The close code is 4000 plus the failure's HTTP status, and the reason is its code. */
  fail(error: unknown): void {
    const failure = AppError.from(error);
    if (failure.kind === 'internal' && !this.signal.aborted) logger.error(failure.cause ?? failure);
    this.close(CLOSE_CODES.applicationBase + statusOf(failure), failure.code);
  }

  close(code: number, reason: string): void {
    this.socket.close(code, reason);
    this.ended.abort(connectionClosed());
  }
}
