import type { DataSourceOptions, QueryRunner } from 'typeorm';
import { connected, type Format, migrationsOf } from '../format.js';

/** The same from both databases. A bigint is a string. */
export type Row = Record<string, string | number | boolean | null>;

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
  key: string[];
  /** The column whose values the database hands out. */
  counter: string | undefined;
  refersTo: string[];
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Options with only the migrations of `format`. */
export function limitedTo(format: Format, options: DataSourceOptions): DataSourceOptions {
  return { ...options, migrations: migrationsOf(options).filter(({ name }) => format.includes(name)) };
}

/**
 * Atrium's tables in a format, each after those that it refers to. Running the migrations in memory finds them
 * with no list to keep, and without what others keep in the same database, as the queue does.
 */
export function tablesOf(format: Format, options: DataSourceOptions): Promise<Table[]> {
  const { migrations } = limitedTo(format, options);
  return connected({ type: 'better-sqlite3', database: ':memory:', migrations }, async (runner) => {
    await runner.dataSource.runMigrations();
    const found = (await runner.query(
      `SELECT name, sql FROM sqlite_schema
       WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'migrations' ORDER BY name`,
    )) as { name: string; sql: string }[];
    return referredToFirst(await Promise.all(found.map(({ name, sql }) => describe(runner, name, sql))));
  });
}

async function describe(runner: QueryRunner, name: string, sql: string): Promise<Table> {
  const columns = (await runner.query('SELECT name, lower(type) AS type, pk FROM pragma_table_info(?)', [
    name,
  ])) as { name: string; type: string; pk: number }[];
  const references = (await runner.query('SELECT * FROM pragma_foreign_key_list(?)', [name])) as {
    table: string;
  }[];
  const key = columns.filter(({ pk }) => pk > 0).map((column) => column.name);
  const counter = sql.includes('AUTOINCREMENT') ? key[0] : undefined;
  return { name, columns, key, counter, refersTo: references.map(({ table }) => table) };
}

function referredToFirst(tables: Table[]): Table[] {
  const seen = new Set<Table>();
  const visit = (table: Table): Table[] => {
    if (seen.has(table)) return [];
    seen.add(table);
    return [...tables.filter(({ name }) => table.refersTo.includes(name)).flatMap(visit), table];
  };
  return tables.flatMap(visit);
}
