import type { ContextScope, Viewer } from '@app/core';
import { Database, during, notAmong } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type EntityManager, IsNull, type SelectQueryBuilder } from 'typeorm';
import { Task } from './tasks.entity.js';

export interface Selection extends Viewer {
  hiddenSessions: Set<number>;
  timeRange: ContextScope['timeRange'];
}

export interface Tally {
  status: Task['status'];
  tasks: number;
  events: number;
  last: number;
}

/** Reads a user's tasks that were under way at some moment of a range. */
@Injectable()
export class TaskOverviewStore {
  constructor(private readonly database: Database) {}

  async tallies(selection: Selection): Promise<Tally[]> {
    const rows = await this.database.run((db) =>
      selected(db, selection)
        .select('task.status', 'status')
        .addSelect('COUNT(*)', 'tasks')
        .addSelect('SUM(task.eventCount)', 'events')
        .addSelect('MAX(task.position)', 'last')
        .groupBy('task.status')
        .orderBy('task.status')
        .getRawMany<Tally>(),
    );
    // PostgreSQL returns these as strings.
    return rows.map((row) => ({ ...row, tasks: Number(row.tasks), events: Number(row.events) }));
  }

  /** The unfinished first, and then the latest. */
  list(selection: Selection, count: number): Promise<Task[]> {
    return this.database.run((db) =>
      selected(db, selection)
        .orderBy('CASE WHEN task.ended_at IS NULL THEN 0 ELSE 1 END')
        .addOrderBy('task.position', 'DESC')
        .limit(count)
        .getMany(),
    );
  }
}

function selected(db: EntityManager, selection: Selection): SelectQueryBuilder<Task> {
  const { userId, withholdInternal, hiddenSessions, timeRange } = selection;
  return db
    .createQueryBuilder(Task, 'task')
    .where({ ownerId: userId, erasedAt: IsNull(), ...(withholdInternal && { internalOnly: false }) })
    .andWhere(notAmong('task.sessionId', hiddenSessions))
    .andWhere(
      'task.createdAt <= :end AND (task.endedAt IS NULL OR task.endedAt >= :start)',
      during(timeRange),
    );
}
