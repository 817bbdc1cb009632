import { join } from 'node:path';
import { Settings } from '@app/config';
import { namesIn, type Purge, PurgeRegistry, removeAll } from '@app/core';
import { Injectable } from '@nestjs/common';
import { BOOKS, dayOf } from './journal.js';

const DAY_MS = 86_400_000;

@Injectable()
export class JournalPurge implements Purge {
  readonly name = 'old logs';

  constructor(
    purges: PurgeRegistry,
    private readonly settings: Settings,
  ) {
    purges.register(this);
  }

  async run(): Promise<number> {
    const oldestKept = dayOf(Date.now() - this.settings.log.retentionDays * DAY_MS);
    let removed = 0;
    for (const book of BOOKS) {
      const folder = join(this.settings.dataDir, book);
      const names = await namesIn(folder);
      const expired = names.filter((name) => /^\d{4}-\d\d-\d\d\.jsonl$/.test(name) && name < oldestKept);
      for (const name of expired) await removeAll(join(folder, name));
      removed += expired.length;
    }
    return removed;
  }
}
