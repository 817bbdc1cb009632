import { sqlName } from '@app/core';
import type { Cell } from '@app/figures';
import type { DuckDBConnection } from '@duckdb/node-api';
import { type LockedDatabase, toCell, withLockedDatabase } from '../locked-database.js';
import type { QueryTable, SourceRows, SourcesJob } from '../query.js';
import { SqlPrinter } from '../sql-printer.js';
import { tableSql } from '../table-sql.js';
import { ID, RowCarrier, withIds } from './row-carrier.js';
import { MIXED, UNKNOWN } from './row-lists.js';

// A row's id is made of its table's place, its part's place and its number in the sheet.
const PER_PART = 2 ** 28;
const PER_TABLE = 2 ** 44;
const MAX_SHOWN_LENGTH = 2_000_000;
const LIST = '__rows';

/** The stored rows that one cell of a result was computed from, or why they cannot be named. */
export function findSources(job: SourcesJob): Promise<SourceRows> {
  return withLockedDatabase(job, async (database) => {
    const { connection, tables } = database;
    try {
      await runWithIds(database, job);
    } catch (error) {
      return { unknown: (error as Error).message.includes('Out of Memory') ? 'too_large' : 'not_followed' };
    }
    // Finding the same cells again also shows that the rewriting changed nothing.
    const [place, ...twins] = await placesOf(job.cells, connection);
    if (place === undefined) return { unknown: 'not_repeatable' };
    if (twins.length > 0) return { unknown: 'ambiguous' };

    await connection.run(
      `CREATE TEMP TABLE __ids AS SELECT unnest(${LIST}) AS id FROM __traced WHERE rowid = ${place}`,
    );
    const summary = await connection.runAndReadAll(
      `SELECT count(id), count(DISTINCT id), min(id), max(id), count(*) FILTER (id = ${UNKNOWN}) FROM __ids`,
    );
    const [count = 0, distinct, lowest = 0, highest = 0, unknown] = summary.getRows()[0]!.map(Number);
    const table = Math.floor(lowest / PER_TABLE);
    if (unknown) return { unknown: 'not_followed' };
    if (lowest === MIXED) return { unknown: 'combined' };
    if (table !== Math.floor(highest / PER_TABLE)) return { unknown: 'several_tables' };
    if (distinct !== count) return { unknown: 'repeated' };
    return {
      table: tables[table]!.name,
      count,
      rows: await readRows(connection, tables[table]!, job.maxRows),
    };
  });
}

async function runWithIds(
  { connection, tables }: LockedDatabase,
  { sql, column }: SourcesJob,
): Promise<void> {
  for (const [at, table] of tables.entries()) {
    const id = (part: number): string => `${at * PER_TABLE + part * PER_PART}::BIGINT + __row AS ${ID}`;
    await connection.run(
      `CREATE VIEW ${sqlName(withIds(table))} AS ${await tableSql(connection, table, id)}`,
    );
  }
  const functions = await connection.runAndReadAll(
    `SELECT function_name FROM duckdb_functions() WHERE function_type = 'aggregate'`,
  );
  const printer = await SqlPrinter.on(connection);
  const written = await printer.parse(sql);
  const query =
    column === 'row_count'
      ? await printer.parse(`SELECT count(*) FROM (${await printer.query(written)})`)
      : written;
  const carrier = new RowCarrier(printer, tables, new Set(functions.getRows().map(([name]) => String(name))));
  await carrier.carry(query, column === 'row_count' ? 0 : column, LIST, []);
  await connection.run(`CREATE TEMP TABLE __traced AS FROM (${await printer.query(query)})`);
}

/** By value and not by place, since a query without ORDER BY may give its rows in another order each time. */
async function placesOf(cells: Cell[], connection: DuckDBConnection): Promise<number[]> {
  const result = await connection.run(`SELECT * EXCLUDE (${LIST}) FROM __traced`);
  const places: number[] = [];
  let place = 0;
  for await (const rows of result.yieldRows()) {
    for (const values of rows) {
      if (values.length === cells.length && values.every((value, at) => isSame(toCell(value), cells[at]!)))
        places.push(place);
      place++;
    }
    if (places.length > 1) break;
  }
  return places;
}

/** A sum of floats depends a little on the order in which threads add them. */
function isSame(one: Cell, other: Cell): boolean {
  if (typeof one !== 'number' || typeof other !== 'number' || [one, other].every(Number.isInteger))
    return one === other;
  return Math.abs(one - other) <= Math.abs(one) * 1e-11;
}

async function readRows(
  connection: DuckDBConnection,
  table: QueryTable,
  maxRows: number,
): Promise<Extract<SourceRows, { rows: unknown }>['rows']> {
  const reader = await connection.runAndReadAll(`
    FROM ${sqlName(withIds(table))} WHERE ${ID} IN (SELECT id FROM __ids ORDER BY id LIMIT ${maxRows}) ORDER BY ${ID}`);
  let length = 0;
  return reader
    .getRows()
    .map((values) => {
      const id = Number(values.at(-1)) % PER_TABLE;
      return { part: Math.floor(id / PER_PART), row: id % PER_PART, cells: values.slice(0, -1).map(toCell) };
    })
    .filter(({ cells }) => (length += JSON.stringify(cells).length) <= MAX_SHOWN_LENGTH);
}
