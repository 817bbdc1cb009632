import { existsSync } from 'node:fs';
import type { Settings } from '@app/config';
import type { QueryRunner } from 'typeorm';
import { connectionOptions } from '../connection.js';
import { type Format, looking, readableFormat } from '../format.js';
import { explainUnusable } from '../unusable.js';
import { quoted, type Row, type Table, tablesOf } from './tables.js';

/** Few, since one row may hold megabytes. */
const PAGE_ROWS = 100;

/** The whole database as it was at one moment. */
export interface Snapshot {
  format: Format;
  /** By table, the last id that was handed out, though its row may be gone. */
  counters: Record<string, number>;
  tables: { name: string; pages: () => AsyncIterable<Row[]> }[];
}

/**
 * Reads in one transaction, which on both databases holds up no writer. `release` ends it early, since until
 * then the database has to keep every row as it was.
 */
export async function withSnapshot<Result>(
  settings: Settings,
  read: (snapshot: Snapshot, release: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const options = connectionOptions(settings);
  const isPostgres = options.type === 'postgres';
  if (options.type === 'better-sqlite3' && !existsSync(options.database)) throw noDatabase();
  // Apart from the reading, where a closed pipe would be taken for a database that has gone.
  await looking(options, readableFormat).catch((error: unknown) => {
    throw explainUnusable(error, options);
  });

  return looking(options, async (runner) => {
    await runner.query(isPostgres ? 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' : 'BEGIN');
    const format = await readableFormat(runner);
    if (format.length === 0) throw noDatabase();

    const tables = await tablesOf(format, options);
    const pagesOf = isPostgres ? postgresPages : sqlitePages;
    const snapshot = {
      format,
      counters: await countersOf(runner, tables),
      tables: tables.map((table) => ({ name: table.name, pages: () => pagesOf(runner, table) })),
    };
    return read(snapshot, async () => void (await runner.query('ROLLBACK')));
  });
}

const noDatabase = (): Error =>
  new Error(
    'There is no database to back up. Give this command the DATA_DIR and DATABASE_URL of the server.',
  );

async function countersOf(runner: QueryRunner, tables: Table[]): Promise<Snapshot['counters']> {
  const counters: Snapshot['counters'] = {};
  for (const { name, counter } of tables) {
    if (!counter) continue;
    const [row] = (await (runner.dataSource.options.type === 'postgres'
      ? runner.query('SELECT pg_sequence_last_value(pg_get_serial_sequence($1, $2)) AS seq', [name, counter])
      : runner.query('SELECT seq FROM sqlite_sequence WHERE name = ?', [name]))) as { seq: unknown }[];
    counters[name] = Number(row?.seq ?? 0);
  }
  return counters;
}

async function* postgresPages(runner: QueryRunner, table: Table): AsyncGenerator<Row[]> {
  const order = table.key.length > 0 ? `ORDER BY ${table.key.map(quoted).join()}` : '';
  await runner.query(
    `DECLARE pages NO SCROLL CURSOR FOR SELECT ${selection(table)} FROM ${quoted(table.name)} ${order}`,
  );
  for (;;) {
    const rows = (await runner.query(`FETCH ${PAGE_ROWS} FROM pages`)) as Row[];
    if (rows.length === 0) break;
    yield rows;
  }
  await runner.query('CLOSE pages');
}

async function* sqlitePages(runner: QueryRunner, table: Table): AsyncGenerator<Row[]> {
  const booleans = table.columns.filter(({ type }) => type === 'boolean');
  const portable = ({ rowid, ...row }: Row): Row => {
    for (const { name } of booleans) if (row[name] !== null) row[name] = Boolean(row[name]);
    return row;
  };
  for (let after = Number.MIN_SAFE_INTEGER; ;) {
    const rows = (await runner.query(
      `SELECT rowid AS rowid, ${selection(table)} FROM ${quoted(table.name)}
       WHERE rowid > ? ORDER BY rowid LIMIT ${PAGE_ROWS}`,
      [after],
    )) as Row[];
    if (rows.length === 0) return;
    after = Number(rows.at(-1)!.rowid);
    yield rows.map(portable);
  }
}

function selection({ columns }: Table): string {
  return columns
    .map(({ name, type }) =>
      type === 'bigint' ? `CAST(${quoted(name)} AS text) AS ${quoted(name)}` : quoted(name),
    )
    .join();
}
