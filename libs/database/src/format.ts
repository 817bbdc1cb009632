import { existsSync } from 'node:fs';
import { VERSION } from '@app/core';
import { DataSource, type DataSourceOptions, type MigrationInterface, type QueryRunner } from 'typeorm';

/**
 * The format of stored data is the names of the migrations that have run on it, and its version is their number.
 * So a new migration raises the version by itself.
 */
export type Format = string[];

export type Migration = new () => MigrationInterface;

export const migrationsOf = (options: DataSourceOptions): Migration[] => options.migrations as Migration[];

/** Empty for a database that Atrium has never opened. Throws if this version cannot read it. */
export async function readableFormat(
  runner: QueryRunner,
  options = runner.dataSource.options,
): Promise<Format> {
  if (!(await runner.hasTable('migrations'))) return [];
  const rows = (await runner.query('SELECT name FROM migrations ORDER BY id')) as { name: string }[];
  const format = rows.map(({ name }) => name);
  refuseNewer('The database', format, options);
  return format;
}

export function refuseNewer(what: string, format: Format, options: DataSourceOptions): void {
  const known = migrationsOf(options).map(({ name }) => name);
  const unknown = format.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new Error(
    `${what} was written by a newer Atrium: its format is ${format.length}, with ${unknown}, ` +
      `and Atrium ${VERSION} knows formats up to ${known.length}. Nothing was changed. ` +
      'Upgrade Atrium, or restore a backup that this version made into an empty installation.',
  );
}

/** Lends a connection that migrates nothing, and that leaves an SQLite file byte for byte as it was. */
export async function looking<Result>(
  options: DataSourceOptions,
  look: (runner: QueryRunner) => Promise<Result>,
): Promise<Result> {
  if (options.type !== 'better-sqlite3') return connected(options, look);
  // One that may write would fold a crashed server's log into the file. One that may not would leave a new log behind.
  const readonly = existsSync(`${options.database}-wal`);
  return connected({ ...options, enableWAL: false, fileMustExist: true, readonly }, look);
}

export async function connected<Result>(
  options: DataSourceOptions,
  work: (runner: QueryRunner) => Promise<Result>,
): Promise<Result> {
  const source = await new DataSource(options).initialize();
  const runner = source.createQueryRunner();
  try {
    return await work(runner);
  } finally {
    await runner.release();
    await source.destroy();
  }
}
