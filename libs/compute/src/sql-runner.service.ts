import { availableParallelism } from 'node:os';
import { Settings } from '@app/config';
import { AppError, builtPath, clip, type PoolOptions, ProcessPool } from '@app/core';
import { Journal, redact } from '@app/journal';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { QueryHistory } from './query-history.store.js';
import { queryCrashed, tooManyQueries, tooMuchMemory, tooSlow } from './sql/query-errors.js';
import type { ExportJob, QueryResult, QueryTable, SourceRows, SourcesJob, WorkerJob } from './sql/query.js';

const LOGGED_ROWS = 20;
const MOST_READ_ROWS = 1000;
const KEPT_SQL_LENGTH = 4000;
const EXPORT_TIME_FACTOR = 15;

export interface QueryRequest {
  sql: string;
  /** All that the query may read. */
  tables: QueryTable[];
  maxRows: number;
  maxLength?: number;
  requestId: string;
  userId: number;
  signal?: AbortSignal;
  /** Given for a user's query on their files, which then goes into their history. */
  about?: { fileIds: number[]; sessionId: number | null };
}

/** Runs untrusted SQL in child processes. A fault of the query itself is an `AppError` of kind `bad_input`. */
@Injectable()
export class SqlRunner implements OnApplicationShutdown {
  private readonly logger = new Logger(SqlRunner.name);
  private readonly pool: ProcessPool<WorkerJob, unknown>;
  /** These two are apart, so that neither a flood of queries nor long downloads hold up an analysis. */
  private readonly directPool: ProcessPool<WorkerJob, unknown>;
  private readonly exportPool: ProcessPool<WorkerJob, unknown>;

  constructor(
    private readonly settings: Settings,
    private readonly journal: Journal,
    private readonly history: QueryHistory,
  ) {
    // At least two, so that one runaway query does not hold up everyone.
    const size = Math.min(8, Math.max(2, availableParallelism()));
    const { timeoutMs } = settings.query;
    this.pool = this.newPool({ size, timeoutMs, mostIdleMb: Infinity });
    this.directPool = this.newPool({ size, timeoutMs, mostIdleMb: Infinity });
    this.exportPool = this.newPool({ size: 2, timeoutMs: timeoutMs * EXPORT_TIME_FACTOR, mostIdleMb: 0 });
  }

  run(request: QueryRequest): Promise<QueryResult> {
    return this.runIn(this.pool, request);
  }

  /** For a query that no task stands behind, and that the task queue therefore does not limit. */
  runDirect(request: QueryRequest): Promise<QueryResult> {
    return this.runIn(this.directPool, request);
  }

  /** For our own reads of a few rows to show. They are no part of an analysis, so they stay out of its log. */
  async read(sql: string, tables: QueryTable[]): Promise<QueryResult['rows']> {
    const limits = { ...this.settings.query, maxRows: MOST_READ_ROWS, maxLength: Number.MAX_SAFE_INTEGER };
    return ((await this.directPool.run({ kind: 'query', sql, tables, ...limits })) as QueryResult).rows;
  }

  async sourcesOf(job: Omit<SourcesJob, 'memoryMb'>): Promise<SourceRows> {
    const { memoryMb } = this.settings.query;
    try {
      return (await this.pool.run({ kind: 'sources', ...job, memoryMb })) as SourceRows;
    } catch (error) {
      if (['QUERY_MEMORY', 'QUERY_TIMEOUT'].includes(AppError.from(error).code))
        return { unknown: 'too_large' };
      throw error;
    }
  }

  async writeFile(job: Omit<ExportJob, 'memoryMb'>, signal?: AbortSignal): Promise<void> {
    await this.exportPool.run({ kind: 'export', ...job, memoryMb: this.settings.query.memoryMb }, signal);
  }

  onApplicationShutdown(): void {
    this.pool.close();
    this.directPool.close();
    this.exportPool.close();
  }

  private async runIn(pool: ProcessPool<WorkerJob, unknown>, request: QueryRequest): Promise<QueryResult> {
    const { sql, tables, maxRows, maxLength, requestId, userId, signal } = request;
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
      const result = (await pool.run(
        { kind: 'query', sql, tables, maxRows, maxLength, ...this.settings.query },
        signal,
      )) as QueryResult;
      log(true, {
        columns: result.columns,
        rows: result.rows.slice(0, LOGGED_ROWS),
        row_count: result.rowCount,
      });
      await this.remember(request, started, null);
      return result;
    } catch (error) {
      log(false, signal?.aborted ? 'Cancelled.' : AppError.from(error).message);
      if (!signal?.aborted) await this.remember(request, started, AppError.from(error).code);
      throw error;
    }
  }

  /** A query does not fail for want of its record. */
  private async remember(request: QueryRequest, ranAt: number, errorCode: string | null): Promise<void> {
    const { about, userId: ownerId } = request;
    if (!about) return;
    const durationMs = Date.now() - ranAt;
    const sql = clip(redact(request.sql, this.settings.secrets), KEPT_SQL_LENGTH).replaceAll('\0', '\uFFFD');
    await this.history
      .add({ ...about, ownerId, sql, durationMs, errorCode, ranAt })
      .catch((error: unknown) => this.logger.error(error));
  }

  private newPool(
    options: Pick<PoolOptions, 'size' | 'timeoutMs' | 'mostIdleMb'>,
  ): ProcessPool<WorkerJob, unknown> {
    return new ProcessPool({
      ...options,
      script: builtPath('libs/compute/src/sql.worker.js'),
      maxWaiting: this.settings.tasks.concurrency,
      memoryMb: this.settings.query.memoryMb,
      errors: {
        busy: tooManyQueries,
        timeout: () => tooSlow(options.timeoutMs / 1000),
        memory: tooMuchMemory,
        crashed: queryCrashed,
      },
    });
  }
}
