import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import {
  defer,
  exhaustMap,
  interval,
  merge,
  mergeAll,
  type Observable,
  share,
  Subject,
  takeUntil,
} from 'rxjs';
import { ConversationsStore } from '../conversations.store.js';
import { type Arrival, HistoryStore } from './history.store.js';

/** For a wake-up that was lost, or came during a read. */
const POLL_MS = 1000;

/** Tells of each message once it is committed. All listeners share one poll, and with none there is no poll. */
@Injectable()
export class Arrivals implements OnModuleDestroy {
  private readonly logger = new Logger(Arrivals.name);
  private readonly closing = new Subject<void>();
  readonly all: Observable<Arrival> = defer(() => this.follow()).pipe(takeUntil(this.closing), share());

  constructor(
    private readonly conversations: ConversationsStore,
    private readonly history: HistoryStore,
  ) {}

  onModuleDestroy(): void {
    this.closing.next();
  }

  private follow(): Observable<Arrival> {
    const began = Date.now();
    let cursor: number | undefined;
    const read = async (): Promise<Arrival[]> => {
      try {
        cursor ??= await this.history.lastIdBefore(began);
        const arrivals = await this.history.arrivalsAfter(cursor);
        cursor = arrivals.at(-1)?.id ?? cursor;
        return arrivals;
      } catch (error) {
        // The cursor stands, so the next poll makes up for this one.
        this.logger.error(error);
        return [];
      }
    };
    return merge(this.conversations.messageAdded, interval(POLL_MS)).pipe(exhaustMap(read), mergeAll());
  }
}
