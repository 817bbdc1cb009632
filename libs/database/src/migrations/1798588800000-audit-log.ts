import { type MigrationInterface, type QueryRunner, Table } from 'typeorm';
import { column, counter, optional, refersTo } from './table-parts.js';

const auditEntries = new Table({
  name: 'audit_entries',
  columns: [
    counter('id'),
    { ...optional('key', 'varchar'), isUnique: true },
    column('action', 'varchar'),
    column('outcome', 'varchar'),
    optional('actor_id', 'integer'),
    optional('target', 'text'),
    column('details', 'text'),
    optional('address', 'varchar'),
    optional('request_id', 'varchar'),
    optional('task_id', 'varchar'),
    column('created_at', 'bigint'),
  ],
  foreignKeys: refersTo({ actor_id: 'users' }),
  indices: [{ columnNames: ['created_at'] }, { columnNames: ['actor_id'] }],
});

const TASK_COLUMNS = ['request_id', 'client_address'];

export class AuditLog1798588800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.createTable(auditEntries);
    // On SQLite `addColumn` would copy the whole table.
    for (const name of TASK_COLUMNS) await runner.query(`ALTER TABLE tasks ADD COLUMN ${name} varchar`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const name of TASK_COLUMNS) await runner.query(`ALTER TABLE tasks DROP COLUMN ${name}`);
    await runner.dropTable(auditEntries);
  }
}
