import { Database, RESTORED_STEP, WakeUps } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { Observable } from 'rxjs';
import { Like, MoreThan } from 'typeorm';
import type { TaskEvent } from './tasks.contract.js';
import { StoredEvent, StoredStep, Task } from './tasks.entity.js';

const WRITE_MARK = 'outside-write:';
const CANCELLABLE_MARK = 'cancellable-write:';

const topicOf = (taskId: string): string => `task:${taskId}`;

/** What a task has reported and computed so far. */
@Injectable()
export class TaskLogStore {
  constructor(
    private readonly database: Database,
    private readonly wakeUps: WakeUps,
  ) {}

  /** Emits when the task may have a new event, from any process. */
  newsOf(taskId: string): Observable<unknown> {
    return this.wakeUps.onOrMissed(topicOf(taskId));
  }

  /** Does nothing when the task already has an event with this key. */
  appendEvent(taskId: string, key: string, event: TaskEvent): Promise<void> {
    return this.database.transaction(async (db) => {
      const { affected } = await db
        .createQueryBuilder()
        .update(Task, { eventCount: () => 'event_count + 1' })
        .where(
          'id = :taskId AND NOT EXISTS (SELECT 1 FROM task_events WHERE task_id = :taskId AND key = :key)',
          { taskId, key },
        )
        .execute();
      if (!affected) return;
      await db
        .createQueryBuilder()
        .insert()
        .into(StoredEvent)
        .values({ taskId, number: () => '(SELECT event_count FROM tasks WHERE id = :taskId)', key, event })
        .setParameters({ taskId })
        .updateEntity(false)
        .execute();
      this.wakeUps.send(topicOf(taskId));
    });
  }

  eventsAfter(taskId: string, after: number): Promise<StoredEvent[]> {
    return this.database.run((db) =>
      db.find(StoredEvent, { where: { taskId, number: MoreThan(after) }, order: { number: 'ASC' } }),
    );
  }

  async findStep(taskId: string, key: string): Promise<string | undefined> {
    return (await this.database.run((db) => db.findOneBy(StoredStep, { taskId, key })))?.json;
  }

  async addStep(step: StoredStep): Promise<void> {
    await this.database.run((db) => db.insert(StoredStep, step));
  }

  /** Returns false if this write has been marked before. */
  async markOutsideWrite(taskId: string, key: string, cancellable: boolean): Promise<boolean> {
    const mark = (cancellable ? CANCELLABLE_MARK : WRITE_MARK) + key;
    if (await this.findStep(taskId, mark)) return false;
    await this.addStep({ taskId, key: mark, json: 'true' });
    return true;
  }

  async wasRestored(taskId: string): Promise<boolean> {
    return (await this.findStep(taskId, RESTORED_STEP)) !== undefined;
  }

  /** A cancellable one does not count. */
  hasOutsideWrite(taskId: string): Promise<boolean> {
    return this.database.run((db) => db.existsBy(StoredStep, { taskId, key: Like(`${WRITE_MARK}%`) }));
  }
}
