import { notFound } from '@app/core';
import { Injectable } from '@nestjs/common';
import type { Token } from '../accounts.contract.js';
import { tokenView } from '../credentials.service.js';
import { CredentialsStore } from '../credentials.store.js';
import { sha256 } from '../secrets.js';
import { LIFETIMES } from './terms.js';

/** Each consent is a credential, found by its grant's id. So whatever ends a user's credentials ends OAuth access too. */
@Injectable()
export class ConnectedApps {
  constructor(private readonly store: CredentialsStore) {}

  async add(grantId: string, app: { userId: number; name: string; readOnly: boolean }): Promise<void> {
    const now = Date.now();
    await this.store.add({
      ...app,
      kind: 'app',
      secretHash: sha256(grantId),
      createdAt: now,
      lastUsedAt: now,
    });
  }

  /** Whether the grant still stands. If so, this counts as a use. */
  async renew(grantId: string): Promise<boolean> {
    const [app] = await this.store.find({ kind: 'app', secretHash: sha256(grantId) });
    if (app) await this.store.markUsed(app.id, Date.now());
    return app !== undefined;
  }

  async list(userId: number): Promise<Token[]> {
    await this.store.removeAppsUnusedSince(Date.now() - LIFETIMES.RefreshToken * 1000);
    return (await this.store.find({ userId, kind: 'app' })).map(tokenView);
  }

  async revoke(userId: number, id: number): Promise<void> {
    if (!(await this.store.remove({ id, userId, kind: 'app' })))
      throw notFound({ en: 'The app', zh: '该应用' });
  }

  async endGrant(grantId: string): Promise<void> {
    await this.store.remove({ kind: 'app', secretHash: sha256(grantId) });
  }
}
