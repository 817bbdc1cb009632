import { QueryHistory, type QueryRun } from '@app/compute';
import { Conversations } from '@app/conversations';
import { type ContextRequest, maySee, type Viewer } from '@app/core';
import { Files, type OpenFile } from '@app/files';
import { Injectable } from '@nestjs/common';
import type { Description, Table } from './description.js';

/** A user's uploaded files as a database. They are Parquet, which has no index or constraint. */
@Injectable()
export class OwnTables {
  constructor(
    private readonly files: Files,
    private readonly conversations: Conversations,
    private readonly history: QueryHistory,
  ) {}

  async revision(viewer: Viewer): Promise<unknown> {
    return [
      await this.files.latestVersions(viewer),
      await this.history.lastId(viewer.userId),
      [...(await this.sessionsOf(viewer))].sort(),
    ];
  }

  async describe({ caller, scope }: ContextRequest): Promise<Description> {
    const versions = await this.files.latestVersions(caller);
    const files = await Promise.all(
      versions.map((version) => this.files.openVersion(caller.userId, version)),
    );
    const [fileIds, sessionIds] = [new Set(versions.map(({ id }) => id)), await this.sessionsOf(caller)];
    const { start = 0, end = Infinity } = scope.timeRange;
    // A query's text may quote its data, so it goes when a file or its session is deleted or withheld.
    const runs = (await this.history.list(caller.userId))
      .filter((run) => run.fileIds.every((id) => fileIds.has(id)))
      .filter(({ sessionId }) => sessionId === null || sessionIds.has(sessionId))
      .filter(({ ranAt }) => ranAt >= start && ranAt <= end);
    return {
      tables: files.flatMap(tablesOf),
      indexes: [],
      constraints: [],
      queries: runs.map(({ sql, fileIds, durationMs, errorCode, ranAt }) => ({
        sql,
        fileIds,
        durationMs,
        error: errorCode ?? undefined,
        timestamp: new Date(ranAt).toISOString(),
      })),
      metrics: metricsOf(runs),
    };
  }

  private async sessionsOf(viewer: Viewer): Promise<Set<number>> {
    const sessions = await this.conversations.list(viewer.userId);
    return new Set(sessions.filter(({ internal_only }) => maySee(viewer, internal_only)).map(({ id }) => id));
  }
}

function tablesOf({ id: fileId, name: file, tables }: OpenFile): Table[] {
  return tables.map(({ name, rows, columns }) => ({
    name,
    type: 'table',
    fileId,
    file,
    rows,
    columns: columns.map(({ name, type, nulls, unit }) => ({ name, type, nullable: nulls > 0, unit })),
  }));
}

function metricsOf(runs: QueryRun[]): object {
  const durations = runs.filter(({ errorCode }) => !errorCode).map(({ durationMs }) => durationMs);
  const total = durations.reduce((sum, duration) => sum + duration, 0);
  return {
    queries: runs.length,
    failed: runs.length - durations.length,
    ...(durations.length > 0 && {
      meanMs: Math.round(total / durations.length),
      maxMs: Math.max(...durations),
    }),
  };
}
