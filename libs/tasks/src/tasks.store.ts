import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, IsNull, Not } from 'typeorm';
import { Task } from './tasks.entity.js';

/** One claim of a task. */
export type Attempt = Pick<Task, 'id' | 'attempt'>;

const stillHeld = ({ id, attempt }: Attempt): FindOptionsWhere<Task> => ({ id, attempt, status: 'running' });

/** The task table, which is also the queue. */
@Injectable()
export class TasksStore {
  constructor(private readonly database: Database) {}

  async add(task: Omit<Task, 'position'>): Promise<void> {
    await this.database.run((db) => db.insert(Task, task));
  }

  find(id: string): Promise<Task | null> {
    return this.database.run((db) => db.findOneBy(Task, { id }));
  }

  unfinishedIn(sessionId: number): Promise<Task[]> {
    return this.database.run((db) => db.findBy(Task, { sessionId, status: 'running' }));
  }

  countWaiting(owner: { ownerId?: number }): Promise<number> {
    return this.database.run((db) => db.countBy(Task, { ...owner, status: 'running', leaseUntil: IsNull() }));
  }

  /** Takes the oldest task that no live worker holds and that is first in its session. */
  async claimNext(leaseUntil: number): Promise<Task | null> {
    const next = await this.database.run((db) =>
      db
        .createQueryBuilder(Task, 'task')
        .where(`task.status = 'running' AND (task.lease_until IS NULL OR task.lease_until < :now)`, {
          now: Date.now(),
        })
        .andWhere(
          `NOT EXISTS (SELECT 1 FROM tasks earlier WHERE earlier.status = 'running'
             AND earlier.session_id = task.session_id AND earlier.position < task.position)`,
        )
        .orderBy('task.position')
        .limit(1)
        .getOne(),
    );
    if (!next) return null;

    const crashes = next.crashes + (next.leaseUntil === null ? 0 : 1);
    const claim = { attempt: next.attempt + 1, crashes, leaseUntil };
    return (await this.updateIfHeld(next, claim)) ? { ...next, ...claim } : this.claimNext(leaseUntil);
  }

  /** Returns false, having changed nothing, when the task has ended or a later attempt has taken it. */
  async updateIfHeld(attempt: Attempt, change: Partial<Omit<Task, 'job'>>): Promise<boolean> {
    const { affected } = await this.database.run((db) => db.update(Task, stillHeld(attempt), change));
    return Boolean(affected);
  }

  async renewLeases(attempts: Attempt[], leaseUntil: number): Promise<void> {
    if (attempts.length === 0) return;
    await this.database.run((db) => db.update(Task, attempts.map(stillHeld), { leaseUntil }));
  }

  async expireAllLeases(): Promise<void> {
    await this.database.run((db) =>
      db.update(Task, { status: 'running', leaseUntil: Not(IsNull()) }, { leaseUntil: 0 }),
    );
  }
}
