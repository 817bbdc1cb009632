import { AsyncLocalStorage } from 'node:async_hooks';
import { Injectable } from '@nestjs/common';
import PQueue from 'p-queue';
import { DataSource, type EntityManager } from 'typeorm';

interface Transaction {
  manager: EntityManager;
  open: boolean;
  afterCommit: (() => void)[];
}

type Work<Result> = (manager: EntityManager) => Promise<Result>;

/**
 * The only door to the database. On SQLite, TypeORM runs everything on one connection, where one
 * transaction's rollback would take other callers' writes with it, so there the callers take turns.
 */
@Injectable()
export class Database {
  private readonly current = new AsyncLocalStorage<Transaction>();
  private readonly sqliteTurns: PQueue | undefined;

  constructor(private readonly source: DataSource) {
    if (source.options.type === 'better-sqlite3') this.sqliteTurns = new PQueue({ concurrency: 1 });
  }

  /** Runs one statement: inside the caller's transaction if there is one, otherwise by itself. */
  run<Result>(work: Work<Result>): Promise<Result> {
    const transaction = this.current.getStore();
    return transaction?.open ? work(transaction.manager) : this.inTurn(() => work(this.source.manager));
  }

  /** Commits all that `work` does, through any store, or none of it. Never wait for a model or the network inside. */
  async transaction<Result>(work: Work<Result>): Promise<Result> {
    if (this.current.getStore()?.open) return this.run(work);

    const afterCommit: (() => void)[] = [];
    const result = await this.inTurn(() =>
      this.source.transaction(async (manager) => {
        // SQLite waits for another process, such as `atrium user`, only if the transaction starts with a write.
        if (this.sqliteTurns) await manager.query('DELETE FROM migrations WHERE 0');
        const transaction = { manager, open: true, afterCommit };
        try {
          return await this.current.run(transaction, () => work(manager));
        } finally {
          transaction.open = false;
        }
      }),
    );
    for (const callback of afterCommit) callback();
    return result;
  }

  /** Calls back once the current transaction has committed, or at once outside of one. */
  afterCommit(callback: () => void): void {
    const transaction = this.current.getStore();
    if (transaction?.open) transaction.afterCommit.push(callback);
    else callback();
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.sqliteTurns ? this.sqliteTurns.add(work) : work();
  }
}
