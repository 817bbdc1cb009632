import { existsSync } from 'node:fs';
import { AppError, sqlName, sqlString } from '@app/core';
import type { Cell } from '@app/figures';
import { type DuckDBConnection, DuckDBInstance, type DuckDBValue } from '@duckdb/node-api';
import { parseSelect, tablesReadBy } from './check-statement.js';
import { cutCell } from './cut-cells.js';
import type { QueryTable, SqlJob } from './query.js';
import { tableMissing, tooMuchMemory } from './query-errors.js';
import type { QueryNode } from './syntax-tree.js';
import { tableSql } from './table-sql.js';

export interface LockedDatabase {
  connection: DuckDBConnection;
  query: QueryNode;
  /** Those that the query reads. No other file can be opened. */
  tables: QueryTable[];
}

/** Settings belong to a DuckDB instance and cannot be unlocked, so each job gets a new one. */
export async function withLockedDatabase<Output>(
  { sql, tables: offered, memoryMb }: SqlJob,
  work: (database: LockedDatabase) => Promise<Output>,
): Promise<Output> {
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    allow_community_extensions: 'false',
    // DuckDB does not count all that it uses, so it gets half of what the process may.
    memory_limit: `${Math.floor(memoryMb / 2)}MiB`,
    threads: '2',
  });
  const connection = await instance.connect();
  try {
    const query = await parseSelect(connection, sql);
    const tables = tablesReadBy(query, offered);
    await lockTo(connection, tables);
    return await work({ connection, query, tables });
  } catch (error) {
    // An error of the file system is no fault of the query, and names a path.
    throw error instanceof AppError || 'syscall' in (error as Error) ? error : queryFailed(error as Error);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

async function lockTo(connection: DuckDBConnection, tables: QueryTable[]): Promise<void> {
  const paths = tables.flatMap(({ parts }) => parts.map(({ parquetPath }) => parquetPath));
  // DuckDB would report it as a fault of the query, with the path.
  if (!paths.every((path) => existsSync(path))) throw tableMissing();
  for (const table of tables) await create(connection, table);
  await connection.run(`
    SET ieee_floating_point_ops = false; -- division by zero gives NULL, not Infinity
    SET temp_directory = '';
    SET allowed_paths = [${paths.map(sqlString).join(', ')}];
    SET enable_external_access = false;
    SET lock_configuration = true;`);
}

async function create(connection: DuckDBConnection, table: QueryTable): Promise<void> {
  const { name, columns, given } = table;
  if (!given) {
    await connection.run(`CREATE VIEW ${sqlName(name)} AS ${await tableSql(connection, table)}`);
    return;
  }
  const typed = columns.map(
    (column, at) => `cells[${at + 1}]::${given.types[at]} AS ${sqlName(column.name)}`,
  );
  const rows = `SELECT unnest(from_json($1::VARCHAR, '[["VARCHAR"]]')) AS cells`;
  await connection.run(`CREATE TABLE ${sqlName(name)} AS SELECT ${typed.join(', ')} FROM (${rows})`, [
    JSON.stringify(given.rows),
  ]);
}

export function toCell(value: DuckDBValue): Cell {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  return cutCell(String(value));
}

function queryFailed({ message }: Error): AppError {
  if (message.includes('Out of Memory')) return tooMuchMemory();
  // The quoted line would show our wrapping around the query.
  const cause = message.replace(/\s*LINE \d+:[^]*/, '');
  return new AppError('bad_input', 'SQL_ERROR', { en: cause, zh: cause });
}
