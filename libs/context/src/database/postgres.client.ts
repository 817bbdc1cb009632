import { clip } from '@app/core';
import {
  ACCOUNT_COLUMNS,
  atriumsOwn,
  type Constraint,
  type Description,
  type Index,
  type Table,
} from './description.js';
import * as catalog from './postgres-catalog.js';
import { withoutLiterals } from './sql-text.js';

const TIMEOUT_MS = 3000;
const STATEMENT_LENGTH = 2000;

type Read = <Entry>(sql: string, parameters?: unknown[]) => Promise<Entry[]>;

export async function describePostgres(connectionString: string): Promise<Description> {
  const { default: pg } = await import('pg');
  const client = new pg.Client({
    connectionString,
    application_name: 'atrium',
    connectionTimeoutMillis: TIMEOUT_MS,
    // For a server that falls silent, and so never reports its own timeout.
    query_timeout: TIMEOUT_MS + 1000,
  });
  // A lost connection also fails the query that is waiting, which is where it is reported.
  client.on('error', () => undefined);
  try {
    await client.connect();
    // Set within the transaction, since a pooler refuses these as options of the connection.
    await client.query(
      `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
       SET LOCAL statement_timeout = ${TIMEOUT_MS}; SET LOCAL search_path = pg_catalog`,
    );
    return await describe(async <Entry>(sql: string, parameters?: unknown[]) =>
      (await client.query<{ entry: Entry }>(sql, parameters)).rows.map(({ entry }) => entry),
    );
  } finally {
    void client.end();
  }
}

async function describe(read: Read): Promise<Description> {
  if ((await read(catalog.TABLE_WITH_COLUMNS, [ACCOUNT_COLUMNS])).length > 0) throw atriumsOwn();
  const tables = await read<Table>(catalog.TABLES);
  const indexes = await read<Index>(catalog.INDEXES);
  const constraints = await read<Constraint>(catalog.CONSTRAINTS);
  const [metrics] = await read<object>(catalog.METRICS);
  const queries = await statementsOf(read);
  return {
    tables,
    indexes,
    constraints,
    queries: queries ?? [],
    metrics: { ...metrics, recordsQueries: Boolean(queries) },
  };
}

/** It comes last, because an extension that is installed but not loaded fails, and ends the transaction. */
async function statementsOf(read: Read): Promise<Description['queries'] | undefined> {
  const [schema] = await read<string>(catalog.STATEMENTS_SCHEMA);
  if (!schema) return undefined;
  const statements = await read<{ sql: string }>(catalog.statementsIn(schema)).catch(() => undefined);
  return statements?.map((entry) => ({ ...entry, sql: clip(withoutLiterals(entry.sql), STATEMENT_LENGTH) }));
}
