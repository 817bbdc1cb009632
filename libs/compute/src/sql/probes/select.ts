import type { DuckDBValue } from '@duckdb/node-api';
import type { QueryTable } from '../query.js';
import type { SqlPrinter } from '../sql-printer.js';
import { type CommonTable, folded, partsOf, type QueryNode, type Source } from '../syntax-tree.js';

/** One SELECT of a query, with what a probe needs to run a part of it. */
export interface Select {
  node: QueryNode;
  commonTables: CommonTable[];
  root: QueryNode;
  tables: QueryTable[];
  printer: SqlPrinter;
}

export async function readRow(
  { printer, commonTables }: Select,
  list: string,
  source: Source,
): Promise<DuckDBValue[]> {
  const reader = await printer.connection.runAndReadAll(await printer.select(list, source, commonTables));
  return reader.getRows()[0]!;
}

/** The user's tables that a part of the query reads, by itself or through common tables. */
export function tablesBehind(tree: object, commonTables: CommonTable[], tables: QueryTable[]): QueryTable[] {
  const names = partsOf(tree).flatMap((part) => folded((part as Source).table_name) || []);
  const behind = [...new Set(names)].flatMap((name) => {
    const at = commonTables.findLastIndex(({ key }) => folded(key) === name);
    if (at < 0) return tables.filter((table) => folded(table.name) === name);
    return tablesBehind(commonTables[at]!.value, commonTables.slice(0, at), tables);
  });
  return [...new Set(behind)];
}
