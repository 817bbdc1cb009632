import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, IsNull, LessThan } from 'typeorm';
import { IdempotencyKey, Task } from './tasks.entity.js';

/** One claim of a task. */
export type Attempt = Pick<Task, 'id' | 'attempt' | 'status'>;

export type StartedCount = Pick<Task, 'ownerId' | 'capability'> & { count: number };

export const stillHeld = ({ id, attempt, status }: Attempt): FindOptionsWhere<Task> => ({
  id,
  attempt,
  status,
});

@Injectable()
export class TasksStore {
  constructor(private readonly database: Database) {}

  async add(task: Omit<Task, 'position'>): Promise<void> {
    await this.database.run((db) => db.insert(Task, task));
  }

  find(id: string): Promise<Task | null> {
    return this.database.run((db) => db.findOneBy(Task, { id }));
  }

  async addKey(key: IdempotencyKey): Promise<void> {
    await this.database.run((db) => db.insert(IdempotencyKey, key));
  }

  findKey(ownerId: number, key: string): Promise<IdempotencyKey | null> {
    return this.database.run((db) => db.findOneBy(IdempotencyKey, { ownerId, key }));
  }

  unfinishedIn(sessionId: number): Promise<Task[]> {
    return this.database.run((db) => db.findBy(Task, { sessionId, endedAt: IsNull() }));
  }

  unfinishedOf(ownerId: number): Promise<Task[]> {
    return this.database.run((db) => db.findBy(Task, { ownerId, endedAt: IsNull() }));
  }

  /** Those in the queue too, but none that waits for a form. */
  countRunning(ownerId: number): Promise<number> {
    return this.database.run((db) => db.countBy(Task, { ownerId, status: 'running' }));
  }

  withOpenForms(ownerId: number): Promise<Task[]> {
    return this.database.run((db) =>
      db.find(Task, { where: { status: 'input_required', ownerId }, order: { leaseUntil: 'DESC' } }),
    );
  }

  withExpiredForms(): Promise<Task[]> {
    return this.database.run((db) =>
      db.findBy(Task, { status: 'input_required', leaseUntil: LessThan(Date.now()) }),
    );
  }

  countWaiting(owner: { ownerId?: number }): Promise<number> {
    return this.database.run((db) => db.countBy(Task, { ...owner, status: 'running', leaseUntil: IsNull() }));
  }

  async countStarted(start: number, end: number): Promise<StartedCount[]> {
    const rows = await this.database.run((db) =>
      db
        .createQueryBuilder(Task, 'task')
        .select('task.owner_id', 'ownerId')
        .addSelect('task.capability', 'capability')
        .addSelect('COUNT(*)', 'count')
        .where('task.created_at >= :start AND task.created_at < :end', { start, end })
        .groupBy('task.owner_id, task.capability')
        .getRawMany<StartedCount>(),
    );
    // PostgreSQL returns a count as a string.
    return rows.map((row) => ({ ...row, count: Number(row.count) }));
  }

  /** Returns false, having changed nothing, when the task's status has changed or a later attempt has taken it. */
  async updateIfHeld(attempt: Attempt, change: Partial<Omit<Task, 'job'>>): Promise<boolean> {
    const { affected } = await this.database.run((db) => db.update(Task, stillHeld(attempt), change));
    return Boolean(affected);
  }

  /** Locks the task's row until the transaction ends. False if the task is no longer held. */
  lockIfHeld(attempt: Attempt): Promise<boolean> {
    return this.updateIfHeld(attempt, { attempt: attempt.attempt });
  }
}
