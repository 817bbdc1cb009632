import { randomUUID } from 'node:crypto';
import type { Caller } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import {
  type ContextResult,
  type GetContext,
  LIMITS,
  PRIORITIES,
  type UpdateContext,
  type UpdateResult,
} from '../context.contract.js';
import { deltaOf, eitherOf } from '../gathering/delta.js';
import { type Gathered, Gatherer } from '../gathering/gatherer.service.js';
import type { Order } from '../gathering/order.js';
import { withEntry } from '../gathering/overlay.js';
import { Permissions } from '../permissions/permissions.service.js';
import { checkLimit, contextNotFound } from '../protocol/context-errors.js';
import { ContextsStore, type KeptContext } from './contexts.store.js';
import { typeOf, Updates } from './updates.service.js';
import { wantedBy } from './wanted.js';

/** `getContext` and `updateContext`, for every way in. */
@Injectable()
export class Contexts {
  constructor(
    private readonly database: Database,
    private readonly store: ContextsStore,
    private readonly permissions: Permissions,
    private readonly gatherer: Gatherer,
    private readonly updates: Updates,
  ) {}

  async get(params: GetContext, caller: Caller): Promise<ContextResult> {
    const reread = params.contextId ? await this.find(params.contextId, caller) : undefined;
    const since = params.since ? await this.find(params.since, caller) : undefined;
    const order = await this.orderOf(params, caller, reread ?? since);
    const priority = params.priority ?? 'normal';
    const gathered = await this.gatherer.gather(
      order,
      typeof priority === 'number' ? priority : PRIORITIES[priority],
    );

    const { context, metadata } = gathered;
    const contextId = await (reread && !since
      ? this.keepAgain(reread.id, gathered, caller)
      : this.keep(order, gathered));
    if (!since) return { contextId, context, metadata };
    const namesRemoved = !(caller.withholdInternal && since.mayHoldInternal);
    return { contextId, delta: deltaOf(since.fingerprint, gathered, namesRemoved), metadata };
  }

  async update({ contextId, updates }: UpdateContext, caller: Caller): Promise<UpdateResult> {
    checkLimit('UPDATE_LIMIT_EXCEEDED', 'updates', updates.length, LIMITS.updates);
    const { request, overlay, lists } = await this.find(contextId, caller);
    const types = updates.map(typeOf);
    const permissions = await this.permissions.require(caller, [...new Set(types)]);
    const added = await this.updates.toEntries(updates, { ...request, caller, permissions, overlay }, lists);

    // Read again in the transaction: the providers took time, in which another update may have been stored.
    await this.database.transaction(async () => {
      const kept = await this.find(contextId, caller);
      const entries = added.reduce(withEntry, kept.overlay?.entries ?? []);
      checkLimit('UPDATE_LIMIT_EXCEEDED', 'overlay.entries', entries.length, LIMITS.overlayEntries);
      checkLimit(
        'UPDATE_LIMIT_EXCEEDED',
        'overlay.length',
        JSON.stringify(entries).length,
        LIMITS.overlayLength,
      );
      await this.store.save({
        ...kept,
        ...lifeFromNow(kept.expiresAt - kept.usedAt),
        request: { ...kept.request, types: [...new Set([...kept.request.types, ...types])] },
        overlay: { id: randomUUID(), entries },
      });
    });
    return { contextId, applied: updates.length, updatedAt: new Date().toISOString() };
  }

  private async find(id: string, { userId }: Caller): Promise<KeptContext> {
    const kept = await this.store.find(userId, id);
    if (!kept) throw contextNotFound(id, await this.store.idsOf(userId));
    return kept;
  }

  private async orderOf(
    params: GetContext,
    caller: Caller,
    earlier: KeptContext | undefined,
  ): Promise<Order> {
    const types =
      params.contextTypes ?? earlier?.request.types ?? (await this.permissions.readableTypes(caller));
    const wanted = wantedBy(params, types, earlier?.request);
    const permissions = await this.permissions.require(caller, wanted.types);
    return { ...wanted, caller, permissions, overlay: earlier?.overlay ?? null };
  }

  /** Even a cached context gets an id of its own, so that two clients of one user never share their updates. */
  private async keep(order: Order, { fingerprint, lists, metadata }: Gathered): Promise<string> {
    const { types, scope, maxTokens, caller, overlay } = order;
    const id = randomUUID();
    await this.store.save({
      id,
      ownerId: caller.userId,
      request: { types, scope, maxTokens },
      overlay,
      fingerprint,
      lists,
      mayHoldInternal: !caller.withholdInternal,
      ...lifeFromNow(metadata.ttl * 1000),
    });
    return id;
  }

  private keepAgain(id: string, { fingerprint, lists, metadata }: Gathered, caller: Caller): Promise<string> {
    return this.database.transaction(async () => {
      const kept = await this.find(id, caller);
      await this.store.save({
        ...kept,
        fingerprint: eitherOf(kept.fingerprint, fingerprint),
        lists,
        mayHoldInternal: kept.mayHoldInternal || !caller.withholdInternal,
        ...lifeFromNow(metadata.ttl * 1000),
      });
      return id;
    });
  }
}

function lifeFromNow(lifetimeMs: number): Pick<KeptContext, 'usedAt' | 'expiresAt'> {
  const now = Date.now();
  return { usedAt: now, expiresAt: now + Math.ceil(lifetimeMs) };
}
