import { existsSync } from 'node:fs';
import type { ClientBase } from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { looking, readableFormat } from './format.js';
import { explainUnusable } from './unusable.js';

/** Of replicas that start together, the first migrates, and the others then find nothing left to do. */
export const AWAIT_MIGRATIONS = "SELECT pg_advisory_xact_lock(hashtext('atrium migrations'))";

/** Connects, and brings the tables up to date. Data of a newer format is refused before anything is written. */
export function openDatabase(options: DataSourceOptions): Promise<DataSource> {
  return open(options).catch((error: unknown) => {
    throw explainUnusable(error, options);
  });
}

async function open(options: DataSourceOptions): Promise<DataSource> {
  // On SQLite, connecting is already a write.
  if (options.type === 'better-sqlite3' && existsSync(options.database)) {
    await looking(options, readableFormat);
  }
  const source = await new DataSource(withIdleLimit(options)).initialize();
  try {
    await migrate(source);
    return source;
  } catch (error) {
    await source.destroy();
    throw error;
  }
}

/** A replica that freezes or is cut off in a transaction loses its locks, for which all the others would wait. */
function withIdleLimit(options: DataSourceOptions): DataSourceOptions {
  if (options.type !== 'postgres') return options;
  const onConnect = (client: ClientBase): Promise<unknown> =>
    client.query("SET idle_in_transaction_session_timeout = '30s'");
  return { ...options, extra: { ...(options.extra as object), onConnect } };
}

async function migrate(source: DataSource): Promise<void> {
  // With `none`, altering a table on SQLite deletes the rows that refer to it.
  const runPending = (): Promise<unknown> => source.runMigrations({ transaction: 'all' });
  if (source.options.type !== 'postgres') return void (await runPending());
  await source.transaction(async (manager) => {
    // This one only holds the lock, and is idle for as long as the migrations take.
    await manager.query('SET LOCAL idle_in_transaction_session_timeout = 0');
    await manager.query(AWAIT_MIGRATIONS);
    await readableFormat(manager.queryRunner!);
    await runPending();
  });
}
