import { AppError, type Phrase } from '@app/core';
import type { DuckDBConnection } from '@duckdb/node-api';
import type { QueryTable } from './query.js';
import { type Expression, folded, isObject, type QueryNode, type Source } from './syntax-tree.js';

// Other table functions count as SELECT too, and some of them get past the lock and change settings.
const TABLE_FUNCTIONS = new Set(['range', 'generate_series', 'unnest']);
const SERVER_FUNCTIONS = /^(current_setting|getenv|write_log|pg_.*|duckdb_.*|json_(de)?serialize_.*)$/;
const QUERY_NODES = new Set(['SELECT_NODE', 'SET_OPERATION_NODE', 'RECURSIVE_CTE_NODE']);

type Serialized =
  | { error: true; error_type: string; error_message: string }
  | { error: false; statements?: { node: QueryNode }[] };

const refusal = (text: Phrase): AppError => new AppError('bad_input', 'SQL_REFUSED', text);

const notOneSelect = (): AppError =>
  refusal({
    en: 'Only one SELECT statement is allowed. A PIVOT needs an IN (...) list.',
    zh: '只允许执行一条 SELECT 语句；PIVOT 需要带 IN (...) 列表。',
  });

export async function parseSelect(connection: DuckDBConnection, sql: string): Promise<QueryNode> {
  const reader = await connection.runAndReadAll(
    'SELECT json_serialize_sql($1::VARCHAR, skip_null := true, skip_empty := true)',
    [sql],
  );
  // DuckDB writes a constant such as 1e999 as a bare Infinity, which is not JSON.
  const json = String(reader.value(0, 0)).replace(/(?<="value":)-?Infinity/g, '1e999');
  const parsed = JSON.parse(json) as Serialized;
  if (parsed.error && parsed.error_type === 'parser')
    throw new Error(`Parser Error: ${parsed.error_message}`);

  const [statement, ...more] = (!parsed.error && parsed.statements) || [];
  if (!statement || more.length > 0) throw notOneSelect();
  return statement.node;
}

/** Returns those of `tables` that the query reads, and refuses a query that reaches for anything else. */
export function tablesReadBy(query: QueryNode, tables: QueryTable[]): QueryTable[] {
  const read = new Set<QueryTable>();

  function visit(node: object, outerNames: string[]): void {
    const { cte_map, ...rest } = node as Partial<QueryNode>;
    const names = [...outerNames];
    for (const { key, value } of cte_map?.map ?? []) {
      visit(value, names);
      names.push(folded(key));
    }
    if (typeof rest.type === 'string') check(rest as Source & Expression, names);
    for (const [field, child] of Object.entries(rest)) {
      const seesItself = field === 'right' && rest.cte_name;
      if (isObject(child)) visit(child, seesItself ? [...names, folded(rest.cte_name)] : names);
    }
  }

  function check(node: Source & Expression, cteNames: string[]): void {
    if (node.type.endsWith('_NODE') && !QUERY_NODES.has(node.type)) throw notOneSelect();
    if (node.type === 'TABLE_FUNCTION' && !TABLE_FUNCTIONS.has(folded(node.function?.function_name))) {
      throw unavailable(node.function?.function_name);
    }
    if (SERVER_FUNCTIONS.test(folded(node.function_name))) throw unavailable(node.function_name);
    if (node.table_name === undefined) return;

    const name = folded(node.table_name);
    if (!node.schema_name && cteNames.includes(name)) return;
    const table = tables.find((one) => folded(one.name) === name);
    if (!table || folded(node.schema_name ?? 'main') !== 'main') throw unavailable(node.table_name);
    read.add(table);
  }

  function unavailable(name = ''): AppError {
    const names = tables.map((table) => table.name).join(', ');
    return refusal({
      en: `${name} is not available. The tables are: ${names}.`,
      zh: `无法使用 ${name}。可用的表：${names}。`,
    });
  }

  visit(query, []);
  return [...read];
}
