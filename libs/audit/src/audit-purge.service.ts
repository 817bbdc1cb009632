import { Settings } from '@app/config';
import { type Purge, PurgeRegistry } from '@app/core';
import { Injectable } from '@nestjs/common';
import { AuditStore } from './audit.store.js';

const DAY_MS = 86_400_000;

@Injectable()
export class AuditPurge implements Purge {
  readonly name = 'the audit log';

  constructor(
    purges: PurgeRegistry,
    private readonly settings: Settings,
    private readonly store: AuditStore,
  ) {
    purges.register(this);
  }

  run(): Promise<number> {
    return this.store.removeBatchBefore(Math.max(0, Date.now() - this.settings.auditRetentionDays * DAY_MS));
  }
}
