import { availableParallelism } from 'node:os';
import { Settings } from '@app/config';
import { AppError, builtPath, ProcessPool } from '@app/core';
import { Journal } from '@app/journal';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { queryCrashed, tooManyQueries, tooMuchMemory, tooSlow } from './sql/query-errors.js';
import type { QueryJob, QueryResult, QueryTable } from './sql/query.js';

const LOGGED_ROWS = 20;

export interface QueryRequest {
  sql: string;
  /** All that the query may read. */
  tables: QueryTable[];
  maxRows: number;
  requestId: string;
  userId: number;
  signal: AbortSignal;
}

/** Runs untrusted SQL in child processes. A fault of the query itself is an `AppError` of kind `bad_input`. */
@Injectable()
export class SqlRunner implements OnApplicationShutdown {
  private readonly pool: ProcessPool<QueryJob, QueryResult>;

  constructor(
    private readonly settings: Settings,
    private readonly journal: Journal,
  ) {
    const { timeoutMs, memoryMb } = settings.query;
    this.pool = new ProcessPool({
      script: builtPath('libs/compute/src/sql.worker.js'),
      // At least two, so that one runaway query does not hold up everyone.
      size: Math.min(8, Math.max(2, availableParallelism())),
      maxWaiting: settings.tasks.concurrency,
      timeoutMs,
      memoryMb,
      reuse: true,
      errors: {
        busy: tooManyQueries,
        timeout: () => tooSlow(timeoutMs / 1000),
        memory: tooMuchMemory,
        crashed: queryCrashed,
      },
    });
  }

  async run({ sql, tables, maxRows, requestId, userId, signal }: QueryRequest): Promise<QueryResult> {
    const started = Date.now();
    const log = (success: boolean, output: unknown): void =>
      this.journal.write('code_logs', {
        request_id: requestId,
        user_id: userId,
        language: 'sql',
        code: sql,
        output,
        success,
        duration_ms: Date.now() - started,
      });

    try {
      const result = await this.pool.run(
        { sql, tables, maxRows, memoryMb: this.settings.query.memoryMb },
        signal,
      );
      log(true, {
        columns: result.columns,
        rows: result.rows.slice(0, LOGGED_ROWS),
        row_count: result.rowCount,
      });
      return result;
    } catch (error) {
      log(false, signal.aborted ? 'Cancelled.' : AppError.from(error).message);
      throw error;
    }
  }

  onApplicationShutdown(): void {
    this.pool.close();
  }
}
