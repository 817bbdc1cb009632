import { Settings } from '@app/config';
import { AppError, type Phrase, type TaskContext } from '@app/core';
import { Journal } from '@app/journal';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { findSandbox } from './python/find-sandbox.js';
import type { BlockOutput } from './python/protocol.js';
import { pythonOff } from './python/python-errors.js';
import { PythonPool } from './python/python-pool.js';
import { PythonSession } from './python/python-session.js';
import type { Sandbox } from './python/sandbox.js';
import { selfTest } from './python/self-test.js';
import type { QueryTable } from './sql/query.js';

const LOGGED = { pieces: 100, rows: 20 };

export interface TaskPython {
  /** `earlier` are the task's successful blocks, whose variables this one sees. */
  run(code: string, earlier: string[]): Promise<BlockOutput>;
  close(): void;
}

/** Runs untrusted Python, in a sandbox or not at all. A fault of the code is an `AppError` of kind `bad_input`. */
@Injectable()
export class PythonRunner implements OnApplicationShutdown {
  private started: Promise<PythonPool | Phrase> | undefined;
  private readonly closing = new AbortController();

  constructor(
    private readonly settings: Settings,
    private readonly journal: Journal,
  ) {}

  /** Null when Python is on. The first call runs the self-test, so a command that needs no Python pays nothing. */
  async whyOff(): Promise<Phrase | null> {
    const outcome = await this.start();
    return outcome instanceof PythonPool ? null : outcome;
  }

  /** Takes no process until the first block. `tables` are all that the code may read. */
  open(task: Pick<TaskContext, 'id' | 'ownerId' | 'signal'>, tables: () => QueryTable[]): TaskPython {
    const { timeoutMs } = this.settings.sandbox;
    const session = new PythonSession({ pool: () => this.pool(), tables, timeoutMs, signal: task.signal });
    return {
      close: () => session.close(),
      run: async (code, earlier) => {
        const started = Date.now();
        const log = (success: boolean, output: unknown): void =>
          this.journal.write('code_logs', {
            request_id: task.id,
            user_id: task.ownerId,
            language: 'python',
            code,
            output,
            success,
            duration_ms: Date.now() - started,
          });
        try {
          const output = await session.run(code, earlier);
          log(true, startOf(output));
          return output;
        } catch (error) {
          log(false, task.signal.aborted ? 'Cancelled.' : AppError.from(error).message);
          throw error;
        }
      },
    };
  }

  async onApplicationShutdown(): Promise<void> {
    this.closing.abort();
    const outcome = await this.started;
    if (outcome instanceof PythonPool) outcome.close();
  }

  private async pool(): Promise<PythonPool> {
    const outcome = await this.start();
    if (outcome instanceof PythonPool) return outcome;
    throw pythonOff();
  }

  /** The service may come late, or come back as another. So it is tried again, and tested again, when it is needed. */
  private async start(): Promise<PythonPool | Phrase> {
    const attempt = (this.started ??= this.makePool());
    const outcome = await attempt;
    const isOver =
      outcome instanceof PythonPool ? outcome.isGone : this.settings.sandbox.socket !== undefined;
    if (!isOver || this.closing.signal.aborted) return outcome;
    if (this.started === attempt) this.started = undefined;
    return outcome instanceof PythonPool ? this.start() : outcome;
  }

  private async makePool(): Promise<PythonPool | Phrase> {
    const { sandbox: options, dataDir } = this.settings;
    let sandbox: Sandbox | undefined;
    try {
      sandbox = await findSandbox(options, this.closing.signal);
      await selfTest(sandbox, dataDir, this.closing.signal);
      return new PythonPool(sandbox, options.concurrency);
    } catch (error) {
      sandbox?.close();
      return AppError.from(error).text;
    }
  }
}

function startOf({ printed, figures }: BlockOutput): object {
  return {
    printed: printed.slice(0, LOGGED.pieces).map((piece) => {
      if ('text' in piece) return piece.text;
      const { columns, rows, rowCount } = piece.table;
      return { columns, rows: rows.slice(0, LOGGED.rows), row_count: rowCount };
    }),
    figures: figures.map(({ title }) => title),
  };
}
