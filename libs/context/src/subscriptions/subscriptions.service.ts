import { Credentials, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { Injectable } from '@nestjs/common';
import { filter, map, merge } from 'rxjs';
import { Scrubber } from '../gathering/scrubber.service.js';
import { Permissions } from '../permissions/permissions.service.js';
import type { Connection } from '../protocol/connection.js';
import { Protocol } from '../protocol/protocol.service.js';
import { CLOSE_CODES, type Peer } from '../socket/peer.js';
import { Quota } from '../socket/quota.js';
import { CallbackClient } from './callback.client.js';
import { changeFilter } from './change-filter.js';
import { Changes } from './changes.service.js';
import { nothingToWatch, nowhereToNotify, subscriptionNotFound } from './subscription-errors.js';
import { type Delivery, Subscription, type TypedChange } from './subscription.js';
import {
  type Filters,
  type Subscribe,
  type Subscribed,
  subscribeSchema,
  unsubscribeSchema,
} from './subscriptions.contract.js';

const CALLBACK_LIFETIME_MS = 24 * 3_600_000;

/** A subscription lasts as long as its WebSocket and is stored nowhere, so its subscriber always sees it end. */
@Injectable()
export class Subscriptions {
  private readonly quota = new Quota(50, 'TOO_MANY_SUBSCRIPTIONS', { en: 'subscriptions', zh: '订阅' });
  private readonly byId = new Map<string, Subscription>();

  constructor(
    protocol: Protocol,
    private readonly callbacks: CallbackClient,
    private readonly changes: Changes,
    private readonly credentials: Credentials,
    private readonly permissions: Permissions,
    private readonly scrubber: Scrubber,
  ) {
    protocol.add({
      name: 'subscribeContext',
      params: subscribeSchema,
      onlyReads: true,
      call: (params, _, connection) => this.subscribe(params, connection),
    });
    protocol.add({
      name: 'unsubscribeContext',
      params: unsubscribeSchema,
      onlyReads: true,
      call: ({ subscriptionId }, caller) => Promise.resolve(this.unsubscribe(subscriptionId, caller)),
    });
  }

  private async subscribe(
    { contextTypes, filters, callback }: Subscribe,
    connection?: Connection,
  ): Promise<Subscribed> {
    if (!connection || !(callback || connection.socket)) throw nowhereToNotify();
    const { caller, socket } = connection;
    await this.permissions.require(caller, contextTypes);
    const types = [...new Set(contextTypes)].filter((type) =>
      this.changes.hasAny(type, filters?.events ?? []),
    );
    if (types.length === 0) throw nothingToWatch(contextTypes);
    const delivery = await this.deliveryOf(types, filters ?? {}, caller);

    const release = this.quota.take(caller.userId);
    const peer = callback
      ? await this.callbacks.connect(callback).catch((error: unknown) => {
          release();
          throw error;
        })
      : socket!.peer;
    const subscription = new Subscription(caller.userId, peer);
    this.byId.set(subscription.id, subscription);
    subscription.signal.addEventListener('abort', () => {
      this.byId.delete(subscription.id);
      release();
    });
    const expiresAt = callback ? closeWith(subscription, peer) : undefined;
    subscription.start({ ...delivery, after: socket?.answered });
    return { subscriptionId: subscription.id, contextTypes: types, expiresAt };
  }

  private unsubscribe(subscriptionId: string, { userId }: Caller): { subscriptionId: string } {
    const subscription = this.byId.get(subscriptionId);
    if (subscription?.ownerId !== userId) throw subscriptionNotFound();
    subscription.end();
    return { subscriptionId };
  }

  private async deliveryOf(types: string[], filters: Filters, caller: LoggedInCaller): Promise<Delivery> {
    const feeds = types.map(async (contextType) =>
      (await this.changes.of(contextType, caller)).pipe(map((change) => ({ ...change, contextType }))),
    );
    return {
      changes: merge(...(await Promise.all(feeds))).pipe(filter<TypedChange>(await changeFilter(filters))),
      confirm: () => this.credentials.confirm(caller).then(() => this.permissions.require(caller, types)),
      scrub: (path) => this.scrubber.text(path),
    };
  }
}

/** A callback's connection serves one subscription, and for a limited time. Returns when that is over. */
function closeWith(subscription: Subscription, peer: Peer): string {
  const expiry = setTimeout(() => peer.close(CLOSE_CODES.normal, 'EXPIRED'), CALLBACK_LIFETIME_MS);
  subscription.signal.addEventListener('abort', () => {
    clearTimeout(expiry);
    peer.close(CLOSE_CODES.normal, 'UNSUBSCRIBED');
  });
  return new Date(Date.now() + CALLBACK_LIFETIME_MS).toISOString();
}
