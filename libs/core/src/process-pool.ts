import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import PQueue from 'p-queue';
import { AppError } from './app-error.js';
import type { JobReply } from './serve-jobs.js';

export interface PoolOptions {
  /** A built `*.worker.js` that calls `serveJobs`. */
  script: string;
  size: number;
  maxWaiting: number;
  timeoutMs: number;
  memoryMb: number;
  /** A process stays warm for the next job, unless it holds more memory than this. */
  mostIdleMb: number;
  /** The child's whole environment. The server's own holds its secrets. */
  env?: Record<string, string>;
  errors: Record<'busy' | 'timeout' | 'memory' | 'crashed', () => AppError>;
}

/** Runs jobs in a bounded number of child processes, and kills the one whose job is late or cancelled. */
export class ProcessPool<Job extends object, Result> {
  private readonly queue: PQueue;
  private readonly idle: ChildProcess[] = [];
  private readonly closing = new AbortController();

  constructor(private readonly options: PoolOptions) {
    this.queue = new PQueue({ concurrency: options.size });
  }

  async run(job: Job, signal?: AbortSignal): Promise<Result> {
    if (this.queue.size >= this.options.maxWaiting) throw this.options.errors.busy();
    const cancelled = AbortSignal.any([this.closing.signal, ...(signal ? [signal] : [])]);
    const reply = await this.queue.add(() => this.runInChild(job, cancelled), { signal: cancelled });
    if ('result' in reply) return reply.result;
    if ('failure' in reply) throw AppError.revive(reply.failure);
    if ('outOfMemory' in reply) throw this.options.errors.memory();
    throw new Error(`A child process failed: ${reply.fault}`);
  }

  close(): void {
    this.closing.abort();
    for (const child of this.idle.splice(0)) child.kill('SIGKILL');
  }

  private async runInChild(job: Job, cancelled: AbortSignal): Promise<JobReply<Result>> {
    const child = this.takeChild();
    const stop = new AbortController();
    const onCancel = (): void => stop.abort(cancelled.reason);
    const onExit = (): void => stop.abort(this.options.errors.crashed());
    const deadline = setTimeout(() => stop.abort(this.options.errors.timeout()), this.options.timeoutMs);
    cancelled.addEventListener('abort', onCancel);
    child.on('close', onExit);

    let keep = false;
    try {
      child.send(job);
      const [reply] = (await once(child, 'message', { signal: stop.signal })) as [JobReply<Result>];
      const isSound = ('result' in reply || 'failure' in reply) && !cancelled.aborted;
      keep = isSound && reply.heldMb <= this.options.mostIdleMb;
      return reply;
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      clearTimeout(deadline);
      cancelled.removeEventListener('abort', onCancel);
      child.off('close', onExit);
      if (keep) this.idle.push(child);
      else child.kill('SIGKILL');
    }
  }

  private takeChild(): ChildProcess {
    for (let child = this.idle.pop(); child; child = this.idle.pop()) if (child.connected) return child;

    const { script, memoryMb, env = {} } = this.options;
    const child = fork(script, [String(memoryMb)], {
      env,
      // The heap may outgrow the cap so that the watchdog speaks first.
      execArgv: [`--max-old-space-size=${memoryMb * 2}`],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    // An error during a job rejects that job. One that comes later must not end the server.
    return child.on('error', () => child.kill('SIGKILL'));
  }
}
