import { sqlName } from '@app/core';
import type { QueryTable } from '../query.js';
import type { SqlPrinter } from '../sql-printer.js';
import {
  type CommonTable,
  type Expression,
  folded,
  insideOf,
  joinsIn,
  leavesOf,
  type QueryNode,
  type Source,
} from '../syntax-tree.js';
import { columnList, type Place, type RowList, rowsOf, UNKNOWN_ROWS } from './row-lists.js';

/** A column by its place, or the row as a whole. */
type Wanted = number | 'row';

export const ID = '__row_id';
export const withIds = (table: QueryTable): string => `__with_ids_${table.name}`;

/**
 * Rewrites a query so that it gives, beside one of its columns, the ids of the rows that each value came from.
 * The ids pass through the query's own filters, groups and limits, so none of those has to be understood.
 */
export class RowCarrier {
  private added = 0;
  private readonly columns = new Map<Source, string[]>();
  private readonly carried = new Map<Source, Map<string, RowList>>();

  constructor(
    private readonly printer: SqlPrinter,
    private readonly tables: QueryTable[],
    private readonly aggregates: Set<string>,
  ) {}

  /** Appends the column `name` to a query, in place. Returns whether the wanted values are aggregates. */
  async carry(
    node: QueryNode,
    wanted: Wanted,
    name: string,
    outer: CommonTable[],
    keepsEmpty = false,
  ): Promise<boolean> {
    const scope = [...outer, ...(node.cte_map?.map ?? [])];
    const isDistinct = node.modifiers?.some(({ type }) => type === 'DISTINCT_MODIFIER');
    if (node.setop_type === 'UNION' && node.setop_all) {
      const left = await this.carry(node.left!, wanted, name, scope, keepsEmpty);
      return (await this.carry(node.right!, wanted, name, scope, keepsEmpty)) || left;
    }
    if (!node.select_list) throw new Error('Rows cannot be followed through this kind of query.');

    const item = wanted === 'row' ? wanted : await this.itemAt(node, wanted, outer);
    const place = this.placeIn(node, scope, keepsEmpty);
    let list: RowList | undefined;
    if (isDistinct || node.sample || !item) list = UNKNOWN_ROWS;
    else if (item === 'row') list = this.isGrouped(node) ? UNKNOWN_ROWS : await place.wholeRow();
    else list = await rowsOf(item, place);

    const { sql, isGrouped } = list ?? UNKNOWN_ROWS;
    node.select_list.push(await this.printer.parseExpression(`${sql} AS ${sqlName(name)}`));
    return isGrouped;
  }

  private async itemAt(
    node: QueryNode,
    index: number,
    outer: CommonTable[],
  ): Promise<Expression | undefined> {
    const items = node.select_list!;
    const stars = items.flatMap(insideOf).filter((part) => part.class === 'STAR');
    if (stars.length === 0) return items[index];
    if (stars.some((star) => star.columns || star.replace_list?.length || star.rename_list?.length))
      return undefined;

    const sql = await this.printer.within(outer, await this.printer.query(node));
    const names = (await this.printer.connection.run(`FROM (${sql}) LIMIT 0`)).columnNames();
    const [first, last] = [
      items.findIndex((one) => one.class === 'STAR'),
      items.findLastIndex((one) => one.class === 'STAR'),
    ];
    const fromEnd = items.length - (names.length - index);
    if (index < first) return items[index];
    if (fromEnd > last) return items[fromEnd];
    if (first !== last) return undefined;
    const path = [items[first]!.relation_name, names[index]].flatMap((part) => (part ? sqlName(part) : []));
    return this.printer.parseExpression(path.join('.'));
  }

  private placeIn(node: QueryNode, scope: CommonTable[], keepsEmpty: boolean): Place {
    const leaves = leavesOf(node.from_table!).filter(({ type }) => type !== 'EMPTY');
    const isGrouped = this.isGrouped(node);
    // Each row of such joins stands for a row of their first table. Repeats are found out later.
    const followsFirst = joinsIn(node.from_table!).every(
      ({ join_type: type, ref_type: kind }) =>
        kind !== 'POSITIONAL' && /^(INNER|LEFT|SEMI|ANTI)$/.test(type!),
    );
    return {
      printer: this.printer,
      isAggregate: (expression) => this.isAggregate(expression),
      insideAggregate: false,
      keepsEmpty,
      wholeRow: async () =>
        leaves[0] && followsFirst ? this.fromSource(leaves[0], 'row', node, scope, false) : UNKNOWN_ROWS,
      column: async (names, place) => {
        const [name, table] = names.map(folded).toReversed();
        const alias = table ? undefined : node.select_list!.find((item) => folded(item.alias) === name);
        for (const leaf of leaves.filter((one) => !table || folded(one.alias || one.table_name) === table)) {
          const index = (await this.columnsOf(leaf, scope)).indexOf(name!);
          // Outside an aggregate, a grouped query's column is a group's label.
          if (index >= 0)
            return isGrouped && !place.insideAggregate
              ? UNKNOWN_ROWS
              : this.fromSource(leaf, index, node, scope, place.keepsEmpty);
        }
        return (alias && alias.column_names !== names && (await rowsOf(alias, place))) || UNKNOWN_ROWS;
      },
      subquery: async (expression, place) => {
        if (expression.subquery_type !== 'SCALAR') return UNKNOWN_ROWS;
        const [inner, name] = [structuredClone(expression.subquery!.node), this.newName()];
        const grouped = await this.carry(inner, 0, name, scope, place.keepsEmpty);
        return { sql: `(SELECT ${name} FROM (${await this.printer.query(inner)}))`, isGrouped: grouped };
      },
    };
  }

  private async fromSource(
    source: Source,
    wanted: Wanted,
    reader: QueryNode,
    scope: CommonTable[],
    keepsEmpty: boolean,
  ): Promise<RowList> {
    await this.columnsOf(source, scope);
    const known = this.carried.get(source) ?? new Map<string, RowList>();
    const common = source.table_name
      ? scope.findLastIndex(({ key }) => folded(key) === folded(source.table_name))
      : -1;
    const isStored = source.type === 'BASE_TABLE' && common < 0;
    const key = isStored ? 'row' : `${wanted} ${keepsEmpty}`;
    if (known.has(key)) return known.get(key)!;
    if (source.sample || !(source.table_name || source.subquery)) return UNKNOWN_ROWS;

    const name = isStored ? ID : this.newName();
    source.alias ||= source.table_name;
    let list: RowList;
    if (isStored) {
      source.table_name = withIds(
        this.tables.find((table) => folded(table.name) === folded(source.table_name))!,
      );
      list = {
        sql: `list_filter([${sqlName(source.alias!)}.${ID}], lambda id: id IS NOT NULL)`,
        isGrouped: false,
      };
    } else {
      // A copy is changed, since other parts of the query may read the same common table.
      const { query, aliases = [] } = scope[common]?.value ?? {};
      const columnNames = source.column_name_alias?.length ? source.column_name_alias : aliases;
      if (query && !source.subquery)
        Object.assign(source, { subquery: structuredClone(query), column_name_alias: columnNames });
      source.type = 'SUBQUERY';
      const inner = common < 0 ? scope : scope.slice(0, common);
      list = columnList(name, await this.carry(source.subquery!.node, wanted, name, inner, keepsEmpty));
    }
    for (const star of reader.select_list!.filter((item) => item.class === 'STAR')) {
      const covers = !star.relation_name || folded(star.relation_name) === folded(source.alias);
      if (covers && !star.exclude_list!.includes(name)) star.exclude_list!.push(name);
    }
    this.carried.set(source, known.set(key, list));
    return list;
  }

  private async columnsOf(source: Source, scope: CommonTable[]): Promise<string[]> {
    if (!this.columns.has(source))
      this.columns.set(source, (await this.printer.columnsOf(source, scope)).map(folded));
    return this.columns.get(source)!;
  }

  private isGrouped({ group_expressions, aggregate_handling, select_list }: QueryNode): boolean {
    if (group_expressions?.length || aggregate_handling === 'FORCE_AGGREGATES') return true;
    return select_list!.flatMap(insideOf).some((part) => this.isAggregate(part));
  }

  private isAggregate(expression: Expression): boolean {
    return expression.class === 'FUNCTION' && this.aggregates.has(folded(expression.function_name));
  }

  private newName(): string {
    return `__rows_${++this.added}`;
  }
}
