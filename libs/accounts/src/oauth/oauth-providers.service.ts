import { generateKeyPairSync } from 'node:crypto';
import { Settings } from '@app/config';
import { Database, StoredValues } from '@app/database';
import { ownOrigin } from '@app/http';
import { Network } from '@app/network';
import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import type { JWK, default as Provider } from 'oidc-provider';
import { sha256 } from '../secrets.js';
import { SigningKey } from '../signing-key.js';
import { ConnectedApps } from './connected-apps.service.js';
import { OAuthRecordsStore } from './oauth-records.store.js';

const MAX_ORIGINS = 8;

/** A provider has one issuer, but with no `PUBLIC_URL` Atrium has several addresses. Each gets its own on first use. */
@Injectable()
export class OAuthProviders {
  private readonly byOrigin = new Map<string, Provider>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly values: StoredValues,
    private readonly signingKey: SigningKey,
    private readonly records: OAuthRecordsStore,
    private readonly apps: ConnectedApps,
    private readonly network: Network,
  ) {}

  async serving(request: Request): Promise<Provider> {
    const { origin, protocol, host } = new URL(ownOrigin(request, this.settings.publicUrl));
    // The provider makes its links and cookies by these, so they must not be the sender's.
    request.headers['x-forwarded-proto'] = protocol.slice(0, -1);
    request.headers['x-forwarded-host'] = host;
    return this.byOrigin.get(origin) ?? this.create(origin);
  }

  private async create(origin: string): Promise<Provider> {
    const { createProvider } = await import('./provider.js');
    const provider = createProvider(origin, {
      settings: this.settings,
      network: this.network,
      storage: { database: this.database, records: this.records, apps: this.apps },
      cookieKey: sha256(`oauth:${this.signingKey.secret}`),
      privateKey: (await this.values.setIfAbsent('oauth_key', newPrivateKey())) as JWK,
    });
    if (this.byOrigin.size >= MAX_ORIGINS) this.byOrigin.clear();
    this.byOrigin.set(origin, provider);
    return provider;
  }
}

const newPrivateKey = (): JWK =>
  generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' });
