import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { LoginFailure } from './accounts.entity.js';

export type Attempt = Pick<LoginFailure, 'account' | 'address'>;

@Injectable()
export class LoginFailuresStore {
  constructor(private readonly database: Database) {}

  count(match: Partial<Attempt>, since: number): Promise<number> {
    return this.database.run((db) => db.countBy(LoginFailure, { ...match, failedAt: MoreThan(since) }));
  }

  async add(attempt: Attempt): Promise<void> {
    await this.database.run((db) => db.insert(LoginFailure, { ...attempt, failedAt: Date.now() }));
  }

  async remove(match: Partial<Attempt>): Promise<void> {
    await this.database.run((db) => db.delete(LoginFailure, match));
  }
}
