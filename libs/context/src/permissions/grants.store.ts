import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { Grant } from './grant.entity.js';

@Injectable()
export class GrantsStore {
  constructor(private readonly database: Database) {}

  of(userId: number): Promise<Grant[]> {
    return this.database.run((db) => db.findBy(Grant, { userId }));
  }

  async set(grants: Grant[]): Promise<void> {
    if (grants.length > 0)
      await this.database.run((db) => db.upsert(Grant, grants, ['userId', 'permission']));
  }
}
