import { Database, deleteBatch } from '@app/database';
import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { ACTIONS, type AuditQuery } from './audit.contract.js';
import { AuditEntry } from './audit.entity.js';

export interface AuditFilter extends Omit<AuditQuery, 'username'> {
  user?: { id: number; username: string };
}

@Injectable()
export class AuditStore {
  constructor(private readonly database: Database) {}

  async add(entry: Omit<AuditEntry, 'id'>): Promise<void> {
    await this.database.run((db) =>
      db
        .createQueryBuilder()
        .insert()
        .into(AuditEntry)
        .values(entry)
        .orIgnore()
        .updateEntity(false)
        .execute(),
    );
  }

  /** An outcome that is known never changes. */
  async updateIfUnknown(key: string, change: Partial<AuditEntry>): Promise<void> {
    await this.database.run((db) => db.update(AuditEntry, { key, outcome: 'unknown' }, change));
  }

  /** The latest first. */
  find({ kind, outcome, user, before, limit }: AuditFilter): Promise<AuditEntry[]> {
    return this.database.run((db) => {
      const query = db.createQueryBuilder(AuditEntry, 'entry').orderBy('entry.id', 'DESC').limit(limit);
      if (kind) query.andWhere('entry.action IN (:...actions)', { actions: ACTIONS[kind] });
      if (outcome) query.andWhere({ outcome });
      if (before !== undefined) query.andWhere({ id: LessThan(before) });
      if (user) {
        const isAboutUser = `entry.target = :username AND (entry.action LIKE 'user.%' OR entry.action LIKE 'login.%')`;
        query.andWhere(`(entry.actor_id = :id OR ${isAboutUser})`, { id: user.id, username: user.username });
      }
      return query.getMany();
    });
  }

  removeBatchBefore(time: number): Promise<number> {
    return this.database.transaction((db) => deleteBatch(db, AuditEntry, { createdAt: LessThan(time) }));
  }
}
