import type { LockedDatabase } from '../locked-database.js';
import type { Finding, QueryResult } from '../query.js';
import { SqlPrinter } from '../sql-printer.js';
import { type CommonTable, isObject, joinsIn, type QueryNode } from '../syntax-tree.js';
import { readDomains } from './domains.js';
import { probeFilters } from './filters.js';
import { probeJoin } from './joins.js';
import type { Select } from './select.js';

const MOST_FINDINGS = 8;
const INTERRUPT_EVERY_MS = 20;

/** Asks the data what a query's filters and joins did. A probe that fails finds nothing, and the query stands. */
export async function probeQuery(
  { connection, query, tables }: LockedDatabase,
  sql: string,
  budgetMs: number,
): Promise<Pick<QueryResult, 'findings' | 'domains' | 'noted'>> {
  const deadline = Date.now() + budgetMs;
  const isLate = (): boolean => Date.now() >= deadline;
  // An interrupt only reaches the statement that is running, so one is not enough.
  const watch = setInterval(() => isLate() && connection.interrupt(), INTERRUPT_EVERY_MS);
  const findings: Finding[] = [];
  const attempt = async (probe: () => Promise<Finding[]>): Promise<void> => {
    const found = isLate() ? undefined : await probe().catch(() => undefined);
    findings.push(...(found ?? (isLate() ? [{ kind: 'unchecked' } as const] : [])));
  };

  try {
    if (selectsIn(query, []).some(({ node }) => isWorthProbing(node))) {
      await attempt(async () => {
        const printer = await SqlPrinter.on(connection);
        const root = await printer.parse(sql);
        for (const found of selectsIn(root, [])) {
          const select = { ...found, root, printer, tables };
          await attempt(() => probeFilters(select));
          for (const join of joinsIn(found.node.from_table!)) await attempt(() => probeJoin(join, select));
        }
        return [];
      });
    }
    const distinct = [...new Map(findings.map((one) => [JSON.stringify(one), one])).values()].slice(
      0,
      MOST_FINDINGS,
    );
    return {
      findings: distinct,
      noted: distinct.flatMap((finding) =>
        Object.values(finding).filter((value) => typeof value === 'number'),
      ),
      domains: isLate() ? [] : await readDomains(connection, query, tables).catch(() => []),
    };
  } finally {
    clearInterval(watch);
  }
}

function isWorthProbing({ where_clause, from_table, select_list }: QueryNode): boolean {
  return (
    Boolean(where_clause) || from_table?.type === 'JOIN' || JSON.stringify(select_list).includes('"COMPARE_')
  );
}

/** Every SELECT in a tree, with the common tables that it can see. */
function selectsIn(tree: object, outer: CommonTable[]): Pick<Select, 'node' | 'commonTables'>[] {
  const { cte_map, ...rest } = tree as QueryNode;
  const own = cte_map?.map ?? [];
  const commonTables = [...outer, ...own];
  return [
    ...own.flatMap(({ value }, at) => selectsIn(value, [...outer, ...own.slice(0, at)])),
    ...Object.values<unknown>(rest)
      .filter(isObject)
      .flatMap((child) => selectsIn(child, commonTables)),
    ...(rest.type === 'SELECT_NODE' ? [{ node: tree as QueryNode, commonTables }] : []),
  ];
}
