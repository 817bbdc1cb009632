import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Alias } from './alias.entity.js';

@Injectable()
export class AliasesStore {
  constructor(private readonly database: Database) {}

  /** Replaces what the phrase stood for before. */
  async put(alias: Omit<Alias, 'id'>): Promise<void> {
    const { ownerId, scope, phrase } = alias;
    await this.database.transaction(async () => {
      await this.database.run((db) => db.delete(Alias, { ownerId: ownerId ?? IsNull(), scope, phrase }));
      await this.database.run((db) => db.insert(Alias, alias));
    });
  }

  /** The user's own and the model's, the latest first. */
  seenBy(ownerId: number): Promise<Alias[]> {
    const where = [{ ownerId }, { ownerId: IsNull() }];
    return this.database.run((db) => db.find(Alias, { where, order: { id: 'DESC' } }));
  }

  async remove(id: number): Promise<void> {
    await this.database.run((db) => db.delete(Alias, { id }));
  }
}
