import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { User } from './accounts.entity.js';

export const usernameKey = (username: string): string => username.normalize('NFKC').toLowerCase();

@Injectable()
export class UsersStore {
  constructor(private readonly database: Database) {}

  all(): Promise<User[]> {
    return this.database.run((db) => db.find(User, { order: { id: 'ASC' } }));
  }

  byId(id: number): Promise<User | null> {
    return this.database.run((db) => db.findOneBy(User, { id }));
  }

  byUsername(username: string): Promise<User | null> {
    return this.database.run((db) => db.findOneBy(User, { usernameKey: usernameKey(username) }));
  }

  byCompanyIdentity({ issuer, subject }: { issuer: string; subject: string }): Promise<User | null> {
    return this.database.run((db) => db.findOneBy(User, { companyIssuer: issuer, companySubject: subject }));
  }

  countActiveAdmins(): Promise<number> {
    return this.database.run((db) => db.countBy(User, { isAdmin: true, isActive: true }));
  }

  /** Until the transaction ends, others who call this wait: two admins cannot disable each other at once. */
  async lockAdmins(): Promise<void> {
    await this.database.run((db) => db.update(User, { isAdmin: true }, { isAdmin: true }));
  }

  add(user: Omit<User, 'id' | 'usernameKey'>): Promise<User> {
    return this.database.run((db) => db.save(User, { ...user, usernameKey: usernameKey(user.username) }));
  }

  async update(id: number, change: Partial<User>): Promise<void> {
    if (Object.values(change).every((value) => value === undefined)) return;
    await this.database.run((db) => db.update(User, { id }, change));
  }
}
