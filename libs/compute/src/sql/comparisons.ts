import { parseSelect } from './check-statement.js';
import { type Expression, isObject, operandsOf } from './syntax-tree.js';

/** A constant that code tests something against. */
export interface Comparison {
  /** Where the constant starts in the code. */
  at: number;
  /** With the constant on the right. `near` is any other test, such as LIKE, or one of a computed value. */
  op: '=' | '<' | '<=' | '>' | '>=' | 'near';
  /** The column on the other side, and whether it stands there alone. */
  column?: string;
  isDirect: boolean;
  /** The other side's functions and their text arguments, such as `date_trunc` and `month`. */
  through: string[];
  /** The same for all the tests that one AND joins. */
  group: number;
}

export interface Outline {
  comparisons: Comparison[];
  /** Where columns are named. */
  references: number[];
  aliases: string[];
  /** Where constants stand that only help to read the data, such as a list of the months' names. */
  helpers: number[];
}

interface Node extends Omit<Expression, 'children'> {
  query_location: number;
  children?: Node[];
  child?: Node;
  left?: Node;
  right?: Node;
  input?: Node;
  lower?: Node;
  upper?: Node;
}

type Op = Comparison['op'];

const OPS: Record<string, Op> = {
  COMPARE_LESSTHAN: '<',
  COMPARE_LESSTHANOREQUALTO: '<=',
  COMPARE_GREATERTHAN: '>',
  COMPARE_GREATERTHANOREQUALTO: '>=',
};
const MIRRORED: Partial<Record<Op, Op>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const MATCHES = /^(!?~~\*?|contains|starts_with|ends_with|prefix|suffix|regexp_matches|regexp_full_match)$/;

/** Only parses, so it is for a query that a locked process has already run. */
export async function outlineOf(sql: string): Promise<Outline> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const instance = await DuckDBInstance.create(':memory:', { enable_external_access: 'false', threads: '1' });
  const connection = await instance.connect();
  try {
    return outline(await parseSelect(connection, sql), Buffer.from(sql));
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

function outline(query: object, bytes: Buffer): Outline {
  const found: Outline = { comparisons: [], references: [], aliases: [], helpers: [] };
  // DuckDB counts bytes.
  const placeOf = (node: Node): number => bytes.subarray(0, node.query_location).toString().length;
  let groups = 0;

  function compare(subject: Node, op: Op, operand: Node, group: number): void {
    if (within(operand).some((node) => node.column_names)) return;
    const inSubject = within(subject);
    const column = inSubject.find((node) => node.column_names)?.column_names?.at(-1);
    const through = inSubject.flatMap(
      (node) => node.function_name ?? (typeof node.value?.value === 'string' ? node.value.value : []),
    );
    const isDirect = uncast(subject).class === 'COLUMN_REF';
    for (const constant of within(operand).filter((node) => node.class === 'CONSTANT')) {
      const isPlain = constant === uncast(operand);
      if (isPlain || constant.value?.type.id === 'VARCHAR')
        found.comparisons.push({
          at: placeOf(constant),
          op: isPlain ? op : 'near',
          column,
          isDirect,
          through,
          group,
        });
    }
  }

  function visit(value: object, outerGroup?: number): void {
    const node = value as Node;
    const group = outerGroup ?? ++groups;
    const [first, ...others] = node.children ?? [];
    if (node.alias) found.aliases.push(node.alias);
    if (node.class === 'COLUMN_REF') found.references.push(placeOf(node));
    found.helpers.push(...helpersOf(node).map(placeOf));
    if (node.class === 'COMPARISON') {
      const op = OPS[node.type] ?? '=';
      compare(node.left!, op, node.right!, group);
      compare(node.right!, MIRRORED[op] ?? op, node.left!, group);
    } else if (node.class === 'BETWEEN') {
      compare(node.input!, '>=', node.lower!, group);
      compare(node.input!, '<=', node.upper!, group);
    } else if (/^COMPARE_(NOT_)?IN$/.test(node.type) || MATCHES.test(node.function_name ?? '')) {
      for (const other of others) compare(first!, node.function_name ? 'near' : '=', other, group);
    }
    const joins = node.type === 'CONJUNCTION_AND';
    for (const child of joins ? node.children! : Object.values(node).filter(isObject))
      visit(child, joins ? group : undefined);
  }

  visit(query);
  return found;
}

function helpersOf({ function_name: name, children = [] }: Node): Node[] {
  const constants = (nodes: Node[]): Node[] =>
    nodes.flatMap(within).filter((node) => node.class === 'CONSTANT');
  if (name === 'list_position') return constants(children.slice(0, 1));
  if (name === 'regexp_extract') return constants(children.slice(1));
  // "Every date is in January" asks how the data is dated, and selects nothing.
  return name === 'bool_and' ? constants(children).filter(({ value }) => value?.type.id === 'INTEGER') : [];
}

function within(node: Node): Node[] {
  return [node, ...(operandsOf(node) as Node[]).flatMap(within)];
}

function uncast(node: Node): Node {
  return node.class === 'CAST' ? uncast(node.child!) : node;
}
