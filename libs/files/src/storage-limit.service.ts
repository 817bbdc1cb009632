import { Settings } from '@app/config';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { storageLimitReached } from './file-errors.js';
import { FilesStore } from './files.store.js';

type BytesOf = (userId: number) => Promise<number>;

/** Holds each user to USER_STORAGE_MB. A file counts with the size that its user sees, until it is deleted. */
@Injectable()
export class StorageLimit {
  private readonly counted: BytesOf[];

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    store: FilesStore,
  ) {
    this.counted = [(userId) => store.totalSize(userId)];
  }

  /** For what another lib keeps for a user. It must store that through `admit`. */
  alsoCount(bytesOf: BytesOf): void {
    this.counted.push(bytesOf);
  }

  async usedBy(userId: number): Promise<number> {
    let used = 0;
    for (const bytesOf of this.counted) used += await bytesOf(userId);
    return used;
  }

  /** Refuses early what `admit` would refuse after all the work. */
  async check(userId: number, size: number): Promise<void> {
    const limit = this.settings.userLimits.storageBytes;
    if (limit === Infinity) return;
    const used = await this.usedBy(userId);
    if (used + size > limit) throw storageLimitReached({ limit, used, size });
  }

  /** Transactions take turns, so two uploads cannot both take the last of the room. */
  admit<Result>(userId: number, size: number, store: () => Promise<Result>): Promise<Result> {
    return this.database.transaction(async () => {
      await this.check(userId, size);
      return store();
    });
  }
}
