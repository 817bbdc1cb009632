import { sqlName } from '@app/core';
import { type DuckDBConnection, DuckDBTypeId } from '@duckdb/node-api';
import type { QueryTable } from '../query.js';
import { type Expression, folded, partsOf, type QueryNode } from '../syntax-tree.js';

const MOST_COLUMNS = 4;
const MOST_VALUES = 300;
const MAX_VALUE_LENGTH = 80;

/** The values of the text columns that a query names. A report can only be held to a label that is known as one. */
export async function readDomains(
  connection: DuckDBConnection,
  query: QueryNode,
  tables: QueryTable[],
): Promise<string[][]> {
  const named = new Set(partsOf(query).map((part) => folded((part as Expression).column_names?.at(-1))));
  const domains: string[][] = [];
  for (const { name: table, columns } of tables) {
    const shape = await connection.run(`FROM ${sqlName(table)} LIMIT 0`);
    const texts = columns.filter(
      ({ name }, at) => named.has(folded(name)) && shape.columnTypeId(at) === DuckDBTypeId.VARCHAR,
    );
    for (const { name, values } of texts.slice(0, MOST_COLUMNS - domains.length)) {
      domains.push(
        values?.filter(isShort) ?? (await commonValues(connection, sqlName(table), sqlName(name))),
      );
    }
  }
  return domains;
}

const isShort = (value: string): boolean => [...value].length <= MAX_VALUE_LENGTH;

async function commonValues(connection: DuckDBConnection, table: string, column: string): Promise<string[]> {
  const values = await connection.runAndReadAll(`
    SELECT ${column} FROM ${table} WHERE length(${column}) <= ${MAX_VALUE_LENGTH}
    GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ${MOST_VALUES}`);
  return values.getRows().map(([value]) => String(value));
}
