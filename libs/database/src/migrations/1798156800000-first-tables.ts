import { type MigrationInterface, type QueryRunner, Table, type TableOptions } from 'typeorm';
import { column, counter, key, optional, refersTo, unique } from './table-parts.js';

const tables: TableOptions[] = [
  { name: 'stored_values', columns: [key('name', 'varchar'), column('json', 'text')] },
  {
    name: 'users',
    columns: [
      counter('id'),
      column('username', 'varchar'),
      unique('username_key', 'varchar'),
      column('display_name', 'varchar'),
      column('password_hash', 'varchar'),
      column('is_admin', 'boolean'),
      column('is_active', 'boolean'),
      optional('ekuaibao_staff', 'varchar'),
      column('created_at', 'bigint'),
    ],
  },
  {
    name: 'credentials',
    columns: [
      counter('id'),
      column('user_id', 'integer'),
      column('kind', 'varchar'),
      column('name', 'varchar'),
      unique('secret_hash', 'varchar'),
      column('read_only', 'boolean'),
      column('created_at', 'bigint'),
      optional('last_used_at', 'bigint'),
    ],
    foreignKeys: refersTo({ user_id: 'users' }),
    indices: [{ columnNames: ['user_id'] }],
  },
  {
    name: 'login_failures',
    columns: [
      counter('id'),
      column('account', 'varchar'),
      column('address', 'varchar'),
      column('failed_at', 'bigint'),
    ],
    indices: [{ columnNames: ['account'] }, { columnNames: ['address'] }],
  },
  {
    name: 'oauth_records',
    columns: [
      key('kind', 'varchar'),
      key('id_hash', 'varchar'),
      column('json', 'text'),
      optional('expires_at', 'bigint'),
    ],
    indices: [{ columnNames: ['expires_at'] }],
  },
  {
    name: 'files',
    columns: [
      counter('id'),
      column('owner_id', 'integer'),
      column('name', 'varchar'),
      column('size', 'integer'),
      column('folder', 'varchar'),
      column('internal_only', 'boolean'),
      column('uploaded_at', 'bigint'),
      optional('deleted_at', 'bigint'),
    ],
    foreignKeys: refersTo({ owner_id: 'users' }),
    indices: [{ columnNames: ['owner_id'] }],
  },
  {
    name: 'file_readings',
    columns: [
      key('file_id', 'integer'),
      key('version', 'integer'),
      column('folder', 'varchar'),
      column('corrections', 'text'),
      column('content', 'text'),
      column('read_at', 'bigint'),
    ],
    foreignKeys: refersTo({ file_id: 'files' }),
  },
  {
    name: 'sessions',
    columns: [
      counter('id'),
      column('owner_id', 'integer'),
      column('assistant', 'varchar'),
      column('title', 'varchar'),
      column('file_ids', 'text'),
      column('used_file_ids', 'text'),
      column('created_at', 'bigint'),
      column('updated_at', 'bigint'),
      optional('deleted_at', 'bigint'),
    ],
    foreignKeys: refersTo({ owner_id: 'users' }),
    indices: [{ columnNames: ['owner_id'] }],
  },
  {
    name: 'messages',
    columns: [
      counter('id'),
      column('session_id', 'integer'),
      column('task_id', 'varchar'),
      column('role', 'varchar'),
      column('content', 'text'),
      column('metadata', 'text'),
      column('created_at', 'bigint'),
    ],
    foreignKeys: refersTo({ session_id: 'sessions' }),
    indices: [{ columnNames: ['session_id'] }, { columnNames: ['task_id', 'role'], isUnique: true }],
  },
  {
    name: 'tasks',
    columns: [
      counter('position'),
      unique('id', 'varchar'),
      column('owner_id', 'integer'),
      column('capability', 'varchar'),
      column('capability_version', 'integer'),
      column('job', 'text'),
      optional('session_id', 'integer'),
      column('language', 'varchar'),
      optional('provider', 'varchar'),
      column('internal_only', 'boolean'),
      column('status', 'varchar'),
      column('attempt', 'integer'),
      column('crashes', 'integer'),
      optional('lease_until', 'bigint'),
      column('event_count', 'integer'),
      optional('failure', 'text'),
      column('created_at', 'bigint'),
      optional('ended_at', 'bigint'),
    ],
    foreignKeys: refersTo({ owner_id: 'users', session_id: 'sessions' }),
    indices: [{ columnNames: ['status', 'session_id'] }],
  },
  {
    name: 'memories',
    columns: [
      counter('id'),
      column('owner_id', 'integer'),
      column('kind', 'varchar'),
      column('content', 'text'),
      column('tags', 'text'),
      column('file_ids', 'text'),
      optional('subject', 'varchar'),
      column('updated_at', 'bigint'),
    ],
    foreignKeys: refersTo({ owner_id: 'users' }),
    indices: [{ columnNames: ['owner_id'] }],
  },
  {
    name: 'saved_analyses',
    columns: [
      counter('id'),
      column('owner_id', 'integer'),
      column('recipe', 'text'),
      column('file_ids', 'text'),
      column('created_at', 'bigint'),
    ],
    foreignKeys: refersTo({ owner_id: 'users' }),
    indices: [{ columnNames: ['owner_id'] }],
  },
  {
    name: 'task_events',
    columns: [
      key('task_id', 'varchar'),
      key('number', 'integer'),
      column('key', 'varchar'),
      column('event', 'text'),
    ],
    foreignKeys: refersTo({ task_id: 'tasks' }),
    indices: [{ columnNames: ['task_id', 'key'], isUnique: true }],
  },
  {
    name: 'mcp_notes',
    columns: [key('key', 'varchar'), column('note', 'text'), column('created_at', 'bigint')],
  },
  {
    name: 'task_steps',
    columns: [key('task_id', 'varchar'), key('key', 'varchar'), column('json', 'text')],
    foreignKeys: refersTo({ task_id: 'tasks' }),
  },
];

export class FirstTables1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of tables) await runner.createTable(new Table(table));
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const { name } of tables.toReversed()) await runner.dropTable(name);
  }
}
