import { AppError } from '@app/core';
import type { QueryTable } from '../sql/query.js';
import type { BlockOutput } from './protocol.js';
import { variablesGone } from './python-errors.js';
import type { Lease, PythonPool } from './python-pool.js';

export interface SessionOptions {
  pool: () => Promise<PythonPool>;
  tables: () => QueryTable[];
  timeoutMs: number;
  signal: AbortSignal;
}

/** The Python of one task. It holds a process from its first block on, and a new one after each failure. */
export class PythonSession {
  private lease: Lease | undefined;
  /** The blocks that the process has run. */
  private blocksRun = 0;

  constructor(private readonly options: SessionOptions) {}

  /** `earlier` are the task's successful blocks. A new process quietly runs them first, to get their variables. */
  async run(code: string, earlier: string[]): Promise<BlockOutput> {
    const { pool, tables, timeoutMs, signal } = this.options;
    if (!this.lease?.process.isAlive) this.close();
    const { process } = (this.lease ??= await (await pool()).lease(timeoutMs, signal));
    const runBlock = async (block: string): Promise<BlockOutput> => {
      const output = await process.run(block, tables(), timeoutMs, signal);
      this.blocksRun++;
      return output;
    };

    try {
      await process.ready(signal);
      for (const block of earlier.slice(this.blocksRun)) await runBlock(block).catch(cannotRestore);
      return await runBlock(code);
    } catch (error) {
      // Half a block may have changed variables, which a later run of the successful blocks would not.
      this.close();
      throw error;
    }
  }

  close(): void {
    this.lease?.end();
    this.lease = undefined;
    this.blocksRun = 0;
  }
}

function cannotRestore(error: unknown): never {
  // An interrupted block may well run the next time.
  const isLost =
    error instanceof AppError && error.kind === 'bad_input' && error.code !== 'PYTHON_INTERRUPTED';
  throw isLost ? variablesGone() : error;
}
