import { join } from 'node:path';
import { Settings } from '@app/config';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { Site } from '../nova/portal.js';
import type { Survey } from '../nova/survey.js';
import { SealedConnection } from './connection.entity.js';
import type { Cookies } from './cookies.js';
import { Vault } from './vault.js';

export interface Connection {
  /** New each time that cookies are handed in, so that news of the earlier ones is not taken for theirs. */
  loginId: string;
  cacheKey: string;
  cookies: Cookies;
  expired: boolean;
  site: Site;
  survey?: Survey;
  studentId: string | null;
}

@Injectable()
export class ConnectionsStore {
  private readonly vault: Vault;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    this.vault = new Vault(join(settings.dataDir, 'bip.key'));
  }

  /** One that was sealed with a lost key, or for another portal, counts as none. */
  async find(userId: number): Promise<Connection | undefined> {
    const row = await this.database.run((db) => db.findOneBy(SealedConnection, { userId }));
    return row ? this.open(row) : undefined;
  }

  /** With undefined for each that cannot be read. */
  async all(): Promise<(Connection | undefined)[]> {
    const rows = await this.database.run((db) => db.find(SealedConnection));
    return rows.map((row) => this.open(row));
  }

  /** Stores what `change` makes of the present connection, if anything. */
  update(userId: number, change: (present: Connection | undefined) => Connection | undefined): Promise<void> {
    return this.database.transaction(async (db) => {
      const next = change(await this.find(userId));
      if (!next) return;
      const sealed = this.vault.seal(JSON.stringify(next), this.owner(userId));
      await db.upsert(SealedConnection, { userId, sealed }, ['userId']);
    });
  }

  async remove(userId: number): Promise<void> {
    await this.database.run((db) => db.delete(SealedConnection, { userId }));
  }

  private open({ userId, sealed }: SealedConnection): Connection | undefined {
    const json = this.vault.open(sealed, this.owner(userId));
    return json ? (JSON.parse(json) as Connection) : undefined;
  }

  private owner(userId: number): string {
    return `${userId} ${this.settings.bip.origin}`;
  }
}
