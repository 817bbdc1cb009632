import { textsRequiredBy } from './conditions.js';
import { derived, either, filteredBy, type Lineage, NOTHING, sideBySide, stored } from './lineage.js';
import type { QueryResult, QueryTable } from './query.js';
import { type Expression, folded, insideOf, operandsOf, type QueryNode, type Source } from './syntax-tree.js';
import { type Surroundings, traceExpression } from './trace-expression.js';

interface Field {
  table?: string;
  name: string;
  lineage: Lineage;
}

interface Relation {
  fields: Field[];
  /** Stands for columns whose names only the engine knows, such as a PIVOT's. */
  unnamed?: Lineage;
  rowsFromData: boolean;
  /** The texts that its rows were picked by. */
  filters?: string[];
}

interface Scope {
  tables: Map<string, Relation>;
  /** The sources whose columns are in sight, the nearest first. */
  visible: Relation[];
}

/**
 * Follows each result column back through the query, to tell what was computed from the tables
 * from what the query's author typed in. What cannot be followed counts as not computed.
 */
export function traceQuery(
  query: QueryNode,
  tables: QueryTable[],
  columnCount: number,
): Pick<QueryResult, 'origins' | 'rowCountFromData'> {
  const relations = tables.map(({ name, columns }): [string, Relation] => [
    folded(name),
    {
      fields: columns.map((column) => ({
        name: folded(column.name),
        lineage: stored(column.scale, column.unit),
      })),
      rowsFromData: true,
    },
  ]);
  const result = traceNode(query, { tables: new Map(relations), visible: [] });
  const linesUp = !result.unnamed && result.fields.length === columnCount;

  return {
    origins: Array.from({ length: columnCount }, (_, index) => {
      const { onlyTyped, ...origin } = linesUp ? result.fields[index]!.lineage : anyColumnOf(result);
      return origin;
    }),
    rowCountFromData: result.rowsFromData && !query.modifiers?.some(({ type }) => type.startsWith('LIMIT')),
  };
}

function traceNode(node: QueryNode, outer: Scope): Relation {
  const scope = { ...outer, tables: new Map(outer.tables) };
  for (const { key, value } of node.cte_map?.map ?? []) {
    scope.tables.set(folded(key), renamed(traceNode(value.query.node, scope), value.aliases));
  }
  if (node.from_table) return traceSelect(node, traceSource(node.from_table, scope), scope);

  const left = traceNode(node.left!, scope);
  if (node.setop_type === 'EXCEPT' || node.setop_type === 'INTERSECT') return left;
  if (node.cte_name) scope.tables.set(folded(node.cte_name), left);
  return union(left, traceNode(node.right!, scope), node.setop_type === 'UNION_BY_NAME');
}

function traceSelect(node: QueryNode, from: Relation, scope: Scope): Relation {
  const filters = [...(from.filters ?? []), ...textsRequiredBy(node.where_clause)];
  const result: Relation = { fields: [], unnamed: undefined, rowsFromData: from.rowsFromData, filters };
  // An item may also use the alias of an earlier one.
  const aliases: Relation = { fields: result.fields, rowsFromData: false };
  const around = surroundings({ ...scope, visible: [from, aliases, ...scope.visible] });

  for (const item of node.select_list ?? []) {
    if (item.class === 'STAR' && !item.columns) {
      result.fields.push(...expandStar(item, from, around));
      result.unnamed ??= from.unnamed;
    } else if (standsForMany(item)) {
      result.unnamed = either([traceExpression(item, around), ...(result.unnamed ? [result.unnamed] : [])]);
    } else {
      const name = folded(item.alias ?? item.column_names?.at(-1));
      // A subquery has rows of its own.
      const isFiltered = !insideOf(item).some((inner) => inner.class === 'SUBQUERY');
      result.fields.push({
        name,
        lineage: filteredBy(traceExpression(item, around), isFiltered ? filters : []),
      });
    }
  }
  return result;
}

function standsForMany(item: Expression): boolean {
  return item.columns === true || (item.class !== 'SUBQUERY' && operandsOf(item).some(standsForMany));
}

function expandStar(star: Expression, from: Relation, around: Surroundings): Field[] {
  const excluded = (star.exclude_list ?? []).map(folded);
  return from.fields
    .filter(
      ({ table, name }) =>
        (!star.relation_name || table === folded(star.relation_name)) && !excluded.includes(name),
    )
    .map(({ name, lineage }) => {
      const replacement = star.replace_list?.find(({ key }) => folded(key) === name);
      return { name, lineage: replacement ? traceExpression(replacement.value, around) : lineage };
    });
}

function traceSource(source: Source, scope: Scope): Relation {
  if (source.type === 'JOIN') {
    const left = traceSource(source.left!, scope);
    const right = traceSource(source.right!, { ...scope, visible: [left, ...scope.visible] });
    return {
      fields: [...left.fields, ...right.fields],
      unnamed:
        left.unnamed && right.unnamed
          ? either([left.unnamed, right.unnamed])
          : (left.unnamed ?? right.unnamed),
      rowsFromData: left.rowsFromData || right.rowsFromData,
    };
  }
  const relation = renamed(traceSingleSource(source, scope), source.column_name_alias);
  const table = folded(source.alias ?? source.table_name);
  return { ...relation, fields: relation.fields.map((field) => ({ ...field, table })) };
}

function traceSingleSource(source: Source, scope: Scope): Relation {
  const trace = (expression: Expression, visible = scope.visible): Lineage =>
    traceExpression(expression, surroundings({ ...scope, visible }));
  const opaque = (unnamed: Lineage): Relation => ({ fields: [], unnamed, rowsFromData: unnamed.fromData });

  if (source.table_name) return scope.tables.get(folded(source.table_name)) ?? opaque(NOTHING);
  if (source.subquery) return traceNode(source.subquery.node, scope);
  if (source.function) return opaque(derived([trace(source.function)]));
  if (source.query) return opaque(anyColumnOf(traceNode(source.query, scope)));
  if (source.source) {
    const pivoted = traceSource(source.source, scope);
    const aggregates = (source.aggregates ?? []).map((aggregate) => trace(aggregate, [pivoted]));
    return opaque(either([...aggregates, anyColumnOf(pivoted)]));
  }
  const rows = (source.values ?? []).map((row) => row.map((value) => trace(value)));
  const fields = (rows[0] ?? []).map((_, index) => ({
    name: `col${index}`,
    lineage: either(rows.map((row) => row[index]!)),
  }));
  return { fields, rowsFromData: false };
}

function surroundings(scope: Scope): Surroundings {
  const [from] = scope.visible;
  return {
    rowsFromData: from?.rowsFromData ?? false,
    column: (names) => findColumn(names.map(folded), scope.visible),
    star: () => (from ? anyColumnOf(from) : NOTHING),
    subquery: (query) => {
      const relation = traceNode(query, scope);
      return { value: anyColumnOf(relation), rowsFromData: relation.rowsFromData };
    },
  };
}

function findColumn(names: string[], visible: Relation[]): Lineage {
  const [name, table] = names.toReversed();
  for (const { fields } of visible) {
    const field =
      fields.find((one) => one.name === name && (!table || one.table === table)) ??
      // `a.b` can also be a field of the struct in column `a`.
      fields.find((one) => one.name === table);
    if (field) return field.lineage;
  }
  return visible.find(({ unnamed }) => unnamed)?.unnamed ?? NOTHING;
}

function union(left: Relation, right: Relation, byName: boolean): Relation {
  const rowsFromData = left.rowsFromData && right.rowsFromData;
  if (byName || left.unnamed || right.unnamed || left.fields.length !== right.fields.length) {
    return { fields: [], unnamed: either([anyColumnOf(left), anyColumnOf(right)]), rowsFromData };
  }
  const fields = left.fields.map(({ name, lineage }, index) => {
    const below = right.fields[index]!.lineage;
    return { name, lineage: sideBySide(either([lineage, below]), lineage, below) };
  });
  return { fields, rowsFromData };
}

function renamed(relation: Relation, names: string[] = []): Relation {
  const fields = relation.fields.map((field, index) => ({
    ...field,
    name: folded(names[index] ?? field.name),
  }));
  return { ...relation, fields };
}

function anyColumnOf({ fields, unnamed }: Relation): Lineage {
  return either([...fields.map(({ lineage }) => lineage), ...(unnamed ? [unnamed] : [])]);
}
