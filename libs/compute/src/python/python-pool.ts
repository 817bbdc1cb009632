import PQueue from 'p-queue';
import { pythonBusy } from './python-errors.js';
import { PythonProcess } from './python-process.js';
import type { Sandbox } from './sandbox.js';

export interface Lease {
  process: PythonProcess;
  /** Kills the process: it has seen one task's data, and never serves another. */
  end(): void;
}

/** Lends a bounded number of processes, and keeps one more started so that nobody waits for pandas to load. */
export class PythonPool {
  private readonly places: PQueue;
  private readonly lent = new Set<PythonProcess>();
  private spare: PythonProcess;
  private isClosed = false;

  constructor(
    private readonly sandbox: Sandbox,
    size: number,
  ) {
    this.places = new PQueue({ concurrency: size });
    this.spare = new PythonProcess(sandbox);
  }

  get isGone(): boolean {
    return this.sandbox.isGone;
  }

  async lease(maxWaitMs: number, signal: AbortSignal): Promise<Lease> {
    const leave = await this.takePlace(maxWaitMs, signal);
    if (this.isClosed) throw pythonBusy();
    const process = this.spare.isAlive ? this.spare : new PythonProcess(this.sandbox);
    this.spare = new PythonProcess(this.sandbox);
    this.lent.add(process);
    return {
      process,
      end: () => {
        process.kill();
        this.lent.delete(process);
        leave();
      },
    };
  }

  close(): void {
    this.isClosed = true;
    for (const process of [this.spare, ...this.lent]) process.kill();
    this.sandbox.close();
  }

  /** Resolves with the function that gives the place back. */
  private takePlace(maxWaitMs: number, signal: AbortSignal): Promise<() => void> {
    const patience = new AbortController();
    const deadline = setTimeout(() => patience.abort(pythonBusy()), maxWaitMs);
    return new Promise<() => void>((resolve, reject) => {
      const hold = (): Promise<void> => new Promise((leave) => resolve(leave));
      this.places.add(hold, { signal: AbortSignal.any([signal, patience.signal]) }).catch(reject);
    }).finally(() => clearTimeout(deadline));
  }
}
