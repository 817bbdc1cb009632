import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '@app/config';
import { MigrationExecutor, type QueryRunner } from 'typeorm';
import { connectionOptions, sqliteFile } from '../connection.js';
import { connected, type Format, readableFormat, refuseNewer } from '../format.js';
import { AWAIT_MIGRATIONS } from '../open.js';
import type { Snapshot } from './snapshot.js';
import { limitedTo, quoted, type Row, type Table, tablesOf } from './tables.js';
import { checkVacant, checkVacantPostgres } from './vacancy.js';

/** Both databases take at least this many in one statement. */
const MAX_PARAMETERS = 30_000;

/** Given to each task that was unfinished in a backup, since what it did afterwards has left no record here. */
export const RESTORED_STEP = 'restored-from-backup';

export interface Load {
  snapshot: Snapshot;
  /** For the draft of an SQLite file, on the disk of DATA_DIR. */
  scratchFolder: string;
  /** Runs once every row has been taken, and before anyone can see one. */
  beforeCommit: () => Promise<void>;
}

export function checkReadable(settings: Settings, format: Format): void {
  refuseNewer('The backup', format, connectionOptions(settings));
}

/** Fills a vacant database with all of a snapshot, or with none of it. It is left in the snapshot's format. */
export function loadSnapshot(settings: Settings, load: Load): Promise<void> {
  return settings.databaseUrl ? loadPostgres(settings, load) : loadSqlite(settings, load);
}

async function loadSqlite(settings: Settings, load: Load): Promise<void> {
  const options = connectionOptions(settings);
  const database = sqliteFile(settings);
  const draft = join(load.scratchFolder, 'draft.sqlite');
  const drafting = limitedTo(load.snapshot.format, {
    type: 'better-sqlite3',
    database: draft,
    migrations: options.migrations,
  });
  await connected(drafting, async (runner) => {
    await runner.dataSource.runMigrations({ transaction: 'all' });
    await runner.manager.transaction(() => fill(runner, load));
  });

  await checkVacant(settings);
  await load.beforeCommit();
  for (const ending of ['-wal', '-shm']) await rm(database + ending, { force: true });
  await rename(draft, database);
}

async function loadPostgres(settings: Settings, load: Load): Promise<void> {
  const options = connectionOptions(settings);
  await connected(limitedTo(load.snapshot.format, options), (runner) =>
    runner.manager.transaction(async () => {
      // A server that starts from here on waits for the commit.
      await runner.query(AWAIT_MIGRATIONS);
      await checkVacantPostgres(runner, options);
      const present = await tablesOf(await readableFormat(runner, options), options);
      const names = ['migrations', ...present.map(({ name }) => name)];
      await runner.query(`DROP TABLE IF EXISTS ${names.map(quoted).join()}`);

      await new MigrationExecutor(runner.dataSource, runner).executePendingMigrations();
      await fill(runner, load);
      await load.beforeCommit();
    }),
  );
}

async function fill(runner: QueryRunner, { snapshot }: Load): Promise<void> {
  const tables = await tablesOf(snapshot.format, runner.dataSource.options);
  const stray = snapshot.tables.find((given) => !tables.some(({ name }) => name === given.name));
  if (stray) throw new Error(`The backup has a table ${stray.name}, which its format has not.`);

  // A migration may have put rows in.
  for (const { name } of tables.toReversed()) await runner.query(`DELETE FROM ${quoted(name)}`);
  for (const table of tables) {
    const pages = snapshot.tables.find(({ name }) => name === table.name)?.pages() ?? [];
    for await (const rows of pages) await insert(runner, table, rows);
    await setCounter(runner, table, snapshot.counters[table.name] ?? 0);
  }
  await runner.query(
    `INSERT INTO task_steps (task_id, key, json)
     SELECT id, '${RESTORED_STEP}', 'true' FROM tasks WHERE ended_at IS NULL ON CONFLICT DO NOTHING`,
  );
}

async function insert(runner: QueryRunner, { name, columns }: Table, rows: Row[]): Promise<void> {
  const into = `${quoted(name)} (${columns.map((column) => quoted(column.name)).join()})`;
  const perStatement = Math.floor(MAX_PARAMETERS / columns.length);
  for (let start = 0; start < rows.length; start += perStatement) {
    const values: unknown[] = [];
    const parameter = (value: unknown): string =>
      runner.dataSource.driver.createParameter('', values.push(value) - 1);
    const tuples = rows
      .slice(start, start + perStatement)
      .map((row) => `(${columns.map((column) => parameter(row[column.name])).join()})`);
    await runner.query(`INSERT INTO ${into} VALUES ${tuples.join()}`, values).catch((cause: Error) => {
      throw new Error(`The database refused a row of ${name}: ${cause.message}`, { cause });
    });
  }
}

/** An id that was deleted must not be handed out again: logs, links and other rows may still name it. */
async function setCounter(runner: QueryRunner, { name, counter }: Table, last: number): Promise<void> {
  if (!counter || last === 0) return;
  if (runner.dataSource.options.type === 'postgres') {
    await runner.query('SELECT setval(pg_get_serial_sequence($1, $2), $3)', [name, counter, last]);
  } else {
    await runner.query('DELETE FROM sqlite_sequence WHERE name = ?', [name]);
    await runner.query('INSERT INTO sqlite_sequence VALUES (?, CAST(? AS integer))', [name, last]);
  }
}
