import { AppError, clip, sqlName, sqlString } from '@app/core';
import type { Cell } from '@app/figures';
import { type DuckDBConnection, DuckDBInstance, type DuckDBValue } from '@duckdb/node-api';
import { parseSelect, tablesReadBy } from './check-statement.js';
import { readDomains } from './domains.js';
import type { QueryJob, QueryResult, QueryTable } from './query.js';
import { tooMuchMemory } from './query-errors.js';
import { tableSql } from './table-sql.js';
import { traceQuery } from './trace-query.js';

const MAX_CELL_LENGTH = 2000;
const MAX_RESULT_LENGTH = 2_000_000;

/** Settings belong to a DuckDB instance and cannot be unlocked, so each query gets a new one. */
export async function runQuery({ sql, tables, maxRows, memoryMb }: QueryJob): Promise<QueryResult> {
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
    const read = tablesReadBy(query, tables);
    await lockTo(connection, read);
    const result = await readResult(connection, sql, maxRows);
    return {
      ...result,
      ...traceQuery(query, tables, result.columns.length),
      domains: await readDomains(connection, query, read).catch(() => []),
    };
  } catch (error) {
    throw error instanceof AppError ? error : queryFailed(error as Error);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

async function lockTo(connection: DuckDBConnection, tables: QueryTable[]): Promise<void> {
  for (const table of tables)
    await connection.run(`CREATE VIEW ${sqlName(table.name)} AS ${await tableSql(connection, table)}`);
  const paths = tables.flatMap(({ parts }) => parts.map(({ parquetPath }) => sqlString(parquetPath)));
  await connection.run(`
    SET ieee_floating_point_ops = false; -- division by zero gives NULL, not Infinity
    SET temp_directory = '';
    SET allowed_paths = [${paths.join(', ')}];
    SET enable_external_access = false;
    SET lock_configuration = true;`);
}

/**
 * Fetches the first rows, and counts the rest in a second query. Streaming would take one, but the
 * driver ends a stream that fails halfway as if it were complete.
 */
async function readResult(
  connection: DuckDBConnection,
  sql: string,
  maxRows: number,
): Promise<Pick<QueryResult, 'columns' | 'rows' | 'rowCount'>> {
  const source = `query(${sqlString(sql)})`;
  const first = await connection.runAndReadAll(`FROM ${source} LIMIT ${maxRows}`);
  const rowCount =
    first.currentRowCount < maxRows
      ? first.currentRowCount
      : Number((await connection.runAndReadAll(`SELECT count(*) FROM ${source}`)).value(0, 0));

  const rows: Cell[][] = [];
  let length = 0;
  for (const values of first.getRows()) {
    if (length > MAX_RESULT_LENGTH) break;
    rows.push(values.map(toCell));
    length += JSON.stringify(rows.at(-1)).length;
  }
  return { columns: first.columnNames(), rows, rowCount };
}

function toCell(value: DuckDBValue): Cell {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  return clip(String(value), MAX_CELL_LENGTH);
}

function queryFailed({ message }: Error): AppError {
  if (message.includes('Out of Memory')) return tooMuchMemory();
  // The quoted line would show our wrapping around the query.
  const cause = message.replace(/\s*LINE \d+:[^]*/, '');
  return new AppError('bad_input', 'SQL_ERROR', { en: cause, zh: cause });
}
