import { type Purge, PURGE_BATCH, PurgeRegistry } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type EntityManager, type FindOptionsWhere, In, IsNull, LessThan, Not } from 'typeorm';
import { IdempotencyKey, StoredEvent, StoredStep, Task } from './tasks.entity.js';

/** A task has many steps, and each may hold a query's rows. */
const TASKS_AT_ONCE = PURGE_BATCH / 5;

/**
 * A finished task keeps its row for the usage report, and its last event, which is its result.
 * It keeps its idempotency key too, or a late retry would make a second requisition.
 */
@Injectable()
export class TaskPurge implements Purge {
  readonly name = "finished tasks' steps";

  constructor(
    purges: PurgeRegistry,
    private readonly database: Database,
  ) {
    purges.register(this);
  }

  run(cutoff: number): Promise<number> {
    return this.inOneBatch({ endedAt: LessThan(cutoff), trimmedAt: IsNull() }, async (db, ids) => {
      await db.delete(StoredEvent, { taskId: In(ids), key: Not('end') });
    });
  }

  /** Takes even the results from some of a session's tasks, and returns from how many. */
  eraseIn(ownerId: number, sessionId: number): Promise<number> {
    const due = { ownerId, sessionId, endedAt: Not(IsNull()), erasedAt: IsNull() };
    return this.inOneBatch(due, async (db, ids) => {
      await db.delete(StoredEvent, { taskId: In(ids) });
      await db.delete(IdempotencyKey, { taskId: In(ids) });
      await db.update(Task, { id: In(ids) }, { failure: null, erasedAt: Date.now() });
    });
  }

  /** Those of these tasks that have ended with no result, or have lost it. One that is unknown is not among them. */
  async withoutResult(ids: string[]): Promise<string[]> {
    const where = [
      { id: In(ids), erasedAt: Not(IsNull()) },
      { id: In(ids), status: In(['error', 'cancelled']) },
    ];
    return this.database.run((db) => idsOf(db, where));
  }

  private inOneBatch(
    where: FindOptionsWhere<Task>,
    removeEvents: (db: EntityManager, ids: string[]) => Promise<void>,
  ): Promise<number> {
    return this.database.transaction(async (db) => {
      const ids = await idsOf(db, [where], TASKS_AT_ONCE);
      if (ids.length === 0) return 0;
      await removeEvents(db, ids);
      await db.delete(StoredStep, { taskId: In(ids) });
      await db.update(Task, { id: In(ids) }, { job: {}, trimmedAt: Date.now() });
      return ids.length;
    });
  }
}

async function idsOf(db: EntityManager, where: FindOptionsWhere<Task>[], take?: number): Promise<string[]> {
  return (await db.find(Task, { select: { id: true }, where, take })).map(({ id }) => id);
}
