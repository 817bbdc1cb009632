import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { DataSource } from 'typeorm';

export type Storage = Record<string, string>;

/** A connection of the test's own, past all of Atrium's code. */
export async function withSql<Result>(storage: Storage, work: (source: DataSource) => Promise<Result>) {
  const source = await new DataSource(
    storage.DATABASE_URL
      ? { type: 'postgres', url: storage.DATABASE_URL, parseInt8: true }
      : { type: 'better-sqlite3', database: join(storage.DATA_DIR!, 'atrium.sqlite') },
  ).initialize();
  return work(source).finally(() => source.destroy());
}

export const runSql = (storage: Storage, sql: string, parameters?: unknown[]) =>
  withSql(storage, (source) => source.query(sql, parameters));

/** Every row of every table that the database itself lists, in a form that is the same for both databases. */
export function storedRows(storage: Storage) {
  return withSql(storage, async (source) => {
    const tables = await source.query(
      storage.DATABASE_URL
        ? `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'`
        : `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
    );
    const rows: Record<string, string[]> = {};
    for (const { name } of tables) {
      const found: object[] = await source.query(
        `SELECT ${name === 'migrations' ? 'name' : '*'} FROM ${name}`,
      );
      rows[name] = found
        .map((row) => JSON.stringify(row, (_, value) => (typeof value === 'boolean' ? Number(value) : value)))
        .sort();
    }
    return rows;
  });
}

/** The checksum of each file in a folder, by path. */
export function storedFiles(folder: string, leftOut = /^(incoming\/|atrium\.sqlite)/) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)))
    .filter((path) => !leftOut.test(path));
  const checksumOf = (path: string) =>
    createHash('sha256')
      .update(readFileSync(join(folder, path)))
      .digest('hex');
  return Object.fromEntries(paths.map((path) => [path, checksumOf(path)]));
}

/** Every byte of SQLite and of the files, and every row of PostgreSQL. SQLite's index of its log holds no data. */
export async function everythingIn(storage: Storage) {
  return {
    files: storedFiles(storage.DATA_DIR!, /-shm$/),
    rows: storage.DATABASE_URL && (await storedRows(storage)),
  };
}
