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
  private readonly current = new AsyncLocalStorage<Transaction>();
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly kind: keyof typeof AWAIT_TURN;

  constructor(private readonly source: DataSource) {
    this.kind = source.options.type === 'postgres' ? 'postgres' : 'sqlite';
  }

  /** Runs one statement: inside the caller's transaction if there is one, otherwise by itself. */
  run<Result>(work: Work<Result>): Promise<Result> {
    const transaction = this.current.getStore();
    if (transaction?.open) return work(transaction.manager);
    const alone = (): Promise<Result> => work(this.source.manager);
    return this.kind === 'sqlite' ? this.turns.add(alone) : alone();
  }

  /** Commits all that `work` does, through any store, or none of it. Never wait for a model or the network inside. */
  async transaction<Result>(work: Work<Result>): Promise<Result> {
    if (this.current.getStore()?.open) return this.run(work);

    const afterCommit: (() => void)[] = [];
    const result = await this.turns.add(() =>
      this.source.transaction(async (manager) => {
        await manager.query(AWAIT_TURN[this.kind]);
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
}
