import { randomUUID } from 'node:crypto';
import type { ContextChange } from '@app/core';
import { fromEvent, type Observable, takeUntil } from 'rxjs';
import { PROTOCOL_VERSION } from '../context.contract.js';
import type { Peer } from '../socket/peer.js';
import { Outbox } from './outbox.js';

export type TypedChange = ContextChange & { contextType: string };

export interface Delivery {
  changes: Observable<TypedChange>;
  /** Throws once the subscriber may hear no more. */
  confirm: () => Promise<unknown>;
  scrub: (path: string) => Promise<string>;
  /** Nothing is sent before this settles. */
  after?: Promise<void>;
}

/** Sends changes to a peer, one at a time, until it is ended or the connection closes. */
export class Subscription {
  readonly id = randomUUID();
  private readonly ended = new AbortController();
  readonly signal = this.ended.signal;

  constructor(private readonly peer: Peer) {}

  start(delivery: Delivery): void {
    const { peer, signal } = this;
    if (peer.signal.aborted) return this.end();
    const ended = fromEvent(signal, 'abort');
    fromEvent(peer.signal, 'abort')
      .pipe(takeUntil(ended))
      .subscribe(() => this.end());
    peer.keepConfirming(delivery.confirm, signal);

    const outbox = new Outbox<TypedChange>(signal);
    const fail = (error: unknown): void => peer.fail(error);
    delivery.changes.pipe(takeUntil(ended)).subscribe({ next: (change) => outbox.add(change), error: fail });
    this.deliver(outbox, delivery).catch(fail);
  }

  end(): void {
    this.ended.abort();
  }

  private async deliver(outbox: Outbox<TypedChange>, { confirm, scrub, after }: Delivery): Promise<void> {
    await after;
    for await (const { entries, missed } of outbox) {
      await confirm();
      for (const { contextType, event, path } of entries) {
        await this.notify({ contextType, event, path: await scrub(path) });
      }
      if (missed > 0) await this.notify({ event: 'changes-missed', count: missed });
    }
  }

  private async notify(news: object): Promise<void> {
    if (this.signal.aborted) return;
    await this.peer.send({
      version: PROTOCOL_VERSION,
      type: 'notification',
      id: randomUUID(),
      timestamp: new Date().toISOString(),
      source: 'atrium',
      target: 'client',
      payload: { subscriptionId: this.id, ...news },
    });
  }
}
