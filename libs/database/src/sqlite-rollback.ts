import { type EntitySubscriberInterface, EventSubscriber, type TransactionRollbackEvent } from 'typeorm';

/**
 * On a full disk SQLite rolls a transaction back by itself. TypeORM's ROLLBACK then fails, so it takes the
 * transaction to be open still, and makes mere savepoints of all later ones, which may never be committed.
 * This gives it an empty transaction to roll back.
 */
@EventSubscriber()
export class SqliteRollback implements EntitySubscriberInterface {
  async beforeTransactionRollback({ queryRunner }: TransactionRollbackEvent): Promise<void> {
    const { inTransaction } = (await queryRunner.connect()) as { inTransaction: boolean };
    if (!inTransaction) await queryRunner.query('BEGIN');
  }
}
