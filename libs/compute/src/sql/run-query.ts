import { sqlString } from '@app/core';
import type { Cell } from '@app/figures';
import type { DuckDBConnection } from '@duckdb/node-api';
import { toCell, withLockedDatabase } from './locked-database.js';
import { probeQuery } from './probes/probe-query.js';
import type { QueryJob, QueryResult } from './query.js';
import { traceQuery } from './trace-query.js';

const MAX_RESULT_LENGTH = 2_000_000;
const MAX_PROBING_MS = 3000;

export function runQuery(job: QueryJob): Promise<QueryResult> {
  const { sql, timeoutMs = Infinity } = job;
  const started = Date.now();
  return withLockedDatabase(job, async (database) => {
    const result = await readResult(database.connection, job);
    const timeLeft = timeoutMs - (Date.now() - started);
    return {
      ...result,
      ...traceQuery(database.query, database.tables, result.columns.length),
      ...(await probeQuery(database, sql, Math.min(MAX_PROBING_MS, timeLeft / 2))),
    };
  });
}

/**
 * Fetches the first rows, and counts the rest in a second query. Streaming would take one, but the
 * driver ends a stream that fails halfway as if it were complete.
 */
async function readResult(
  connection: DuckDBConnection,
  { sql, maxRows, maxLength = MAX_RESULT_LENGTH }: QueryJob,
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
    if (length > maxLength) break;
    rows.push(values.map(toCell));
    length += JSON.stringify(rows.at(-1)).length;
  }
  return { columns: first.columnNames(), rows, rowCount };
}
