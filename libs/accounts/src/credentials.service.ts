import { noteInWorkContext, notFound } from '@app/core';
import { Injectable } from '@nestjs/common';
import { accountDisabled, notLoggedIn } from './account-errors.js';
import type { IssuedToken, NewToken, Token } from './accounts.contract.js';
import type { Credential } from './accounts.entity.js';
import { CredentialsStore } from './credentials.store.js';
import { randomSecret, sha256 } from './secrets.js';
import { UsersStore } from './users.store.js';

export const LOGIN_LIFETIME_MS = 24 * 3_600_000;
export const TOKEN_PREFIX = 'atrium_';
const ONLINE_FOR_MS = 5 * 60_000;
const MARK_USED_EVERY_MS = 60_000;

export interface Identity {
  userId: number;
  isAdmin: boolean;
  credentialId: number;
  readOnly: boolean;
}

export const tokenView = ({ id, name, readOnly, createdAt, lastUsedAt }: Credential): Token => ({
  id,
  name,
  read_only: readOnly,
  created_at: new Date(createdAt).toISOString(),
  last_used_at: lastUsedAt === null ? null : new Date(lastUsedAt).toISOString(),
});

/** Logins, personal tokens and connected apps are looked up on every request, so that access can end at once. */
@Injectable()
export class Credentials {
  constructor(
    private readonly store: CredentialsStore,
    private readonly users: UsersStore,
  ) {}

  async identify(kind: Credential['kind'], secret: string): Promise<Identity> {
    const [credential] = await this.store.find({ kind, secretHash: sha256(secret) });
    return this.admit(credential);
  }

  /** For a reply that takes long, such as a stream: throws if access has ended since the request began. */
  async confirm({ credentialId }: Identity): Promise<void> {
    const [credential] = await this.store.find({ id: credentialId });
    await this.admit(credential);
  }

  async isCurrent({ credentialId }: Identity): Promise<boolean> {
    return (await this.store.find({ id: credentialId })).length > 0;
  }

  /** Returns the secret that the login's cookie carries. */
  async startLogin(userId: number): Promise<string> {
    const now = Date.now();
    const secret = randomSecret();
    noteInWorkContext({ userId });
    await this.store.add({
      userId,
      kind: 'login',
      name: '',
      secretHash: sha256(secret),
      readOnly: false,
      createdAt: now,
      lastUsedAt: now,
    });
    return secret;
  }

  async endLogin({ credentialId }: Identity): Promise<void> {
    await this.store.remove({ id: credentialId, kind: 'login' });
  }

  async issueToken(userId: number, { name, read_only }: NewToken): Promise<IssuedToken> {
    const token = TOKEN_PREFIX + randomSecret();
    const secretHash = sha256(token);
    const { id } = await this.store.add({
      userId,
      kind: 'token',
      name,
      secretHash,
      readOnly: read_only,
      createdAt: Date.now(),
      lastUsedAt: null,
    });
    return { id, token };
  }

  async listTokens(userId: number): Promise<Token[]> {
    return (await this.store.find({ userId, kind: 'token' })).map(tokenView);
  }

  async revokeToken(userId: number, id: number): Promise<void> {
    if (!(await this.store.remove({ id, userId, kind: 'token' })))
      throw notFound({ en: 'The token', zh: '该令牌' });
  }

  async onlineUserIds(): Promise<Set<number>> {
    const recent = await this.store.usedSince(Date.now() - ONLINE_FOR_MS);
    return new Set(recent.filter(({ kind }) => kind !== 'extension').map(({ userId }) => userId));
  }

  private async admit(credential: Credential | undefined): Promise<Identity> {
    const user = credential && (await this.users.byId(credential.userId));
    if (!user) throw notLoggedIn();
    noteInWorkContext({ userId: user.id });
    if (!user.isActive) throw accountDisabled();

    const now = Date.now();
    // The cookie expires by itself, but a connection that it opened would live on.
    if (credential.kind === 'login' && now - credential.createdAt > LOGIN_LIFETIME_MS) throw notLoggedIn();
    if (now - (credential.lastUsedAt ?? 0) > MARK_USED_EVERY_MS)
      await this.store.markUsed(credential.id, now);
    return {
      userId: user.id,
      isAdmin: user.isAdmin,
      credentialId: credential.id,
      readOnly: credential.readOnly,
    };
  }
}
