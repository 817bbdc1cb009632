// The parts of DuckDB's `json_serialize_sql` output that we read. Empty and null fields are left out of it.

export interface Expression {
  class: string;
  type: string;
  alias?: string;
  /** CONSTANT. A decimal is given as an integer and a scale. */
  value?: { type: { id: string; type_info?: { scale?: number } }; is_null?: boolean; value?: unknown };
  /** COLUMN_REF */
  column_names?: string[];
  /** FUNCTION, WINDOW, OPERATOR */
  function_name?: string;
  children?: Expression[];
  distinct?: boolean;
  ignore_nulls?: boolean;
  /** FUNCTION: an ORDER BY inside the call, or its WITHIN GROUP. */
  order_bys?: { orders?: { expression: Expression }[] };
  /** FUNCTION: its FILTER (WHERE …). */
  filter?: Expression;
  /** COMPARISON */
  left?: Expression;
  right?: Expression;
  /** CAST */
  child?: Expression;
  /** WINDOW: what `lag` and `lead` give where there is no such row. */
  default_expr?: Expression;
  /** CASE */
  case_checks?: { when_expr: Expression; then_expr: Expression }[];
  else_expr?: Expression;
  /** SUBQUERY */
  subquery?: { node: QueryNode };
  subquery_type?: string;
  /** STAR. `columns` is true for COLUMNS(…). */
  relation_name?: string;
  columns?: boolean;
  exclude_list?: string[];
  rename_list?: object[];
  replace_list?: { key: string; value: Expression }[];
}

export interface Source {
  type: string;
  alias?: string;
  column_name_alias?: string[];
  sample?: object;
  /** BASE_TABLE */
  table_name?: string;
  schema_name?: string;
  /** SUBQUERY */
  subquery?: { node: QueryNode };
  /** JOIN */
  left?: Source;
  right?: Source;
  join_type?: string;
  ref_type?: string;
  condition?: Expression;
  using_columns?: string[];
  /** TABLE_FUNCTION */
  function?: Expression;
  /** EXPRESSION_LIST, which is VALUES */
  values?: Expression[][];
  /** PIVOT */
  source?: Source;
  aggregates?: Expression[];
  /** SHOW_REF, which is DESCRIBE or SUMMARIZE */
  query?: QueryNode;
}

export interface CommonTable {
  key: string;
  value: { aliases?: string[]; query: { node: QueryNode } };
}

export interface QueryNode {
  type: string;
  modifiers?: { type: string }[];
  cte_map?: { map?: CommonTable[] };
  /** SELECT_NODE */
  select_list?: Expression[];
  from_table?: Source;
  where_clause?: Expression;
  group_expressions?: Expression[];
  /** FORCE_AGGREGATES for GROUP BY ALL. */
  aggregate_handling?: string;
  sample?: object;
  /** SET_OPERATION_NODE, RECURSIVE_CTE_NODE */
  setop_type?: string;
  setop_all?: boolean;
  cte_name?: string;
  left?: QueryNode;
  right?: QueryNode;
}

/** DuckDB ignores the case of ASCII letters in names, and only of those. */
export const folded = (name = ''): string => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** The expressions directly inside one, under whichever fields its kind keeps them. */
export function operandsOf(parent: object): Expression[] {
  return Object.values(parent)
    .filter(isObject)
    .flatMap((child) => ('class' in child ? [child as Expression] : operandsOf(child)));
}

/** An expression and all those inside it. A subquery is not entered. */
export function insideOf(expression: Expression): Expression[] {
  return [expression, ...(expression.class === 'SUBQUERY' ? [] : operandsOf(expression).flatMap(insideOf))];
}

/** The tables and subqueries that a FROM joins. */
export function leavesOf(source: Source): Source[] {
  return source.type === 'JOIN' ? [...leavesOf(source.left!), ...leavesOf(source.right!)] : [source];
}

export function joinsIn(source: Source): Source[] {
  return source.type === 'JOIN' ? [...joinsIn(source.left!), ...joinsIn(source.right!), source] : [];
}

/** Every object in a tree, the outer before the inner. */
export function partsOf(tree: object): object[] {
  return [tree, ...Object.values(tree).filter(isObject).flatMap(partsOf)];
}
