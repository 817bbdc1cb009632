import { isDiskFull } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { LessThan, MoreThan } from 'typeorm';
import { Credential } from './accounts.entity.js';

type Match = Partial<Pick<Credential, 'id' | 'userId' | 'kind' | 'secretHash'>>;

@Injectable()
export class CredentialsStore {
  constructor(private readonly database: Database) {}

  add(credential: Omit<Credential, 'id'>): Promise<Credential> {
    return this.database.run((db) => db.save(Credential, credential));
  }

  find(match: Match): Promise<Credential[]> {
    return this.database.run((db) => db.find(Credential, { where: match, order: { id: 'ASC' } }));
  }

  usedSince(time: number): Promise<Credential[]> {
    return this.database.run((db) => db.findBy(Credential, { lastUsedAt: MoreThan(time) }));
  }

  /** On a full disk the mark is left out, so that users can still read. */
  async markUsed(id: number, time: number): Promise<void> {
    await this.database
      .run((db) => db.update(Credential, { id }, { lastUsedAt: time }))
      .catch((error: unknown) => {
        if (!isDiskFull(error)) throw error;
      });
  }

  /** Returns whether anything matched. */
  async remove(match: Match): Promise<boolean> {
    const { affected } = await this.database.run((db) => db.delete(Credential, match));
    return Boolean(affected);
  }

  async removeAppsUnusedSince(time: number): Promise<void> {
    await this.database.run((db) => db.delete(Credential, { kind: 'app', lastUsedAt: LessThan(time) }));
  }
}
