import { randomUUID } from 'node:crypto';
import { Credentials, type LoggedInCaller, Pairings } from '@app/accounts';
import { Settings } from '@app/config';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { BipConnection } from '../connection.contract.js';
import { sessionRequired } from '../nova/failures.js';
import { isIdentified } from '../nova/find-site.js';
import type { Login } from '../nova/login.js';
import { Nova } from '../nova/nova.service.js';
import type { Portal } from '../nova/portal.js';
import { ifFresh } from '../nova/survey.js';
import { anotherPerson, isRefusal, loginRefused, portalOrigin } from './connection-errors.js';
import { type Connection, ConnectionsStore } from './connections.store.js';
import { cookieHeader, rotated, wikiUserName } from './cookies.js';
import { readPastedLogin } from './pasted-login.js';
import { StoredLogins } from './stored-logins.service.js';

/** Each user's own login to the portal. */
@Injectable()
export class Connections {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly store: ConnectionsStore,
    private readonly logins: StoredLogins,
    private readonly nova: Nova,
    private readonly credentials: Credentials,
    private readonly pairings: Pairings,
  ) {}

  /** A login that was refused is tried again, since the portal's proxy may have failed only for a moment. */
  async portalOf(userId: number, signal?: AbortSignal): Promise<Portal> {
    portalOrigin(this.settings);
    const connection = await this.store.find(userId);
    if (!connection) throw sessionRequired();
    // Only the portal may answer then, and no cache.
    if (connection.expired) this.nova.forget(connection.cacheKey);
    return this.nova.portalFor(this.logins.lend(userId, connection), signal);
  }

  async status(userId: number): Promise<BipConnection> {
    const { origin, novaPath, simulated } = this.settings.bip;
    const connection = await this.store.find(userId);
    const user = connection?.expired === false ? connection.site.user : undefined;
    return {
      connected: user !== undefined,
      expired: connection?.expired ?? false,
      user: user ? { name: user.name, email: user.email } : null,
      portal_url: origin ? origin + novaPath : null,
      simulated,
      pairing: await this.pairings.of(userId),
    };
  }

  /** Starts with empty caches. */
  async connect(userId: number, pasted: string): Promise<void> {
    const tried = await this.tryLogin(pasted);
    await this.store.update(userId, (present) => {
      if (!present) return tried;
      this.nova.forget(present.cacheKey);
      return isSamePerson(present, tried) ? { ...tried, studentId: present.studentId } : tried;
    });
  }

  /** For the extension, which sends unasked. Whoever else logs in to the portal in that browser is refused. */
  async renew(caller: LoggedInCaller, pasted: string): Promise<void> {
    const tried = await this.tryLogin(pasted, await this.store.find(caller.userId));
    await this.database.transaction(async () => {
      // The user may have disconnected while the portal was asked.
      await this.credentials.confirm(caller);
      await this.store.update(caller.userId, (present) => {
        if (!present) return tried;
        const { cacheKey, studentId, site } = present;
        if (isSamePerson(present, tried)) return { ...tried, cacheKey, studentId };
        if (isIdentified(site)) throw anotherPerson();
        // The portal does not say whose login it is, so nothing that was read with the last one is kept.
        return { ...tried, studentId };
      });
    });
  }

  /** Also unpairs the extension, which would connect again at the next page load. */
  disconnect(userId: number): Promise<void> {
    return this.database.transaction(async () => {
      const present = await this.store.find(userId);
      if (present) this.nova.forget(present.cacheKey);
      await this.store.remove(userId);
      await this.pairings.unpair(userId);
    });
  }

  async identityOf(userId: number): Promise<{ wikiUserName: string | null; studentId: string | null }> {
    const connection = await this.store.find(userId);
    return {
      wikiUserName: wikiUserName(connection?.cookies ?? {}),
      studentId: connection?.studentId ?? null,
    };
  }

  /** Kept until another person connects. */
  rememberStudent(userId: number, studentId: string): Promise<void> {
    return this.store.update(userId, (present) => present && { ...present, studentId });
  }

  /** The same person's survey is not made again at each of their page loads. */
  private async tryLogin(pasted: string, present?: Connection): Promise<Connection> {
    let cookies = readPastedLogin(pasted, portalOrigin(this.settings));
    const trial = randomUUID();
    const login: Login = {
      cacheKey: trial,
      cookieHeader: () => cookieHeader(cookies),
      rotate: (setCookies) => {
        cookies = rotated(cookies, setCookies);
        return Promise.resolve();
      },
      expire: () => Promise.resolve(),
    };
    try {
      const site = await this.nova.portalFor(login).site();
      const kept = present && isSamePerson(present, { site }) ? ifFresh(present.survey) : undefined;
      const survey = kept ?? (await this.nova.survey({ ...login, site }));
      return {
        loginId: trial,
        cacheKey: randomUUID(),
        cookies,
        expired: false,
        site,
        survey,
        studentId: null,
      };
    } catch (error) {
      throw isRefusal(error) ? loginRefused() : error;
    } finally {
      this.nova.forget(trial);
    }
  }
}

function isSamePerson({ site }: Connection, { site: { user } }: Pick<Connection, 'site'>): boolean {
  return (
    isIdentified(site) && site.user.id === user.id && (user.id !== null || site.user.email === user.email)
  );
}
