import { type MigrationInterface, type QueryRunner, Table, type TableOptions } from 'typeorm';
import { column, counter, key, optional, refersTo } from './table-parts.js';

const tables: TableOptions[] = [
  {
    name: 'expense_aliases',
    columns: [
      counter('id'),
      optional('owner_id', 'integer'),
      column('scope', 'varchar'),
      column('field', 'varchar'),
      column('phrase', 'varchar'),
      optional('value', 'varchar'),
      optional('importance', 'integer'),
      optional('confidence', 'integer'),
    ],
    foreignKeys: refersTo({ owner_id: 'users' }),
    indices: [{ columnNames: ['owner_id'] }],
  },
  {
    name: 'expense_template_changes',
    columns: [
      counter('id'),
      column('template', 'varchar'),
      column('added', 'text'),
      column('removed', 'text'),
      column('altered', 'text'),
      column('noticed_at', 'bigint'),
    ],
  },
  {
    name: 'idempotency_keys',
    columns: [
      key('owner_id', 'integer'),
      key('key', 'varchar'),
      column('request', 'text'),
      column('task_id', 'varchar'),
    ],
    foreignKeys: refersTo({ owner_id: 'users', task_id: 'tasks' }),
  },
];

export class ExpenseTables1798243200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of tables) await runner.createTable(new Table(table));
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const { name } of tables.toReversed()) await runner.dropTable(name);
  }
}
