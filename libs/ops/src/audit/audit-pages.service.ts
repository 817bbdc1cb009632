import { Users } from '@app/accounts';
import { AuditStore } from '@app/audit';
import type { AuditPage, AuditQuery } from '@app/audit/audit.contract.js';
import { Settings } from '@app/config';
import { Injectable } from '@nestjs/common';

@Injectable()
export class AuditPages {
  constructor(
    private readonly settings: Settings,
    private readonly users: Users,
    private readonly store: AuditStore,
  ) {}

  async find({ username, limit, ...filter }: AuditQuery): Promise<AuditPage> {
    const user = username ? await this.users.get(await this.users.idOf(username)) : undefined;
    const found = await this.store.find({ ...filter, user, limit: limit + 1 });
    const names = new Map<number | null, string>(
      (await this.users.list()).map(({ id, username }) => [id, username]),
    );
    const { auditRetentionDays: days } = this.settings;
    return {
      entries: found.slice(0, limit).map((entry) => ({
        id: entry.id,
        time: new Date(entry.createdAt).toISOString(),
        action: entry.action,
        outcome: entry.outcome,
        actor: names.get(entry.actorId) ?? null,
        target: entry.target,
        details: entry.details,
        address: entry.address,
        request_id: entry.requestId,
        task_id: entry.taskId,
      })),
      next: found.length > limit ? found[limit - 1]!.id : null,
      retention_days: days === Infinity ? null : days,
    };
  }
}
