import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type EntityManager, In, IsNull, Not, type SelectQueryBuilder } from 'typeorm';
import { Task } from '../tasks.entity.js';
import { type Attempt, stillHeld, TasksStore } from '../tasks.store.js';

export const LEASE_MS = 15_000;

/** Who runs which task. A worker holds a task by a lease, which it renews while it lives. */
@Injectable()
export class ClaimsStore {
  constructor(
    private readonly database: Database,
    private readonly tasks: TasksStore,
  ) {}

  ready(): Promise<Pick<Task, 'id' | 'attempt'>[]> {
    return this.database.run((db) => readyTasks(db).select(['task.id', 'task.attempt']).getMany());
  }

  /** The task with this id if it is ready, or with no id the oldest that is. */
  claimReady(id?: string): Promise<Task | null> {
    return this.database.transaction(async (db) => {
      const task = await (id ? readyTasks(db).andWhere({ id }) : readyTasks(db)).limit(1).getOne();
      return task && this.claim(task, task.crashes + (task.leaseUntil === null ? 0 : 1));
    });
  }

  /** Null if the task has changed hands or status since it was read. */
  async claim(task: Task, crashes = task.crashes): Promise<Task | null> {
    const claim = { attempt: task.attempt + 1, crashes, leaseUntil: Date.now() + LEASE_MS };
    const isClaimed = await this.database.transaction(() => this.tasks.updateIfHeld(task, claim));
    return isClaimed ? { ...task, ...claim } : null;
  }

  /**
   * Takes back the crash that the next claim will count. A full database may still change a row in place, and
   * would otherwise use up a task's five crashes in little over a minute.
   */
  async excuse(task: Task): Promise<void> {
    await this.tasks.updateIfHeld(task, { crashes: task.crashes - 1 });
  }

  async renew(attempts: Attempt[]): Promise<void> {
    if (attempts.length === 0) return;
    // One that has asked and been answered meanwhile is back in the queue, and must stay there.
    const leased = attempts.map((attempt) => ({ ...stillHeld(attempt), leaseUntil: Not(IsNull()) }));
    await this.database.transaction((db) => db.update(Task, leased, { leaseUntil: Date.now() + LEASE_MS }));
  }

  /** Those that have been cancelled, or taken over by a later attempt. */
  async lost(attempts: Attempt[]): Promise<Attempt[]> {
    if (attempts.length === 0) return [];
    const rows = await this.database.run((db) =>
      db.find(Task, {
        where: { id: In(attempts.map(({ id }) => id)) },
        select: { id: true, attempt: true, status: true },
      }),
    );
    const byId = new Map(rows.map((row) => [row.id, row]));
    return attempts.filter(({ id, attempt }) => {
      const row = byId.get(id);
      return row?.attempt !== attempt || row.status === 'cancelled';
    });
  }

  async expireAll(): Promise<void> {
    await this.database.run((db) =>
      db.update(Task, { status: 'running', leaseUntil: Not(IsNull()) }, { leaseUntil: 0 }),
    );
  }
}

/**
 * Those that no live worker holds and that are first in their sessions, the oldest first. One with an open form lets
 * later ones pass, and then waits for the one that is under way.
 */
function readyTasks(db: EntityManager): SelectQueryBuilder<Task> {
  return db
    .createQueryBuilder(Task, 'task')
    .where(`task.status = 'running' AND (task.lease_until IS NULL OR task.lease_until < :now)`, {
      now: Date.now(),
    })
    .andWhere(
      `NOT EXISTS (SELECT 1 FROM tasks other WHERE other.status = 'running'
         AND other.session_id = task.session_id
         AND (other.position < task.position OR other.lease_until >= :now))`,
    )
    .orderBy('task.position');
}
