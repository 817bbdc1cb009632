import PQueue from 'p-queue';
import { busy } from '../protocol/context-errors.js';

export const AT_ONCE = 8;
export const MAX_WAITING = 200;

/** Runs a few requests at once. Of those that wait, the highest priority goes first, and then the earliest. */
export class WaitingLine {
  private readonly queue = new PQueue({ concurrency: AT_ONCE });

  run<Result>(priority: number, work: () => Promise<Result>): Promise<Result> {
    if (this.queue.size >= MAX_WAITING) return Promise.reject(busy());
    return this.queue.add(work, { priority });
  }
}
