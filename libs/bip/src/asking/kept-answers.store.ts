import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { KeptAnswer } from './kept-answer.entity.js';

@Injectable()
export class KeptAnswers {
  constructor(private readonly database: Database) {}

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
}
