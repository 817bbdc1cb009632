import { type MigrationInterface, type QueryRunner, Table, type TableOptions } from 'typeorm';
import { column, key, refersTo } from './table-parts.js';

const tables: TableOptions[] = [
  {
    name: 'bip_connections',
    columns: [key('user_id', 'integer'), column('sealed', 'text')],
    foreignKeys: refersTo({ user_id: 'users' }),
  },
  {
    name: 'bip_answers',
    columns: [key('task_id', 'varchar'), column('plan', 'text'), column('long_results', 'text')],
    foreignKeys: refersTo({ task_id: 'tasks' }),
  },
];

export class CollegeTables1798329600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of tables) await runner.createTable(new Table(table));
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const { name } of tables.toReversed()) await runner.dropTable(name);
  }
}
