import { type Purge, PurgeRegistry } from '@app/core';
import { TaskPurge } from '@app/tasks';
import { Injectable } from '@nestjs/common';
import { ConversationsStore } from './conversations.store.js';

/** A purged session keeps an empty row, since its tasks' rows refer to it. */
@Injectable()
export class DeletedSessionsPurge implements Purge {
  readonly name = 'deleted conversations';

  constructor(
    purges: PurgeRegistry,
    private readonly store: ConversationsStore,
    private readonly tasks: TaskPurge,
  ) {
    purges.register(this);
  }

  /** The session is marked last, so that work which was broken off is taken up again. */
  async run(cutoff: number): Promise<number> {
    const session = await this.store.nextToPurge(cutoff);
    if (!session) return 0;
    const { id, ownerId } = session;
    const removed = (await this.tasks.eraseIn(ownerId, id)) + (await this.store.removeSomeMessages(id));
    if (removed > 0) return removed;
    await this.store.updateSession(id, { title: '', purgedAt: Date.now() });
    return 1;
  }
}
