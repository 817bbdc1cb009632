import { clip, sqlString } from '@app/core';
import { caseFilter, conjunctsOf, equalityIn, textOf } from '../conditions.js';
import type { Finding } from '../query.js';
import { type Expression, folded, insideOf, leavesOf } from '../syntax-tree.js';
import { readRow, type Select } from './select.js';

const MOST_TESTS = 30;
const NEAR_VALUES = 5;
const MAX_QUOTED_LENGTH = 200;
const OPPOSITES: Record<string, string> = { COMPARE_NOTEQUAL: 'COMPARE_EQUAL', COMPARE_NOT_IN: 'COMPARE_IN' };

/** A test of one of the user's columns against constants. */
interface Test {
  column: Expression;
  sql: string;
  /** The text that it looks for, if it does. */
  text?: string;
  isEquality: boolean;
}

/** Finds the values that a SELECT looks for in vain, and the conditions that no row meets. */
export async function probeFilters(select: Select): Promise<Finding[]> {
  const conditions = await conditionTests(select);
  const tests = [...(await valueTests(select)), ...conditions].slice(0, MOST_TESTS);
  if (tests.length === 0) return [];

  const together = conditions.map(({ sql }) => sql).join(' AND ') || 'true';
  const counts = ['true', together, ...tests.map(({ sql }) => sql)].map((sql) => `count(*) FILTER (${sql})`);
  const [rows, matching, ...matches] = await readRow(select, counts.join(', '), select.node.from_table!);
  if (!rows) return [];

  const findings = new Map<string | undefined, Finding>();
  const failed = tests.filter((_, at) => !matches[at]);
  for (const test of failed) {
    const isExplained =
      !test.isEquality && failed.some((one) => one.isEquality && nameOf(one.column) === nameOf(test.column));
    if (!isExplained) findings.set(test.sql, await explain(test, select));
  }
  if (findings.size > 0 || matching) return [...findings.values()];
  // The two ends of a period are tests of one column, whose range says why no row lies between them.
  const isOneColumn = new Set(conditions.map(({ column }) => nameOf(column))).size === 1;
  if (isOneColumn) return [await explain({ ...conditions[0]!, sql: together }, select)];
  return [{ kind: 'no_match', condition: readable(together), near: [] }];
}

/** Each text that a column is compared with. Excluding a misspelt value is as wrong as selecting one. */
async function valueTests(select: Select): Promise<Test[]> {
  const { node, printer } = select;
  const inList = (node.select_list ?? [])
    .flatMap(insideOf)
    .flatMap((inner) => inner.filter ?? caseFilter(inner) ?? []);
  const tests: Test[] = [];
  for (const test of [...conjunctsOf(node.where_clause), ...inList].flatMap(insideOf)) {
    const { subject, texts = [] } = equalityIn({ ...test, type: OPPOSITES[test.type] ?? test.type }) ?? {};
    if (!subject || !isUsersColumn(subject, select)) continue;
    const column = await printer.expression(subject);
    for (const text of texts.filter((one) => one.trim()))
      tests.push({ column: subject, sql: `${column} = ${sqlString(text)}`, text, isEquality: true });
  }
  return tests;
}

/** A computed table is often cut by rank or size and may well come out empty, so only stored ones are asked. */
async function conditionTests(select: Select): Promise<Test[]> {
  const { node, printer, commonTables } = select;
  const isStored = leavesOf(node.from_table!).every(
    ({ table_name: name }) => name && !commonTables.some(({ key }) => folded(key) === folded(name)),
  );
  const tests: Test[] = [];
  for (const condition of isStored ? conjunctsOf(node.where_clause) : []) {
    const parts = insideOf(condition);
    const columns = parts.filter((part) => part.class === 'COLUMN_REF');
    const [column] = columns;
    if (!column || !isUsersColumn(column, select) || columns.some((one) => nameOf(one) !== nameOf(column)))
      continue;
    if (!parts.some((part) => part.class === 'CONSTANT') || parts.some((part) => part.class === 'SUBQUERY'))
      continue;
    const text = parts.map(textOf).find(Boolean)?.replaceAll('%', '');
    tests.push({ column, sql: await printer.expression(condition), text, isEquality: false });
  }
  return tests;
}

async function explain({ column, sql, text, isEquality }: Test, select: Select): Promise<Finding> {
  const { node, printer, commonTables } = select;
  const name = await printer.expression(column);
  const [type, min, max] = await readRow(
    select,
    `typeof(min(${name})), min(${name}), max(${name})`,
    node.from_table!,
  );
  const finding = {
    kind: isEquality ? 'no_value' : 'no_match',
    condition: readable(sql),
    near: [] as string[],
  } as const;
  if (type !== 'VARCHAR') return min === null ? finding : { ...finding, range: [String(min), String(max)] };

  const wanted = `lower(${sqlString(text ?? '')})`;
  const values = await printer.select(`DISTINCT ${name} AS value`, node.from_table!, commonTables);
  const near = await printer.connection.runAndReadAll(`
    FROM (${values}) WHERE length(value) BETWEEN 1 AND ${MAX_QUOTED_LENGTH}
    ORDER BY contains(lower(value), ${wanted}) OR contains(${wanted}, lower(value)) DESC,
      jaro_winkler_similarity(lower(value), ${wanted}) DESC, value
    LIMIT ${NEAR_VALUES}`);
  return { ...finding, near: near.getRows().map(([value]) => String(value)) };
}

const nameOf = ({ column_names }: Expression): string => folded(column_names?.at(-1));

function isUsersColumn(expression: Expression, { tables }: Select): boolean {
  return (
    expression.class === 'COLUMN_REF' &&
    tables.some(({ columns }) => columns.some(({ name }) => folded(name) === nameOf(expression)))
  );
}

/** Undoes the engine's spelling of dates and of LIKE. */
function readable(sql: string): string {
  const plain = sql
    .replace(/CAST\(('[^']*') AS "?(?:DATE|TIMESTAMP)"?\)/gi, '$1')
    .replaceAll(' ~~* ', ' ILIKE ')
    .replaceAll(' ~~ ', ' LIKE ');
  return clip(plain, MAX_QUOTED_LENGTH);
}
