import { type MigrationInterface, type QueryRunner, Table, TableIndex, type TableOptions } from 'typeorm';
import { column, counter, key, optional, refersTo } from './table-parts.js';

const tables: TableOptions[] = [
  {
    name: 'contexts',
    columns: [
      key('id', 'varchar'),
      column('owner_id', 'integer'),
      column('request', 'text'),
      optional('overlay_id', 'varchar'),
      column('fingerprint', 'text'),
      column('lists', 'text'),
      column('may_hold_internal', 'boolean'),
      column('used_at', 'bigint'),
      column('expires_at', 'bigint'),
    ],
    foreignKeys: refersTo({ owner_id: 'users' }),
    indices: [{ columnNames: ['owner_id', 'used_at'] }],
  },
  {
    name: 'context_overlays',
    columns: [key('id', 'varchar'), column('entries', 'text')],
  },
  {
    name: 'context_grants',
    columns: [key('user_id', 'integer'), key('permission', 'varchar'), column('granted', 'boolean')],
    foreignKeys: refersTo({ user_id: 'users' }),
  },
  {
    name: 'query_runs',
    columns: [
      counter('id'),
      column('owner_id', 'integer'),
      column('file_ids', 'text'),
      optional('session_id', 'integer'),
      column('sql', 'text'),
      column('duration_ms', 'integer'),
      optional('error_code', 'varchar'),
      column('ran_at', 'bigint'),
    ],
    foreignKeys: refersTo({ owner_id: 'users' }),
    indices: [{ columnNames: ['owner_id'] }],
  },
];

const tasksByOwner = new TableIndex({ name: 'tasks_by_owner', columnNames: ['owner_id'] });

export class ContextTables1798416000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of tables) await runner.createTable(new Table(table));
    await runner.createIndex('tasks', tasksByOwner);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.dropIndex('tasks', tasksByOwner);
    for (const { name } of tables.toReversed()) await runner.dropTable(name);
  }
}
