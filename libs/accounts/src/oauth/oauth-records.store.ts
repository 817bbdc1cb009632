import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { sha256 } from '../secrets.js';
import { OAuthRecord } from './oauth.entity.js';

export type Payload = Record<string, unknown>;

const keyOf = (kind: string, id: string): Pick<OAuthRecord, 'kind' | 'idHash'> => ({
  kind,
  idHash: sha256(id),
});

@Injectable()
export class OAuthRecordsStore {
  constructor(private readonly database: Database) {}

  async put(kind: string, id: string, payload: Payload, lifetimeS: number): Promise<void> {
    const now = Date.now();
    const record = { ...keyOf(kind, id), json: JSON.stringify(payload), expiresAt: now + lifetimeS * 1000 };
    await this.database.run((db) => db.upsert(OAuthRecord, record, ['kind', 'idHash']));
  }

  async find(kind: string, id: string): Promise<Payload | undefined> {
    const record = await this.database.run((db) => db.findOneBy(OAuthRecord, keyOf(kind, id)));
    if (!record || (record.expiresAt ?? Infinity) < Date.now()) return undefined;
    return JSON.parse(record.json) as Payload;
  }

  async rewrite(kind: string, id: string, payload: Payload): Promise<void> {
    await this.database.run((db) =>
      db.update(OAuthRecord, keyOf(kind, id), { json: JSON.stringify(payload) }),
    );
  }

  async keepForGood(kind: string, id: string): Promise<void> {
    await this.database.run((db) => db.update(OAuthRecord, keyOf(kind, id), { expiresAt: null }));
  }

  async remove(kind: string, id: string): Promise<void> {
    await this.database.run((db) => db.delete(OAuthRecord, keyOf(kind, id)));
  }
}
