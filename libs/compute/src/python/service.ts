import { connect, Socket } from 'node:net';
import type { Settings } from '@app/config';
import type { AppError } from '@app/core';
import { interrupted, pythonBusy } from './python-errors.js';
import { readLine } from './read-line.js';
import type { Deadline, Sandbox, Worker } from './sandbox.js';
import { otherVersion, unreachable } from './service-errors.js';

/** What libs/compute/python/supervisor.py answers to a question mark. */
const GREETING = '{"protocol": 1}';
const GREETING_TIMEOUT_MS = 5000;

/** One run of libs/compute/python/service.py. A connection is a worker, which lives as long as it does. */
export class SandboxService implements Sandbox {
  readonly memoryMb: number;
  readonly readiness: Deadline;

  /** `lifeline` takes no job. It stays open for as long as this run of the service lasts. */
  private constructor(
    private readonly path: string,
    private readonly lifeline: Socket,
    { memoryMb, timeoutMs }: Settings['sandbox'],
  ) {
    this.memoryMb = memoryMb;
    // A worker is ready at once, unless all the service's jobs are taken.
    this.readiness = { timeoutMs, error: pythonBusy };
  }

  static async reach(
    path: string,
    options: Settings['sandbox'],
    signal: AbortSignal,
  ): Promise<SandboxService> {
    const failure = new AbortController();
    const fail = (code?: string): void => failure.abort(unreachable(path, code));
    const timer = setTimeout(fail, GREETING_TIMEOUT_MS);
    const lifeline = connect({ path })
      .on('error', ({ code }: NodeJS.ErrnoException) => fail(code))
      .on('close', () => fail());
    lifeline.write('?');
    try {
      const greeting = await readLine(lifeline, AbortSignal.any([signal, failure.signal]));
      if (greeting !== GREETING) throw otherVersion(path);
      return new SandboxService(path, lifeline, options);
    } catch (error) {
      lifeline.destroy();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  get isGone(): boolean {
    return !this.lifeline.readable;
  }

  /** It takes one of the service's jobs with its first request, so a spare costs none. */
  startWorker(onEnd: (error: AppError) => void): Worker {
    // Whatever listens there now has passed no self-test.
    const socket = this.isGone ? new Socket().destroy() : connect({ path: this.path });
    // When only the job ends, the service says so in a last reply.
    socket.on('error', () => {}).on('close', () => onEnd(interrupted()));
    return { requests: socket, replies: socket, complaint: () => '', kill: () => socket.destroy() };
  }

  close(): void {
    this.lifeline.destroy();
  }
}
