import { PURGE_BATCH, PurgeRegistry } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { KeptAnswer } from './kept-answer.entity.js';

@Injectable()
export class KeptAnswers {
  constructor(
    purges: PurgeRegistry,
    private readonly database: Database,
  ) {
    purges.register({ name: "purged conversations' portal rows", run: () => this.removeOfErasedTasks() });
  }

  /** A replay overwrites what an earlier attempt kept. */
  async keep(answer: KeptAnswer): Promise<void> {
    await this.database.run((db) => db.save(KeptAnswer, answer));
  }

  async find<Part extends 'plan' | 'longResults'>(
    taskId: string,
    part: Part,
  ): Promise<KeptAnswer[Part] | undefined> {
    const select = { taskId: true, [part]: true };
    return (await this.database.run((db) => db.findOne(KeptAnswer, { where: { taskId }, select })))?.[part];
  }

  private async removeOfErasedTasks(): Promise<number> {
    const erased = `SELECT task_id FROM bip_answers JOIN tasks ON tasks.id = task_id
      WHERE erased_at IS NOT NULL LIMIT ${PURGE_BATCH}`;
    const { affected } = await this.database.run((db) =>
      db.createQueryBuilder().delete().from(KeptAnswer).where(`task_id IN (${erased})`).execute(),
    );
    return affected ?? 0;
  }
}
