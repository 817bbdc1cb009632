import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { Subject } from 'rxjs';
import { Task } from './tasks.entity.js';

const STATES = ['waiting', 'running', 'input_required'] as const;

interface Group {
  state: (typeof STATES)[number];
  count: number;
  /** Zero when there is none. */
  oldestAgeMs: number;
}

export interface EndedTask extends Pick<Task, 'id' | 'capability' | 'status'> {
  errorCode: string | undefined;
  durationMs: number;
}

/** Counts tasks, whoever owns them. */
@Injectable()
export class TaskCensus {
  /** The tasks that this process ends. */
  readonly ended = new Subject<EndedTask>();

  constructor(private readonly database: Database) {}

  /** A task whose worker has died is waiting again. */
  async unfinished(): Promise<Group[]> {
    const now = Date.now();
    const rows = await this.database.run((db) =>
      db
        .createQueryBuilder(Task, 'task')
        .select(
          `CASE WHEN task.status = 'running' AND COALESCE(task.lease_until, 0) < :now THEN 'waiting' ELSE task.status END`,
          'state',
        )
        .addSelect('COUNT(*)', 'count')
        .addSelect('MIN(task.created_at)', 'oldest')
        .where(`task.status IN ('running', 'input_required')`, { now })
        .groupBy('state')
        .getRawMany<{ state: string; count: number | string; oldest: number | string }>(),
    );
    return STATES.map((state) => {
      const { count, oldest } = rows.find((row) => row.state === state) ?? { count: 0, oldest: now };
      return { state, count: Number(count), oldestAgeMs: Math.max(0, now - Number(oldest)) };
    });
  }
}
