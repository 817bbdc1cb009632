import { stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import pRetry from 'p-retry';
import {
  ACCOUNT_COLUMNS,
  atriumsOwn,
  type Constraint,
  type Description,
  type Index,
  type Table,
  unavailable,
} from './description.js';
import { checksIn } from './sql-text.js';

/** As much of better-sqlite3 as is used here. TypeORM's driver would create the folders of a missing file. */
interface Connection {
  prepare<Row>(sql: string): { all(...parameters: string[]): Row[] };
  exec(sql: string): void;
  close(): void;
}
type Driver = new (
  path: string,
  options: { readonly: true; fileMustExist: true; timeout: number },
) => Connection;

interface Relation {
  name: string;
  type: Table['type'];
  sql: string;
}

interface Column {
  name: string;
  type: string;
  notnull: number;
  dflt_value: string | null;
  pk: number;
}

const RELATIONS = `
  SELECT name, master.type, sql FROM sqlite_master master JOIN pragma_table_list list USING (name)
  WHERE master.type IN ('table', 'view') AND list.type <> 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY name`;

const INDEXES = `
  SELECT list.name, "unique", origin, partial, (SELECT sql FROM sqlite_master WHERE name = list.name) AS sql
  FROM pragma_index_list(?) list ORDER BY list.name`;

export async function describeSqlite(path: string): Promise<Description> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw unavailable({ en: 'Its file was not found.', zh: '未找到其文件。' });
  return pRetry(() => read(path), {
    retries: 3,
    minTimeout: 100,
    shouldRetry: ({ error }) => 'code' in error && error.code === 'SQLITE_BUSY',
  });
}

function read(path: string): Description {
  const Sqlite = createRequire(import.meta.url)('better-sqlite3') as Driver;
  // The driver is synchronous, so a wait for a lock would hold up the whole server.
  const db = new Sqlite(path, { readonly: true, fileMustExist: true, timeout: 0 });
  try {
    db.exec('BEGIN');
    return describe(db);
  } finally {
    db.close();
  }
}

function describe(db: Connection): Description {
  const description: Description = { tables: [], indexes: [], constraints: [], queries: [], metrics: {} };
  for (const relation of db.prepare<Relation>(RELATIONS).all()) {
    const { name: table, type, sql } = relation;
    const columns = columnsOf(db, table);
    if (ACCOUNT_COLUMNS.every((wanted) => columns.some(({ name }) => name === wanted))) throw atriumsOwn();
    const { indexes, uniques } = indexesOf(db, table);
    const key = primaryKeyOf(columns);
    description.tables.push({
      name: table,
      type,
      columns: columns.map(({ name, type, notnull, dflt_value, pk }) => ({
        name,
        type,
        // Of primary keys, SQLite keeps nulls only from the one that is the row's id.
        nullable: !notnull && !(pk && key.length === 1 && type.toUpperCase() === 'INTEGER'),
        default: dflt_value ?? undefined,
      })),
    });
    description.indexes.push(...indexes);
    description.constraints.push(
      ...(key.length > 0 ? [{ table, type: 'primary key' as const, columns: key }] : []),
      ...foreignKeysOf(db, table),
      ...uniques,
      ...checksIn(sql).map((definition) => ({ table, type: 'check' as const, definition })),
    );
  }
  const [metrics = {}] = db
    .prepare<object>('SELECT page_count * page_size AS sizeBytes FROM pragma_page_count, pragma_page_size')
    .all();
  return { ...description, metrics };
}

/** None for a view whose table is gone, or a virtual table whose module is not built in. */
function columnsOf(db: Connection, table: string): Column[] {
  try {
    return db.prepare<Column>('SELECT * FROM pragma_table_xinfo(?) WHERE hidden <> 1').all(table);
  } catch {
    return [];
  }
}

function primaryKeyOf(columns: Column[]): string[] {
  return columns
    .filter(({ pk }) => pk > 0)
    .sort((a, b) => a.pk - b.pk)
    .map(({ name }) => name);
}

function indexesOf(db: Connection, table: string): { indexes: Index[]; uniques: Constraint[] } {
  const listed = db
    .prepare<{ name: string; unique: number; origin: string; partial: number; sql: string }>(INDEXES)
    .all(table);
  const indexes = listed.map(({ name, unique, partial, sql }) => {
    const parts = db.prepare<{ name: string | null }>('SELECT name FROM pragma_index_info(?)').all(name);
    const columns = parts.flatMap((part) => part.name ?? []);
    const definition = partial || columns.length < parts.length ? sql : undefined;
    return { table, name, columns, unique: Boolean(unique), definition };
  });
  const uniques = indexes
    .filter((_, at) => listed[at]!.origin === 'u')
    .map(({ columns }) => ({ table, type: 'unique' as const, columns }));
  return { indexes, uniques };
}

function foreignKeysOf(db: Connection, table: string): Constraint[] {
  const parts = db
    .prepare<{ id: number; seq: number; table: string; from: string; to: string | null }>(
      'SELECT * FROM pragma_foreign_key_list(?) ORDER BY id, seq',
    )
    .all(table);
  return parts
    .filter(({ seq }) => seq === 0)
    .map(({ id, table: target, to }) => {
      const own = parts.filter((part) => part.id === id);
      const columns = to === null ? primaryKeyOf(columnsOf(db, target)) : own.map((part) => part.to!);
      return {
        table,
        type: 'foreign key',
        columns: own.map(({ from }) => from),
        references: { table: target, columns },
      };
    });
}
