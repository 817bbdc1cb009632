import { addAbortListener, once, setMaxListeners } from 'node:events';
import { AppError } from '@app/core';
import type { Response } from 'express';

export function shuttingDown(): AppError {
  return new AppError('unavailable', 'SHUTTING_DOWN', {
    en: 'This server is shutting down. Please try again in a moment.',
    zh: '此服务器正在关闭，请稍后重试。',
  });
}

/** The time from the signal to stop until the application closes, in which requests and outside writes may finish. */
export class Shutdown {
  private readonly begun = new AbortController();
  private readonly unfinished = new Set<Response>();
  private readonly awaited = new Set<Promise<unknown>>();
  /** Aborts when the shutdown begins. */
  readonly signal = this.begun.signal;

  constructor() {
    // Each open stream listens.
    setMaxListeners(0, this.signal);
  }

  waitFor(response: Response): void {
    // A pipelined reply has no socket until its turn, and never closes if the client leaves before that.
    if (response.socket) this.unfinished.add(response);
    else response.once('socket', () => this.unfinished.add(response));
    response.once('close', () => this.unfinished.delete(response));
  }

  /** For work that cannot simply be done again after the next start. */
  letFinish<Result>(work: Promise<Result>): Promise<Result> {
    this.awaited.add(work);
    return work.finally(() => this.awaited.delete(work));
  }

  /** For a reply that would not end by itself, and whose client reconnects. */
  endStream(response: Response, end: () => void): void {
    if (response.closed) return;
    const listener = addAbortListener(this.signal, end);
    response.once('close', () => listener[Symbol.dispose]());
  }

  /** Begins the shutdown, and returns how many requests were still unfinished when `timeUp` aborted. */
  async drain(timeUp: AbortSignal): Promise<number> {
    this.begun.abort();
    setMaxListeners(0, timeUp);
    await Promise.allSettled(
      [...this.unfinished].map((response) => once(response, 'close', { signal: timeUp })),
    );
    while (this.awaited.size > 0 && !timeUp.aborted) {
      await Promise.race([Promise.allSettled(this.awaited), once(timeUp, 'abort')]);
    }
    return this.unfinished.size;
  }
}
