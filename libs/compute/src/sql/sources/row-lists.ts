import { sqlName } from '@app/core';
import { caseFilter } from '../conditions.js';
import { type Expression, folded, operandsOf } from '../syntax-tree.js';
import type { SqlPrinter } from '../sql-printer.js';

/** In a list of row ids, these stand for rows that cannot be named. NULL is no rows. */
export const UNKNOWN = -1;
export const MIXED = -2;

/** SQL for the ids of the rows that a value was computed from. */
export interface RowList {
  sql: string;
  /** Whether the value is already an aggregate. */
  isGrouped: boolean;
}

export const UNKNOWN_ROWS: RowList = { sql: `[${UNKNOWN}::BIGINT]`, isGrouped: true };

/** What an expression can see from where it stands. */
export interface Place {
  printer: SqlPrinter;
  isAggregate: (expression: Expression) => boolean;
  column: (names: string[], place: Place) => Promise<RowList>;
  /** For `count(*)`. */
  wholeRow: () => Promise<RowList>;
  subquery: (expression: Expression, place: Place) => Promise<RowList>;
  insideAggregate: boolean;
  /** In `sum(a) - sum(b)` a row with an empty `a` still counts, through its `b`. */
  keepsEmpty: boolean;
}

const PICKS_A_ROW = /^(lag|lead|first_value|last_value|nth_value)$/;

/** Undefined for a constant, which comes from no row. */
export async function rowsOf(expression: Expression, place: Place): Promise<RowList | undefined> {
  if (expression.class === 'COLUMN_REF') return place.column(expression.column_names!, place);
  if (expression.class === 'SUBQUERY') return place.subquery(expression, place);
  if (expression.class === 'STAR') return UNKNOWN_ROWS;
  if (expression.class === 'WINDOW') return rowsOfWindow(expression, place);
  if (expression.class === 'CASE') return rowsOfCase(expression, place);
  if (place.isAggregate(expression)) return rowsOfAggregate(expression, place);
  const blank = countedIfEmpty(expression);
  if (!blank) return rowsOfAll(operandsOf(expression), place);
  return rowsOf(
    await place.printer.parseExpression(
      `count(*) FILTER ((${await place.printer.expression(blank)}) IS NULL)`,
    ),
    place,
  );
}

/** The `x` of `count(*) - count(x)`, which is one count, of the rows where it is empty. */
function countedIfEmpty({ function_name: operator, children = [] }: Expression): Expression | undefined {
  const names = children.map((call) =>
    call.class !== 'FUNCTION' || call.filter || call.distinct ? '' : call.function_name,
  );
  return operator === '-' && names.join() === 'count_star,count' ? children[1]!.children![0] : undefined;
}

/** A figure made of several aggregates, such as a part and its whole, comes from the rows of them all. */
async function rowsOfAll(operands: Expression[], place: Place): Promise<RowList | undefined> {
  const keepsEmpty = place.keepsEmpty || operands.filter((one) => one.class !== 'CONSTANT').length > 1;
  const lists = new Map<string, RowList>();
  for (const operand of operands) {
    const list = await rowsOf(operand, { ...place, keepsEmpty });
    if (list) lists.set(list.sql, list);
  }
  const [first, ...others] = lists.values();
  if (!first || others.length === 0) return first;
  const all = [first, ...others];
  const same = others.map(({ sql }) => `list_sort(${sql}) IS NOT DISTINCT FROM list_sort(${first.sql})`);
  // Beside single rows, a whole's list for each of them would take the square of the table's size.
  const different = all.every(({ isGrouped }) => isGrouped) ? unionOf(all) : `[${MIXED}]`;
  return {
    sql: `CASE WHEN ${same.join(' AND ')} THEN ${first.sql} ELSE ${different} END`,
    isGrouped: all.some(({ isGrouped }) => isGrouped),
  };
}

/** A list that holds a row twice is passed on as it is, so that the repeat is found out. */
function unionOf(lists: RowList[]): string {
  const rows = 'flatten(lists)';
  const hasRepeats = 'len(list_filter(lists, lambda ids: len(ids) > list_unique(ids))) > 0';
  const union = `CASE WHEN ${hasRepeats} THEN ${rows} ELSE list_distinct(${rows}) END`;
  return `list_transform([[${lists.map(({ sql }) => sql).join(', ')}]], lambda lists: ${union})[1]`;
}

async function rowsOfCase(
  { case_checks = [], else_expr }: Expression,
  place: Place,
): Promise<RowList | undefined> {
  const branches: (RowList | undefined)[] = [];
  for (const value of [...case_checks.map(({ then_expr }) => then_expr), else_expr!])
    branches.push(await rowsOf(value, place));
  if (!branches.some(Boolean)) return place.insideAggregate ? undefined : UNKNOWN_ROWS;

  // Inside an aggregate, a constant other than 0 is something that its row contributes.
  const values = [...case_checks.map(({ then_expr }) => then_expr), else_expr!];
  const lists: string[] = [];
  for (const [at, branch] of branches.entries()) {
    const contributes = place.insideAggregate && !values[at]!.value?.is_null;
    lists.push((branch ?? (contributes ? await place.wholeRow() : undefined))?.sql ?? 'NULL');
  }
  const whens: string[] = [];
  for (const [at, { when_expr }] of case_checks.entries())
    whens.push(`WHEN ${await place.printer.expression(when_expr)} THEN ${lists[at]}`);
  return {
    sql: `CASE ${whens.join(' ')} ELSE ${lists.at(-1)} END`,
    isGrouped: branches.some((one) => one?.isGrouped),
  };
}

async function rowsOfAggregate(call: Expression, place: Place): Promise<RowList> {
  const name = folded(call.function_name);
  const ordered = (call.order_bys?.orders ?? []).map(({ expression }) => expression);
  const args = [...(call.children ?? []), ...ordered].filter((one) => one.class !== 'STAR');
  const picked = /^arg_(min|max)$/.test(name) ? await rowsOfPick(call, place) : undefined;
  if (picked) return picked;
  const input = (await rowsOfAll(args, { ...place, insideAggregate: true })) ?? (await place.wholeRow());
  const tests = await testsOf(call, args, place);
  const filter = `FILTER (${tests.join(' AND ') || 'true'})`;

  if (!input.isGrouped || /^(f?sum|f?avg|mean)$/.test(name)) {
    const dropsSome = input.isGrouped && call.distinct;
    return dropsSome ? UNKNOWN_ROWS : { sql: `flatten(list(${input.sql}) ${filter})`, isGrouped: true };
  }
  // The largest of several totals is one of them. A count of totals is no count of rows.
  if (!/^(min|max)$/.test(name)) return UNKNOWN_ROWS;
  const value = await place.printer.expression(args[0]!);
  return { sql: `arg_${name}_null(${input.sql}, ${value}) ${filter}`, isGrouped: true };
}

/** `arg_min(total, month)` is one of several totals. Where months tie, the rows count only if they are that total's. */
async function rowsOfPick(call: Expression, place: Place): Promise<RowList | undefined> {
  const [picked, order, ...others] = call.children!;
  const input = await rowsOf(picked!, { ...place, insideAggregate: true });
  if (!input?.isGrouped || !order || others.length > 0) return undefined;
  const { printer } = place;
  const [value, key] = [await printer.expression(picked!), await printer.expression(order)];
  const tests = await testsOf(call, [picked!], { ...place, keepsEmpty: false });
  const pick = `(${folded(call.function_name)}({'value': ${value}, 'ids': ${input.sql}}, ${key}) FILTER (${tests.join(' AND ')}))`;
  const isSame = `${pick}['value'] IS NOT DISTINCT FROM ${await printer.expression(call)}`;
  return { sql: `CASE WHEN ${isSame} THEN ${pick}['ids'] ELSE ${UNKNOWN_ROWS.sql} END`, isGrouped: true };
}

/** What a row must meet to count in an aggregate. */
async function testsOf(
  call: Expression,
  [first]: Expression[],
  { printer, keepsEmpty }: Place,
): Promise<string[]> {
  const name = folded(call.function_name);
  const tests = call.filter ? [await printer.expression(call.filter)] : [];
  if (!first) return tests;
  const value = await printer.expression(first);
  const isTally =
    /^count_?if$/.test(name) ||
    (name === 'sum' && /^(COMPARE|CONJUNCTION|OPERATOR_IS)_/.test((first.child ?? first).type));
  const condition = name === 'sum' ? caseFilter(first) : undefined;
  if (isTally) tests.push(`(${value})::BOOLEAN`);
  if (condition) tests.push(await printer.expression(condition));
  if (name === 'sum' && folded(first.function_name) === 'if' && first.children![2]!.value?.value === 0)
    tests.push(await printer.expression(first.children![0]!));
  return name === 'count' || !keepsEmpty ? [...tests, `(${value}) IS NOT NULL`] : tests;
}

async function rowsOfWindow(call: Expression, place: Place): Promise<RowList> {
  const name = folded(call.function_name);
  const [value, ...others] = call.children ?? [];
  const input = value && (await rowsOf(value, place));
  if (!input || call.distinct || call.ignore_nulls || call.default_expr) return UNKNOWN_ROWS;
  const children = [await place.printer.parseExpression(input.sql), ...others];
  if (PICKS_A_ROW.test(name)) return { ...input, sql: await place.printer.expression({ ...call, children }) };
  // Over single rows, a list for each of them would take the square of the table's size.
  if (name !== 'sum' || !input.isGrouped) return UNKNOWN_ROWS;
  const lists = await place.printer.expression({ ...call, function_name: 'list', children });
  return { sql: `flatten(${lists})`, isGrouped: true };
}

export const columnList = (name: string, isGrouped: boolean): RowList => ({ sql: sqlName(name), isGrouped });
