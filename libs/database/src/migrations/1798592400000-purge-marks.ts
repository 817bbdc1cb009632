import type { MigrationInterface, QueryRunner } from 'typeorm';

const COLUMNS = [
  ['files', 'purged_at'],
  ['sessions', 'purged_at'],
  ['tasks', 'trimmed_at'],
  ['tasks', 'erased_at'],
] as const;

const INDICES = {
  files_to_purge: 'files (deleted_at) WHERE purged_at IS NULL',
  sessions_to_purge: 'sessions (deleted_at) WHERE purged_at IS NULL',
  tasks_to_trim: 'tasks (ended_at) WHERE trimmed_at IS NULL',
  tasks_by_owner_and_status: 'tasks (owner_id, status)',
  idempotency_keys_by_task: 'idempotency_keys (task_id)',
  model_calls_by_user: 'model_calls (user_id, created_at)',
};

// Plain SQL, since on SQLite TypeORM would copy the whole table to add a column.
export class PurgeMarks1798592400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const [table, name] of COLUMNS) await runner.query(`ALTER TABLE ${table} ADD COLUMN ${name} bigint`);
    for (const [name, on] of Object.entries(INDICES)) await runner.query(`CREATE INDEX ${name} ON ${on}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const name of Object.keys(INDICES)) await runner.query(`DROP INDEX ${name}`);
    for (const [table, name] of COLUMNS) await runner.query(`ALTER TABLE ${table} DROP COLUMN ${name}`);
  }
}
