import type { Column } from '@app/sheets/reading.contract.js';
import type { Role } from './grammar.js';
import { addsUp, aggregateInName, isLabel } from './names.js';
import type { Parse } from './parse.js';
import { Refusal, type Aggregate, type Measure, type Plan, type Ranking } from './plan.js';
import { reasons } from './reasons.js';
import type { Token } from './tokens.js';

const AGGREGATES: Partial<Record<Role, Aggregate>> = {
  sum: 'sum',
  average: 'average',
  max: 'max',
  min: 'min',
  latest: 'max',
  earliest: 'min',
};
const SUPERLATIVES: Role[] = ['max', 'min', 'latest', 'earliest'];
const RANKS: Role[] = [...SUPERLATIVES, 'top', 'bottom', 'rank', 'descending', 'ascending'];

/** Turns a parsed question into a plan, or throws a `Refusal` if its columns do not suit what it asks. */
export function makePlan(parse: Parse): Plan {
  const groups = [...new Set(parse.groups.map(columnOf))];
  const ranking = rankingOf(parse.frame);
  const measures = parse.clauses.flatMap((clause) => measuresOf(clause, groups, parse));
  if (ranking) {
    checkDirection(parse);
    for (const group of groups) checkRanked(group, measures);
  }

  const assumed =
    parse.clauses.some((clause) => !clause.some(({ role }) => AGGREGATES[role] ?? role === 'distinct')) &&
    measures.some(({ aggregate }) => aggregate !== 'rows' && aggregate !== 'only');
  return { table: parse.table, measures, groups, ranking, assumed };
}

function rankingOf(frame: Token[]): Ranking | undefined {
  if (!has(frame, ...RANKS)) return undefined;
  const number = frame.find(({ role }) => role === 'number');
  return {
    descending: !has(frame, 'min', 'earliest', 'bottom', 'ascending'),
    places: number?.number ?? (has(frame, ...SUPERLATIVES) ? 1 : undefined),
    placesText: number?.text,
  };
}

function measuresOf(clause: Token[], groups: Column[], parse: Parse): Measure[] {
  const columns = clause.filter(({ role }) => role === 'column').map(columnOf);
  if (has(parse.frame, 'latest', 'earliest') && !columns.some(isTime)) throw new Refusal(reasons.noTime());
  if (columns.length === 0) return [{ aggregate: 'rows' }];
  if (has(clause, 'count', 'howMany')) return columns.map((column) => countOf(column, clause));

  const stated = [...new Set(clause.flatMap(({ role }) => AGGREGATES[role] ?? []))];
  return columns.flatMap((column) => {
    if (has(clause, 'latest', 'earliest') && !isTime(column)) throw new Refusal(reasons.noTime());
    const aggregates = stated.length > 0 ? stated : [impliedAggregate(column, groups, parse)];
    const fits = isTime(column)
      ? aggregates.every((one) => one === 'max' || one === 'min')
      : isNumber(column);
    if (!fits) throw new Refusal(reasons.notNumbers(column));
    return aggregates.map((aggregate) => ({ aggregate, column }));
  });
}

/** "How many products" counts different values. "How many smokers" and "how many units" do not. */
function countOf(column: Column, clause: Token[]): Measure {
  const namesThings = column.type === 'text' ? column.distinct > 2 : isNumber(column) && isLabel(column);
  if (!namesThings && !has(clause, 'distinct')) throw new Refusal(reasons.unclearCount(column));
  return { aggregate: 'distinct', column };
}

/** The calculation for a column that is named with none, as in "sales by region". */
function impliedAggregate(column: Column, groups: Column[], { table, frame }: Parse): Aggregate {
  if (has(frame, 'latest')) return 'max';
  if (has(frame, 'earliest')) return 'min';
  if (!isNumber(column)) throw new Refusal(reasons.notNumbers(column));
  if (groups.some(({ distinct }) => distinct === table.rows)) return 'only';
  const aggregate = aggregateInName(column) ?? (groups.length > 0 && addsUp(column) ? 'sum' : undefined);
  if (!aggregate) throw new Refusal(reasons.noCalculation(column));
  return aggregate;
}

/** In "top 3 regions by lowest cost", "lowest" may be the order or each region's minimum. "Maximum" is plain. */
function checkDirection({ frame, clauses }: Parse): void {
  if (has(frame, ...SUPERLATIVES, 'descending', 'ascending')) return;
  const word = clauses
    .flat()
    .find((token) => has([token], 'max', 'min', 'earliest') && !/^max|^最[高大]/i.test(token.text));
  if (word) throw new Refusal(reasons.unclearOrder(word.text));
}

/** "Top 3 sales by store" has the shape of "top 3 stores by sales", but does not ask to group by Sales. */
function checkRanked(group: Column, measures: Measure[]): void {
  if (!isNumber(group) || isLabel(group)) return;
  if (measures.some(({ column }) => column && column.distinct <= group.distinct)) {
    throw new Refusal(reasons.ranksAmounts(group));
  }
}

function columnOf({ text, columns = [] }: Token): Column {
  const exact = columns.filter(({ name }) => name.normalize('NFKC') === text);
  const [column, other] = exact.length > 0 ? exact : columns;
  if (!column || other) throw new Refusal(reasons.severalColumns(text, columns));
  return column;
}

function has(tokens: Token[], ...roles: Role[]): boolean {
  return tokens.some(({ role }) => roles.includes(role));
}

function isNumber({ type }: Column): boolean {
  return type === 'number';
}

function isTime({ type }: Column): boolean {
  return type === 'date' || type === 'datetime' || type === 'time';
}
