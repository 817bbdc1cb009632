import type { CatalogColumn, CatalogTable } from '../../catalog.js';
import { addsUp, isAmount, isDate, isLabel, isRate } from '../../column-roles.js';
import { aggregateInName } from '../names.js';
import { type Aggregate, type Group, type Measure, Refusal } from '../plan.js';
import type { Role } from '../reading/grammar.js';
import type { Parse } from '../reading/parse.js';
import { has, is, type Token } from '../reading/tokens.js';
import { isStatement } from '../reading/values.js';
import { reasons } from '../reasons.js';
import type { Chooser } from './chooser.js';

const AGGREGATES: Partial<Record<Role, Aggregate>> = {
  sum: 'sum',
  average: 'mean',
  median: 'median',
  deviation: 'deviation',
  populationDeviation: 'populationDeviation',
  max: 'max',
  min: 'min',
  latest: 'max',
  earliest: 'min',
};

export async function measuresOf(parse: Parse, groups: Group[], chooser: Chooser): Promise<Measure[]> {
  const { table, clauses } = parse;
  if (clauses.length === 0 && parse.requests.length === 0 && isStatement(table) && groups.length === 0)
    return table.columns.filter(isFigure).map((column) => ({ aggregate: 'only', column }));

  const measures: Measure[] = [];
  for (const clause of clauses) {
    const columns: CatalogColumn[] = [];
    for (const token of clause) if (is(token, 'column')) columns.push(await chooser.columnOf(token));
    measures.push(...measuresOfClause(clause, columns, groups, parse));
  }
  return measures;
}

/** Whether some clause names a column and leaves open what to calculate from it. */
export function isAssumed({ clauses }: Parse, measures: Measure[]): boolean {
  return (
    clauses.some((clause) => !clause.some(({ role }) => AGGREGATES[role] ?? role === 'distinct')) &&
    measures.some(({ aggregate }) => aggregate !== 'rows' && aggregate !== 'only')
  );
}

/** A statement numbers its lines and its notes. */
function isFigure(column: CatalogColumn): boolean {
  return isAmount(column) && !/^(行次|附注|notes?|line)$/i.test(column.name);
}

function measuresOfClause(
  clause: Token[],
  columns: CatalogColumn[],
  groups: Group[],
  parse: Parse,
): Measure[] {
  if (has(parse.frame, 'latest', 'earliest') && !columns.some(isTime)) throw new Refusal(reasons.noTime());
  if (columns.length === 0) return [{ aggregate: 'rows' }];
  if (has(clause, 'count', 'howMany')) return columns.map((column) => countOf(column, clause, parse));

  const stated = [...new Set(clause.flatMap(({ role }) => AGGREGATES[role] ?? []))];
  return columns.flatMap((column) => {
    if (has(clause, 'latest', 'earliest') && !isTime(column)) throw new Refusal(reasons.noTime());
    if (stated.length === 0) return { aggregate: impliedAggregate(column, groups, parse), column };
    const fits = isTime(column)
      ? stated.every((one) => one === 'max' || one === 'min')
      : column.type === 'number';
    if (!fits) throw new Refusal(reasons.notNumbers(column));
    if (stated.includes('sum') && isRate(column) && (column.isPercentage || column.name.includes('率')))
      throw new Refusal(reasons.sumOfRates(column));
    return stated.map((aggregate) => ({ aggregate, column }));
  });
}

/** "How many products" counts different values. "How many smokers" and "how many units" do not. */
function countOf(column: CatalogColumn, clause: Token[], { table, filters }: Parse): Measure {
  const namesThings =
    column.type === 'text' ? column.distinct > 2 : column.type === 'number' && isLabel(column);
  if (!namesThings && !has(clause, 'distinct')) throw new Refusal(reasons.unclearCount(column));
  // "How many regions have sales over 1,000" is more likely about each region's total than about single rows.
  const comparesAmounts = filters.some(
    ({ op, operands, column: named }) =>
      is(operands[0], 'amount') && op !== '=' && (named?.columns!.some(addsUp) ?? true),
  );
  if (comparesAmounts && !isUnique(column, table)) throw new Refusal(reasons.testOfTotals(column));
  checkAbsence(column, filters, table);
  return { aggregate: 'distinct', column };
}

/** 没有退货的客户 are not those who have some row that is no return. */
export function checkAbsence(column: CatalogColumn, filters: Parse['filters'], table: CatalogTable): void {
  const lacks = filters.some(
    ({ tokens, operands }) =>
      tokens.some((token) => is(token, 'not') && /^(没有|未|without)$/i.test(token.text)) &&
      !operands[0]?.values?.some((value) => value.column === column),
  );
  if (lacks && !isUnique(column, table)) throw new Refusal(reasons.absence(column));
}

/** The calculation for a column that is named with none, as in "sales by region". */
function impliedAggregate(column: CatalogColumn, groups: Group[], parse: Parse): Aggregate {
  const { table, frame, filters, requests } = parse;
  if (has(frame, 'latest')) return 'max';
  if (has(frame, 'earliest')) return 'min';
  const picked = filters.flatMap(({ op, operands, column: named }) =>
    op === '=' && operands.length === 1
      ? (operands[0]!.values?.map((value) => value.column) ?? named?.columns ?? [])
      : [],
  );
  const namesRows = requests.length === 0 && picked.length > 0 && groups.length === 0;
  if (namesRows && (isStatement(table) || picked.every((one) => isUnique(one, table)))) return 'only';
  if (column.type !== 'number') throw new Refusal(reasons.notNumbers(column));
  if (groups.some(({ column: one, period }) => !period && isUnique(one, table))) return 'only';

  // "Sales over 1,000" may want the rows themselves.
  const isOpen =
    groups.length + requests.length === 0 && filters.some(({ operands }) => is(operands[0], 'amount'));
  const aggregate = aggregateInName(column) ?? (addsUp(column) && !isOpen ? 'sum' : undefined);
  if (aggregate) return aggregate;
  if (namesRows) return 'only';
  // A picture or a trend of prices is of their average, and says so.
  if (requests.length > 0 && !has(requests, 'share', 'pie', 'waterfall') && !isLabel(column)) return 'mean';
  throw new Refusal(reasons.noCalculation(column));
}

export function isUnique({ distinct }: CatalogColumn, { rows }: CatalogTable): boolean {
  return distinct === rows;
}

function isTime(column: CatalogColumn): boolean {
  return isDate(column) || column.type === 'time';
}
