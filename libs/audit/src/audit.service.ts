import { createHash } from 'node:crypto';
import { workContext } from '@app/core';
import { Database, StoredValues } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { Action, ACTIONS, AuditOutcome, Details } from './audit.contract.js';
import type { AuditEntry } from './audit.entity.js';
import { AuditStore } from './audit.store.js';

type Login = (typeof ACTIONS.login)[number];
type Write = (typeof ACTIONS.write)[number];

/** Neither may hold a secret, or the content of a user's work. A detail that is undefined is left out. */
interface Facts {
  target?: string;
  details?: Partial<Details>;
}

export interface WriteResult extends Facts {
  outcome: AuditOutcome;
}

const MINUTE_MS = 60_000;

/** Who did what. The user, the address and the ids come from the work context. */
@Injectable()
export class Audit {
  constructor(
    private readonly database: Database,
    private readonly values: StoredValues,
    private readonly store: AuditStore,
  ) {}

  /** Call it in the transaction that makes the change, so that neither is stored without the other. */
  record(action: Exclude<Action, Write>, facts: Facts = {}): Promise<void> {
    return this.store.add(entryOf(action, facts));
  }

  /** With `canBeEndless`, for a refusal that no throttle bounds, an address gets one such entry a minute. */
  recordFailedLogin(action: Login, facts: Facts & { code: string; canBeEndless: boolean }): Promise<void> {
    const { target, code, canBeEndless } = facts;
    const entry = entryOf(action, { target, details: { code } });
    const key = canBeEndless ? `${code} ${entry.address} ${Math.floor(entry.createdAt / MINUTE_MS)}` : null;
    return this.store.add({ ...entry, key, outcome: 'failure', actorId: null });
  }

  /** For what is set outside Atrium, in a file or the environment: records it if it differs from the last time. */
  async noticeIntegration(target: string, details: Details): Promise<void> {
    const name = `audited:${target}`;
    const digest = Object.keys(details).length > 0 ? digestOf(details) : null;
    const isKnown = async (): Promise<boolean> => ((await this.values.get(name)) ?? null) === digest;
    if (await isKnown()) return;
    await this.database.transaction(async () => {
      // Another replica may have noticed it meanwhile.
      if (await isKnown()) return;
      await this.values.set(name, digest);
      const nobody = { actorId: null, address: null, requestId: null, taskId: null };
      await this.store.add({ ...entryOf('integration.change', { target, details }), ...nobody });
    });
  }

  /** Before a write is sent, so that a crash cannot hide it. Its retries and replays share the entry. */
  beginWrite(action: Write, taskId: string, facts: Facts): Promise<void> {
    return this.store.add({ ...entryOf(action, facts), key: keyOf(action, taskId), outcome: 'unknown' });
  }

  /** Does nothing unless the write has begun. After a failure, the task's next attempt gets an entry of its own. */
  endWrite(action: Write, taskId: string, { outcome, target, details }: WriteResult): Promise<void> {
    const key = keyOf(action, taskId);
    const change = { outcome, target, details: details as Details | undefined };
    return this.store.updateIfUnknown(key, { ...change, key: outcome === 'failure' ? null : key });
  }
}

const keyOf = (action: Write, taskId: string): string => `${action} ${taskId}`;

const digestOf = (details: Details): string =>
  createHash('sha256').update(JSON.stringify(details)).digest('hex');

function entryOf(action: Action, { target, details = {} }: Facts): Omit<AuditEntry, 'id'> {
  const { userId = null, address = null, requestId = null, taskId = null } = workContext();
  return {
    key: null,
    action,
    outcome: 'success',
    actorId: userId,
    target: target ?? null,
    details: details as Details,
    address,
    requestId,
    taskId,
    createdAt: Date.now(),
  };
}
