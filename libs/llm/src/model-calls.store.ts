import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { ModelCall } from './model-call.entity.js';

export type NewCall = Omit<ModelCall, 'id'>;

export interface CallTotals {
  userId: number | null;
  calls: number;
  estimatedCalls: number;
  promptTokens: number;
  completionTokens: number;
}

@Injectable()
export class ModelCalls {
  constructor(private readonly database: Database) {}

  async add(call: NewCall): Promise<number> {
    const { identifiers } = await this.database.run((db) => db.insert(ModelCall, call));
    return (identifiers[0] as Pick<ModelCall, 'id'>).id;
  }

  /** With no call to put in its place, the row goes. */
  async replace(id: number, call: NewCall | undefined): Promise<void> {
    await this.database.run<unknown>((db) =>
      call ? db.update(ModelCall, { id }, call) : db.delete(ModelCall, { id }),
    );
  }

  /** Of the calls that began at `start` or later, and before `end`. */
  async totalsByUser(start: number, end: number): Promise<CallTotals[]> {
    const rows = await this.database.run((db) =>
      db
        .createQueryBuilder(ModelCall, 'made')
        .select('made.user_id', 'userId')
        .addSelect('COUNT(*)', 'calls')
        .addSelect('COUNT(*) FILTER (WHERE made.estimated)', 'estimatedCalls')
        .addSelect('SUM(made.prompt_tokens)', 'promptTokens')
        .addSelect('SUM(made.completion_tokens)', 'completionTokens')
        .where('made.created_at >= :start AND made.created_at < :end', { start, end })
        .groupBy('made.user_id')
        .getRawMany<CallTotals>(),
    );
    // PostgreSQL returns counts and sums as strings.
    return rows.map((row) => ({
      userId: row.userId,
      calls: Number(row.calls),
      estimatedCalls: Number(row.estimatedCalls),
      promptTokens: Number(row.promptTokens),
      completionTokens: Number(row.completionTokens),
    }));
  }

  async tokensSince(userId: number, start: number): Promise<number> {
    const row = await this.database.run((db) =>
      db
        .createQueryBuilder(ModelCall, 'made')
        .select('SUM(made.prompt_tokens + made.completion_tokens)', 'tokens')
        .where('made.user_id = :userId AND made.created_at >= :start', { userId, start })
        .getRawOne<{ tokens: number | string | null }>(),
    );
    return Number(row?.tokens ?? 0);
  }

  async firstCallAt(): Promise<number | undefined> {
    const [first] = await this.database.run((db) =>
      db.find(ModelCall, { order: { createdAt: 'ASC' }, take: 1 }),
    );
    return first?.createdAt;
  }
}
