import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { isDiskFull } from '@app/core';
import { Injectable, Logger } from '@nestjs/common';
import PQueue from 'p-queue';
import { DataSource, type EntityManager } from 'typeorm';
import { databaseUnavailable, isOutage } from './outage.js';

interface Transaction {
  manager: EntityManager;
  open: boolean;
  afterCommit: (() => void)[];
}

type Work<Result> = (manager: EntityManager) => Promise<Result>;

/** What a transaction begins with, so that it waits for those of other processes. */
const AWAIT_TURN = {
  // SQLite waits only if the transaction starts with a write.
  sqlite: 'DELETE FROM migrations WHERE 0',
  postgres: "SELECT pg_advisory_xact_lock(hashtext('atrium'))",
};

/**
 * The only door to the database. Transactions take turns, so what one has read still holds when it writes.
 * On SQLite single statements wait too: TypeORM has one connection, where a rollback would take them with it.
 */
@Injectable()
export class Database {
  private readonly logger = new Logger(Database.name);
  private readonly current = new AsyncLocalStorage<Transaction>();
  private readonly onUnavailable = new AsyncLocalStorage<() => void>();
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly kind: keyof typeof AWAIT_TURN;
  private isAway = false;

  constructor(private readonly source: DataSource) {
    this.kind = source.options.type === 'postgres' ? 'postgres' : 'sqlite';
  }

  /** Runs one statement: inside the caller's transaction if there is one, otherwise by itself. */
  run<Result>(work: Work<Result>): Promise<Result> {
    const transaction = this.current.getStore();
    if (transaction?.open) return work(transaction.manager);
    const alone = (): Promise<Result> => work(this.source.manager);
    return this.watched(this.kind === 'sqlite' ? this.awaitTurn(alone) : alone());
  }

  /** Commits all that `work` does, through any store, or none of it. Never wait for a model or the network inside. */
  transaction<Result>(work: Work<Result>): Promise<Result> {
    return this.commit(work, { inTurn: true });
  }

  /** The same for work that first locks the one row that it depends on. On PostgreSQL these run side by side. */
  transactionOutOfTurn<Result>(work: Work<Result>): Promise<Result> {
    return this.commit(work, { inTurn: this.kind === 'sqlite' });
  }

  /** Calls back whenever a call that `work` makes finds the database full or absent, whoever catches the error. */
  whenUnavailable<Result>(callback: () => void, work: () => Promise<Result>): Promise<Result> {
    return this.onUnavailable.run(callback, work);
  }

  /** Calls back once the current transaction has committed, or at once outside of one. */
  afterCommit(callback: () => void): void {
    const transaction = this.current.getStore();
    if (transaction?.open) transaction.afterCommit.push(callback);
    else callback();
  }

  private async commit<Result>(work: Work<Result>, { inTurn }: { inTurn: boolean }): Promise<Result> {
    if (this.current.getStore()?.open) return this.run(work);

    const afterCommit: (() => void)[] = [];
    const transact = (): Promise<Result> =>
      this.source.transaction(async (manager) => {
        if (inTurn) await manager.query(AWAIT_TURN[this.kind]);
        const transaction = { manager, open: true, afterCommit };
        try {
          return await this.current.run(transaction, () => work(manager));
        } finally {
          transaction.open = false;
        }
      });
    const result = await this.watched(inTurn ? this.awaitTurn(transact) : transact());
    for (const callback of afterCommit) callback();
    return result;
  }

  /** Unbound, `work` would run in the work context of the one before it, and be audited as theirs. */
  private awaitTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turns.add(AsyncResource.bind(work));
  }

  /** An outage is logged here, once, and not by each of those who meet it. */
  private async watched<Result>(call: Promise<Result>): Promise<Result> {
    try {
      const result = await call;
      if (this.isAway) this.logger.warn('The database answers again');
      this.isAway = false;
      return result;
    } catch (error) {
      const isAway = this.kind === 'postgres' && isOutage(error);
      if (isAway || isDiskFull(error)) this.onUnavailable.getStore()?.();
      if (!isAway) throw error;
      if (!this.isAway) this.logger.error(`The database cannot be reached: ${error.message}`);
      this.isAway = true;
      throw databaseUnavailable(error);
    }
  }
}
