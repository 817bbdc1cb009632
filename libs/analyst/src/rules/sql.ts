import { type Language, sqlName } from '@app/core';
import { type Condition, conditionSql, whereSql } from '../selection/filters.js';
import { periodSql } from '../selection/periods.js';
import { lacksYear } from './calendar.js';
import { type Group, type Measure, measuredColumns, type PartPlan, type Subject } from './plan.js';
import { groupTitle, measureTitle, partTitles } from './wording.js';

const FUNCTIONS = {
  sum: 'sum',
  mean: 'avg',
  deviation: 'stddev_samp',
  populationDeviation: 'stddev_pop',
  max: 'max',
  min: 'min',
};
const MONTHS = `['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']`;

/** Gives the groups, then the measures. */
export function answerSql(subject: Subject, language: Language): string {
  const { measures, groups, ranking, tests } = subject;
  const labels = labelsSql(groups, language);
  const values = measures.map((one) => `${expression(one)} AS ${sqlName(measureTitle(one)[language])}`);
  const lines = [`SELECT ${[...labels, ...values].join(', ')}`, fromSql(subject)];
  if (labels.length === 0) return lines.join('\n');

  lines.push(`GROUP BY ${groups.map(groupSql).join(', ')}`);
  const ranked = expression(measures[0]!);
  const isDescending = ranking?.descending ?? !tests?.some(({ op }) => op.startsWith('<'));
  const order = ranking || tests ? [`${ranked} ${isDescending ? 'DESC' : 'ASC'} NULLS LAST`] : [];
  if (ranking?.places || tests) {
    // The rows with no region are not the lowest region.
    const filled = [ranked, ...groups.map(({ column }) => `max(${sqlName(column.name)})`)].map(
      (one) => `${one} IS NOT NULL`,
    );
    const passed = (tests ?? []).map(({ op, values }) => `${ranked} ${op} ${values[0]}`);
    lines.push(`HAVING ${[...filled, ...passed].join(' AND ')}`);
  }
  const within = ranking?.isWithin ? groups.slice(0, 1) : [];
  if (ranking?.places) {
    // Unlike LIMIT, rank() keeps every group that ties for the last place.
    const partition = within.map((group) => `PARTITION BY ${groupSql(group)} `).join('');
    lines.push(`QUALIFY rank() OVER (${partition}ORDER BY ${order[0]}) <= ${ranking.places}`);
  }
  lines.push(
    `ORDER BY ${[...within.map(orderSql), ...order, ...groups.slice(within.length).map(orderSql)].join(', ')}`,
  );
  return lines.join('\n');
}

/** Gives the groups, then the part, the whole, and the part's share. */
export function partSql(plan: PartPlan, language: Language): string {
  const measure = plan.measures[0]!;
  const whole = expression(measure);
  const found = expression(measure, plan.part);
  // A group with no such row has a share of nothing.
  const part = plan.groups.length > 0 ? `coalesce(${found}, 0)` : found;
  const titles = partTitles(measure, language).map(sqlName);
  const values = [part, whole, `CASE WHEN ${whole} > 0 THEN ${part} / ${whole} END`];
  const items = [
    ...labelsSql(plan.groups, language),
    ...values.map((value, at) => `${value} AS ${titles[at]}`),
  ];
  return `SELECT ${items.join(', ')}\n${fromSql(plan)}${groupingSql(plan.groups)}`;
}

export function labelsSql(groups: Group[], language: Language): string[] {
  return groups.map((group) =>
    group.period ? `${groupSql(group)} AS ${sqlName(groupTitle(group)[language])}` : groupSql(group),
  );
}

/** Starts with a line break, and is empty when there are no groups. */
export function groupingSql(groups: Group[]): string {
  if (groups.length === 0) return '';
  return `\nGROUP BY ${groups.map(groupSql).join(', ')}\nORDER BY ${groups.map(orderSql).join(', ')}`;
}

/** Gives the number of rows, then the empty cells of each measured column. */
export function coverageSql(subject: Subject, language: Language): string {
  const empties = measuredColumns(subject).map(({ name }) => {
    const title = { en: `Empty cells in ${name}`, zh: `${name}的空单元格数` }[language];
    return `count(*) - count(${sqlName(name)}) AS ${sqlName(title)}`;
  });
  const rows = `count(*) AS ${sqlName({ en: 'Rows', zh: '行数' }[language])}`;
  return `SELECT ${[rows, ...empties].join(', ')}\n${fromSql(subject)}`;
}

export function fromSql({ table, conditions }: Pick<Subject, 'table' | 'conditions'>): string {
  return `FROM ${sqlName(table.name)}${whereSql(conditions)}`;
}

function groupSql({ column, period }: Group): string {
  return period ? periodSql(sqlName(column.name), period) : sqlName(column.name);
}

/** As plain text, 10月 would come before 2月, and April first of all. */
function orderSql(group: Group): string {
  const label = groupSql(group);
  if (group.column.type !== 'text' || !lacksYear(group.column)) return label;
  return `list_position(${MONTHS}, lower(left(${label}, 3))), length(${label}), ${label}`;
}

/** The measure over the rows that also meet `only`. */
export function expression({ aggregate, column, per, period }: Measure, only: Condition[] = []): string {
  const tests = [...only.map(conditionSql), ...(per ? [`${sqlName(per.column.name)} IS NOT NULL`] : [])];
  const filter = tests.length > 0 ? ` FILTER (WHERE ${tests.join(' AND ')})` : '';
  const divisor = per ? ` / nullif(count(DISTINCT ${groupSql(per)}), 0)` : '';
  if (aggregate === 'rows') return `count(*)${filter}${divisor}`;
  const name = sqlName(column.name);
  if (aggregate === 'distinct') return `count(DISTINCT ${groupSql({ column, period })})${filter}`;
  // The median of decimals would be cut to their places: 1.5 for 1.5 and 1.6.
  if (aggregate === 'median') return `median(${name}::DOUBLE)${filter}`;
  // On another month's file there may be several rows, and then no single value.
  if (aggregate === 'only') return `CASE WHEN count(*)${filter} = 1 THEN max(${name})${filter} END`;
  return `${FUNCTIONS[aggregate]}(${name})${filter}${divisor}`;
}
