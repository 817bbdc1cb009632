import { PurgeRegistry } from '@app/core';
import { Database, deleteBatch } from '@app/database';
import { Injectable } from '@nestjs/common';
import { LessThan, LessThanOrEqual } from 'typeorm';
import { QueryRun } from './query-run.entity.js';

const KEPT_RUNS = 200;

/** Each user's latest queries on their own files. */
@Injectable()
export class QueryHistory {
  constructor(
    purges: PurgeRegistry,
    private readonly database: Database,
  ) {
    purges.register({
      name: 'query history',
      run: (cutoff) => database.transaction((db) => deleteBatch(db, QueryRun, { ranAt: LessThan(cutoff) })),
    });
  }

  async add(run: Omit<QueryRun, 'id'>): Promise<void> {
    const { ownerId } = run;
    await this.database.run((db) => db.insert(QueryRun, run));
    const [firstTooOld] = await this.database.run((db) =>
      db.find(QueryRun, { where: { ownerId }, order: { id: 'DESC' }, skip: KEPT_RUNS, take: 1 }),
    );
    if (firstTooOld)
      await this.database.run((db) => db.delete(QueryRun, { ownerId, id: LessThanOrEqual(firstTooOld.id) }));
  }

  /** The latest first. */
  list(ownerId: number): Promise<QueryRun[]> {
    return this.database.run((db) => db.find(QueryRun, { where: { ownerId }, order: { id: 'DESC' } }));
  }

  lastId(ownerId: number): Promise<number | null> {
    return this.database.run((db) => db.maximum(QueryRun, 'id', { ownerId }));
  }
}
