import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { StoredChange } from './template-change.entity.js';

@Injectable()
export class TemplateChangesStore {
  constructor(private readonly database: Database) {}

  async add(change: Omit<StoredChange, 'id'>): Promise<void> {
    await this.database.run((db) => db.insert(StoredChange, change));
  }

  latest(count: number): Promise<StoredChange[]> {
    return this.database.run((db) => db.find(StoredChange, { order: { id: 'DESC' }, take: count }));
  }
}
