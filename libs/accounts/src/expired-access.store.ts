import { type Purge, PurgeRegistry } from '@app/core';
import { Database, deleteBatch } from '@app/database';
import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { Credential, LoginFailure } from './accounts.entity.js';
import { LOGIN_LIFETIME_MS } from './credentials.service.js';
import { windowStart } from './login-throttle.service.js';
import { OAuthRecord } from './oauth/oauth.entity.js';
import { LIFETIMES } from './oauth/terms.js';

/** Each of these is ignored from the moment it expires, whenever its row goes. */
@Injectable()
export class ExpiredAccessPurge implements Purge {
  readonly name = 'expired logins and OAuth records';

  constructor(
    purges: PurgeRegistry,
    private readonly database: Database,
  ) {
    purges.register(this);
  }

  run(): Promise<number> {
    const now = Date.now();
    return this.database.transaction(async (db) => {
      const credentials = await deleteBatch<Credential>(db, Credential, [
        { kind: 'login', createdAt: LessThan(now - LOGIN_LIFETIME_MS) },
        { kind: 'app', lastUsedAt: LessThan(now - LIFETIMES.RefreshToken * 1000) },
      ]);
      const failures = await deleteBatch(db, LoginFailure, { failedAt: LessThan(windowStart()) });
      return credentials + failures + (await deleteBatch(db, OAuthRecord, { expiresAt: LessThan(now) }));
    });
  }
}
