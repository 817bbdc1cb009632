import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import type { Login } from '../nova/login.js';
import { type Connection, ConnectionsStore } from './connections.store.js';
import { cookieHeader, type Cookies, rotated } from './cookies.js';

/** Every reply rotates the cookies, so a scan's many pages share one write. */
const SAVE_AFTER_MS = 1000;

interface Rotation {
  userId: number;
  cookies: Cookies;
  timer: NodeJS.Timeout;
}

/** Lends a stored connection to the portal's client, and keeps what the portal then says about it. */
@Injectable()
export class StoredLogins implements OnModuleDestroy {
  private readonly logger = new Logger(StoredLogins.name);
  /** By login id. */
  private readonly unsaved = new Map<string, Rotation>();

  constructor(private readonly store: ConnectionsStore) {}

  lend(userId: number, connection: Connection): Login {
    const { loginId, cacheKey, site } = connection;
    let cookies = this.unsaved.get(loginId)?.cookies ?? connection.cookies;
    let wasRefused = connection.expired;
    let isRefused = false;
    return {
      cacheKey,
      site,
      survey: connection.expired ? undefined : connection.survey,
      cookieHeader: () => cookieHeader(cookies),
      rotate: async (setCookies) => {
        // A page that was under way when the login ended says nothing about it now.
        if (isRefused) return;
        cookies = rotated(cookies, setCookies);
        if (setCookies.length > 0) this.saveSoon(userId, loginId, cookies);
        if (!wasRefused) return;
        wasRefused = false;
        await this.amend(userId, loginId, { expired: false });
      },
      expire: async () => {
        if (isRefused) return;
        isRefused = true;
        await this.amend(userId, loginId, { expired: true });
      },
    };
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([...this.unsaved.keys()].map((loginId) => this.save(loginId)));
  }

  private saveSoon(userId: number, loginId: string, cookies: Cookies): void {
    const timer =
      this.unsaved.get(loginId)?.timer ?? setTimeout(() => void this.save(loginId), SAVE_AFTER_MS).unref();
    this.unsaved.set(loginId, { userId, cookies, timer });
  }

  private async save(loginId: string): Promise<void> {
    const rotation = this.unsaved.get(loginId);
    if (!rotation) return;
    const { userId, cookies, timer } = rotation;
    clearTimeout(timer);
    await this.amend(userId, loginId, { cookies }).catch((error: unknown) => this.logger.error(error));

    const newest = this.unsaved.get(loginId);
    this.unsaved.delete(loginId);
    if (newest && newest !== rotation) this.saveSoon(userId, loginId, newest.cookies);
  }

  /** Does nothing once the user has connected anew, or disconnected. */
  private amend(userId: number, loginId: string, change: Partial<Connection>): Promise<void> {
    return this.store.update(userId, (present) =>
      present?.loginId === loginId ? { ...present, ...change } : undefined,
    );
  }
}
