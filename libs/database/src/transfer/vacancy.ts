import { existsSync } from 'node:fs';
import type { Settings } from '@app/config';
import type { DataSourceOptions, QueryRunner } from 'typeorm';
import { APPLICATION_NAME, connectionOptions, sqliteFile } from '../connection.js';
import { connected, looking, readableFormat } from '../format.js';
import { explainUnusable } from '../unusable.js';

/** Throws unless a backup may be restored here. */
export async function checkVacant(settings: Settings): Promise<void> {
  const options = connectionOptions(settings);
  await refuseOccupied(settings, options).catch((error: unknown) => {
    throw explainUnusable(error, options);
  });
}

async function refuseOccupied(settings: Settings, options: DataSourceOptions): Promise<void> {
  const file = sqliteFile(settings);
  if (settings.databaseUrl) {
    // In a move to PostgreSQL, the old server may still be at work in the same folder.
    if (await isInUse(file)) throw stillRunning();
    await looking(options, (runner) => checkVacantPostgres(runner, options));
  } else if (existsSync(file)) {
    const isTaken = await looking(options, (runner) => hasUsers(runner, options));
    if (await isInUse(file)) throw stillRunning();
    if (isTaken) throw hasData(file);
  }
}

export async function checkVacantPostgres(runner: QueryRunner, options: DataSourceOptions): Promise<void> {
  const isTaken = await hasUsers(runner, options);
  // A transaction would go on seeing who was connected when it first looked.
  await runner.query('SELECT pg_stat_clear_snapshot()');
  const others = (await runner.query(
    `SELECT 1 FROM pg_stat_activity
     WHERE datname = current_database() AND application_name = $1 AND pid <> pg_backend_pid()`,
    [APPLICATION_NAME],
  )) as unknown[];
  if (others.length > 0) throw stillRunning();
  if (isTaken) throw hasData('The database in DATABASE_URL');
}

/** All that is worth keeping belongs to a user. Tables with none are what `atrium user list` leaves behind. */
async function hasUsers(runner: QueryRunner, options: DataSourceOptions): Promise<boolean> {
  if ((await readableFormat(runner, options)).length === 0) return false;
  return ((await runner.query('SELECT 1 FROM users LIMIT 1')) as unknown[]).length > 0;
}

/** SQLite gives an exclusive lock only while no other connection has the file open. */
async function isInUse(database: string): Promise<boolean> {
  if (!existsSync(database) || !existsSync(`${database}-wal`)) return false;
  return connected({ type: 'better-sqlite3', database, timeout: 0 }, async (runner) => {
    await runner.query('PRAGMA locking_mode = EXCLUSIVE');
    await runner.query('BEGIN EXCLUSIVE');
    return false;
  }).catch((error: { code?: string }) => error.code === 'SQLITE_BUSY' || Promise.reject(error as Error));
}

const stillRunning = (): Error =>
  new Error(
    'Atrium is running on this data. Nothing was changed. Stop every server and worker, and restore into an empty installation.',
  );

const hasData = (where: string): Error =>
  new Error(
    `${where} already has data. Nothing was changed. Restore into an empty installation, or move this one away first.`,
  );
