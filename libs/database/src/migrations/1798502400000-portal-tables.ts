import { type MigrationInterface, type QueryRunner, Table, TableIndex } from 'typeorm';
import { column, counter, optional, refersTo } from './table-parts.js';

const modelCalls = new Table({
  name: 'model_calls',
  columns: [
    counter('id'),
    optional('user_id', 'integer'),
    column('provider', 'varchar'),
    column('prompt_tokens', 'bigint'),
    column('completion_tokens', 'bigint'),
    column('estimated', 'boolean'),
    column('created_at', 'bigint'),
  ],
  foreignKeys: refersTo({ user_id: 'users' }),
  indices: [{ columnNames: ['created_at'] }],
});

const tasksByTime = new TableIndex({ name: 'tasks_by_time', columnNames: ['created_at'] });

export class PortalTables1798502400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.createTable(modelCalls);
    await runner.createIndex('tasks', tasksByTime);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.dropIndex('tasks', tasksByTime);
    await runner.dropTable(modelCalls);
  }
}
