import { Credentials, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { WakeUps } from '@app/database';
import { Injectable } from '@nestjs/common';
import { filter, firstValueFrom, map, merge, throwError, timeout } from 'rxjs';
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
const HOLDER_ANSWERS_MS = 2000;

/** A subscription lasts as long as its WebSocket and is stored nowhere, so its subscriber always sees it end. */
@Injectable()
export class Subscriptions {
  private readonly quota = new Quota(50, 'TOO_MANY_SUBSCRIPTIONS', { en: 'subscriptions', zh: '订阅' });

  constructor(
    protocol: Protocol,
    private readonly callbacks: CallbackClient,
    private readonly changes: Changes,
    private readonly credentials: Credentials,
    private readonly permissions: Permissions,
    private readonly scrubber: Scrubber,
    private readonly wakeUps: WakeUps,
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
      call: ({ subscriptionId }, caller) => this.unsubscribe(subscriptionId, caller),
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
    const subscription = new Subscription(peer);
    const topics = topicsOf(subscription.id, caller);
    const listening = this.wakeUps.on(topics.end).subscribe(() => {
      subscription.end();
      this.wakeUps.send(topics.ended);
    });
    subscription.signal.addEventListener('abort', () => {
      listening.unsubscribe();
      release();
    });
    const expiresAt = callback ? closeWith(subscription, peer) : undefined;
    subscription.start({ ...delivery, after: socket?.answered });
    return { subscriptionId: subscription.id, contextTypes: types, expiresAt };
  }

  /** Whichever process holds the subscription ends it, and says so. */
  private async unsubscribe(subscriptionId: string, caller: Caller): Promise<{ subscriptionId: string }> {
    const topics = topicsOf(subscriptionId, caller);
    const ended = firstValueFrom(
      this.wakeUps
        .on(topics.ended)
        .pipe(timeout({ first: HOLDER_ANSWERS_MS, with: () => throwError(subscriptionNotFound) })),
    );
    this.wakeUps.send(topics.end);
    await ended;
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

function topicsOf(subscriptionId: string, { userId }: Caller): { end: string; ended: string } {
  return {
    end: `unsubscribe:${userId}:${subscriptionId}`,
    ended: `unsubscribed:${userId}:${subscriptionId}`,
  };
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
