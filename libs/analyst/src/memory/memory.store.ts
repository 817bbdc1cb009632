import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, IsNull, Not } from 'typeorm';
import { Memory } from './memory.entity.js';

const LATEST_FIRST = { updatedAt: 'DESC', id: 'DESC' } as const;

@Injectable()
export class MemoryStore {
  constructor(private readonly database: Database) {}

  save(memory: Omit<Memory, 'id'> & { id?: number }): Promise<Memory> {
    return this.database.run((db) => db.save(Memory, memory));
  }

  list(where: Pick<Memory, 'ownerId'> & Partial<Pick<Memory, 'id' | 'kind'>>): Promise<Memory[]> {
    return this.database.run((db) => db.find(Memory, { where, order: LATEST_FIRST }));
  }

  async remove(where: FindOptionsWhere<Memory>): Promise<void> {
    await this.database.run((db) => db.delete(Memory, where));
  }

  /** Spares whatever the user has written or edited. */
  async keepLatestSummaries(ownerId: number, count: number): Promise<void> {
    await this.database.run(async (db) => {
      const where = { ownerId, subject: Not(IsNull()) };
      await db.remove(await db.find(Memory, { where, order: LATEST_FIRST, skip: count, take: count }));
    });
  }
}
