import type { Database } from '@app/database';
import type { Adapter, AdapterPayload } from 'oidc-provider';
import { sha256 } from '../secrets.js';
import type { ConnectedApps } from './connected-apps.service.js';
import type { OAuthRecordsStore } from './oauth-records.store.js';
import { errors } from './oidc.js';
import { UNUSED_CLIENT_LIFETIME_S } from './terms.js';

export interface Storage {
  database: Database;
  records: OAuthRecordsStore;
  apps: ConnectedApps;
}

/** Keeps one kind of oidc-provider's records in the database, with no secret in the clear. */
export class RecordAdapter implements Adapter {
  constructor(
    private readonly kind: string,
    private readonly storage: Storage,
  ) {}

  // Only a client comes with no lifetime.
  async upsert(id: string, payload: AdapterPayload, lifetimeS = UNUSED_CLIENT_LIFETIME_S): Promise<void> {
    // The portal's login is the only session, so every sign-in passes the consent page.
    if (this.kind === 'Session') return;
    const secret = payload.client_secret;
    const stored = { ...payload, jti: undefined, client_secret: secret && sha256(secret) };
    await this.storage.records.put(this.kind, id, stored, lifetimeS);
  }

  async find(id: string): Promise<AdapterPayload | undefined> {
    const payload = await this.storage.records.find(this.kind, id);
    return payload && { ...payload, jti: id };
  }

  /** oidc-provider notices a second use only after the first has ended. This catches two at once. */
  async consume(id: string): Promise<void> {
    const { database, records } = this.storage;
    const before: AdapterPayload | undefined = await database.transaction(async () => {
      const payload = await records.find(this.kind, id);
      await records.rewrite(this.kind, id, { ...payload, consumed: true });
      return payload;
    });
    if (before && !before.consumed) return;
    if (before?.grantId) await this.revokeByGrantId(before.grantId);
    throw new errors.InvalidGrant('already used');
  }

  destroy(id: string): Promise<void> {
    return this.storage.records.remove(this.kind, id);
  }

  /** The grant's tokens are left to expire: they open nothing once their app is gone. */
  revokeByGrantId(grantId: string): Promise<void> {
    return this.storage.apps.endGrant(grantId);
  }

  findByUid(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  findByUserCode(): Promise<undefined> {
    return Promise.resolve(undefined);
  }
}
