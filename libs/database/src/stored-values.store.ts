import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { StoredValue } from './stored-value.entity.js';

/** Single values of the whole installation, such as the signing key and the admin's choice of model. */
@Injectable()
export class StoredValues {
  constructor(private readonly database: Database) {}

  async get(name: string): Promise<unknown> {
    const row = await this.database.run((db) => db.findOneBy(StoredValue, { name }));
    return row ? JSON.parse(row.json) : undefined;
  }

  async set(name: string, value: unknown): Promise<void> {
    await this.database.run((db) => db.upsert(StoredValue, { name, json: JSON.stringify(value) }, ['name']));
  }

  /** Stores `value` unless the name is taken, and returns the one that stands. */
  async setIfAbsent(name: string, value: unknown): Promise<unknown> {
    const row = { name, json: JSON.stringify(value) };
    await this.database.run((db) =>
      db.createQueryBuilder().insert().into(StoredValue).values(row).orIgnore().execute(),
    );
    return this.get(name);
  }
}
