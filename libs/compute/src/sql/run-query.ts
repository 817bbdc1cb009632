import { AppError, clip, sqlName, sqlString } from '@app/core';
import type { Cell } from '@app/figures';
import { type DuckDBConnection, DuckDBDecimalType, DuckDBInstance, type DuckDBValue } from '@duckdb/node-api';
import { parseSelect, tablesReadBy } from './check-statement.js';
import { MAX_RESULT_ROWS, type QueryJob, type QueryResult, type QueryTable } from './query.js';
import { tooMuchMemory } from './query-errors.js';
import { traceQuery } from './trace-query.js';

const MAX_CELL_LENGTH = 2000;
const MAX_RESULT_LENGTH = 2_000_000;

/** Settings belong to a DuckDB instance and cannot be unlocked, so each query gets a new one. */
export async function runQuery({ sql, tables, memoryMb }: QueryJob): Promise<QueryResult> {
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
    await lockTo(connection, tablesReadBy(query, tables));
    const result = await readResult(connection, sql);
    return { ...result, ...traceQuery(query, tables, result.columns.length) };
  } catch (error) {
    throw error instanceof AppError ? error : queryFailed(error as Error);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

async function lockTo(connection: DuckDBConnection, tables: QueryTable[]): Promise<void> {
  for (const table of tables) await createView(connection, table);
  await connection.run(`
    SET ieee_floating_point_ops = false; -- division by zero gives NULL, not Infinity
    SET temp_directory = '';
    SET allowed_paths = [${tables.map(({ parquetPath }) => sqlString(parquetPath)).join(', ')}];
    SET enable_external_access = false;
    SET lock_configuration = true;`);
}

/** Decimals are stored narrow, for speed, and widened here so that a product of two cannot overflow. */
async function createView(connection: DuckDBConnection, table: QueryTable): Promise<void> {
  const source = `read_parquet(${sqlString(table.parquetPath)}, hive_partitioning = false)`;
  const names = table.columns.map(({ name }) => sqlName(name));
  const shape = await connection.run(`SELECT ${names.join(', ')} FROM ${source} LIMIT 0`);
  const columns = names.map((name, index) => {
    const type = shape.columnType(index);
    return type instanceof DuckDBDecimalType ? `${name}::DECIMAL(38, ${type.scale}) AS ${name}` : name;
  });
  await connection.run(`CREATE VIEW ${sqlName(table.name)} AS SELECT ${columns.join(', ')} FROM ${source}`);
}

/**
 * Fetches the first rows, and counts the rest in a second query. Streaming would take one, but the
 * driver ends a stream that fails halfway as if it were complete.
 */
async function readResult(
  connection: DuckDBConnection,
  sql: string,
): Promise<Pick<QueryResult, 'columns' | 'rows' | 'rowCount'>> {
  const source = `query(${sqlString(sql)})`;
  const first = await connection.runAndReadAll(`FROM ${source} LIMIT ${MAX_RESULT_ROWS}`);
  const rowCount =
    first.currentRowCount < MAX_RESULT_ROWS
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
