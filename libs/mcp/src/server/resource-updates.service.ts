import { Credentials } from '@app/accounts';
import { AppError } from '@app/core';
import type { McpHttpHandler } from '@modelcontextprotocol/server';
import { Injectable, Logger } from '@nestjs/common';
import { auditTime, exhaustMap, fromEvent, interval, merge, type Observable, takeUntil, tap } from 'rxjs';
import { z } from 'zod';
import { Catalogue } from './catalogue.service.js';
import type { Exchange, McpCaller } from './exchange.js';
import { HttpRefusal, RPC_CODES } from './rpc-error.js';

const MAX_STREAMS_PER_USER = 20;
const MAX_RESOURCES = 100;
const GATHER_FOR_MS = 100;
const CONFIRM_EVERY_MS = 5000;

const listenSchema = z.looseObject({
  method: z.literal('subscriptions/listen'),
  params: z.looseObject({ notifications: z.looseObject({ resourceSubscriptions: z.array(z.string()) }) }),
});

/** Feeds `subscriptions/listen`. Each request has a handler of its own, so no change reaches another user's stream. */
@Injectable()
export class ResourceUpdates {
  private readonly logger = new Logger('Mcp');
  private readonly open = new Set<Exchange>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly credentials: Credentials,
  ) {}

  /** Returns the body for the handler, which then acknowledges only the resources that are really watched. */
  async feed(handler: McpHttpHandler, exchange: Exchange): Promise<unknown> {
    const request = listenSchema.safeParse(exchange.body).data;
    if (!request || exchange.response.closed) return exchange.body;
    const { notifications } = request.params;
    const uris = new Set(notifications.resourceSubscriptions);
    this.admit(exchange, uris.size);

    const watched = new Map<string, Observable<unknown>>();
    for (const uri of uris) {
      const changes = await this.changesOf(uri, exchange.caller).catch((error) => this.noteFault(error));
      if (changes) watched.set(uri, changes);
    }
    if (this.open.has(exchange)) this.relay(watched, handler, exchange);
    notifications.resourceSubscriptions = [...watched.keys()];
    return request;
  }

  private admit(exchange: Exchange, resources: number): void {
    if (resources > MAX_RESOURCES) {
      throw new HttpRefusal(
        400,
        RPC_CODES.invalidParams,
        `A stream takes at most ${MAX_RESOURCES} resources.`,
      );
    }
    const own = [...this.open].filter(({ caller }) => caller.userId === exchange.caller.userId);
    if (own.length >= MAX_STREAMS_PER_USER) {
      throw new HttpRefusal(429, RPC_CODES.refused, `You have ${own.length} streams open. Close one first.`);
    }
    this.open.add(exchange);
    exchange.response.once('close', () => this.open.delete(exchange));
  }

  /** For a client that does not read, all that is held is which of its resources have changed. */
  private relay(
    watched: Map<string, Observable<unknown>>,
    handler: McpHttpHandler,
    { caller, response }: Exchange,
  ): void {
    const changed = new Set<string>();
    const tell = async (): Promise<void> => {
      do {
        await this.credentials.confirm(caller);
        for (const uri of [...changed]) {
          if (response.writableNeedDrain) return;
          changed.delete(uri);
          await this.changesOf(uri, caller);
          handler.notify.resourceUpdated(uri);
        }
      } while (changed.size > 0 && !response.closed);
    };

    const changes = [...watched].map(([uri, each]) => each.pipe(tap(() => changed.add(uri))));
    merge(...changes, fromEvent(response, 'drain'), interval(CONFIRM_EVERY_MS))
      .pipe(auditTime(GATHER_FOR_MS), exhaustMap(tell), takeUntil(fromEvent(response, 'close')))
      .subscribe({
        error: (error) => {
          this.noteFault(error);
          void handler.close();
        },
      });
  }

  private async changesOf(uri: string, caller: McpCaller): Promise<Observable<unknown> | undefined> {
    const { kind, id } = this.catalogue.resourceAt(uri);
    return kind?.changes?.(id, caller);
  }

  /** A refusal is no fault. */
  private noteFault(error: unknown): undefined {
    const { kind, cause } = AppError.from(error);
    if (kind === 'internal') this.logger.error(cause ?? error);
  }
}
