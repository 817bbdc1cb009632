import type { Readable, Writable } from 'node:stream';
import type { AppError } from '@app/core';

/** In libs/compute/python/scratch.py too. */
export const SCRATCH_MB = 64;

export interface Deadline {
  timeoutMs: number;
  error(): AppError;
}

/** A way to get workers: bubblewrap, or the service. */
export interface Sandbox {
  readonly memoryMb: number;
  /** How long a worker may take to be ready, and what it means if it is not. */
  readonly readiness: Deadline;
  /** What its self-test showed holds no longer, and it gives no more workers. */
  readonly isGone: boolean;
  /** `onEnd` is given the error for a block that was running. */
  startWorker(onEnd: (error: AppError) => void): Worker;
  close(): void;
}

/** The line to one libs/compute/python/worker.py. */
export interface Worker {
  readonly requests: Writable;
  readonly replies: Readable;
  /** Says why it could not start, if that is known. */
  complaint(): string;
  kill(): void;
}
