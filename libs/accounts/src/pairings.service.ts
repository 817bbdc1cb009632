import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { IssuedToken, Token } from './accounts.contract.js';
import { tokenView } from './credentials.service.js';
import { CredentialsStore } from './credentials.store.js';
import { randomSecret, sha256 } from './secrets.js';

/** A user's browser extension. There is one at most, so that a forgotten browser does not stay paired. */
@Injectable()
export class Pairings {
  constructor(
    private readonly database: Database,
    private readonly store: CredentialsStore,
  ) {}

  pair(userId: number): Promise<IssuedToken> {
    const token = randomSecret();
    return this.database.transaction(async () => {
      await this.unpair(userId);
      const { id } = await this.store.add({
        userId,
        kind: 'extension',
        name: '',
        secretHash: sha256(token),
        readOnly: false,
        createdAt: Date.now(),
        lastUsedAt: null,
      });
      return { id, token };
    });
  }

  async of(userId: number): Promise<Pick<Token, 'id' | 'last_used_at'> | null> {
    const [credential] = await this.store.find({ userId, kind: 'extension' });
    return credential ? { id: credential.id, last_used_at: tokenView(credential).last_used_at } : null;
  }

  async unpair(userId: number): Promise<void> {
    await this.store.remove({ userId, kind: 'extension' });
  }
}
