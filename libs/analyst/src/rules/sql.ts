import { type Language, sqlName } from '@app/core';
import { conditionSql, whereSql } from '../selection/filters.js';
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
  const { measures, groups, ranking } = subject;
  const labels = groups.map((group) =>
    group.period ? `${groupSql(group)} AS ${sqlName(groupTitle(group)[language])}` : groupSql(group),
  );
  const values = measures.map((one) => `${expression(one)} AS ${sqlName(measureTitle(one)[language])}`);
  const lines = [`SELECT ${[...labels, ...values].join(', ')}`, fromSql(subject)];
  if (labels.length === 0) return lines.join('\n');

  lines.push(`GROUP BY ${groups.map(groupSql).join(', ')}`);
  const [ranked] = measures.map(expression);
  const order = ranking ? [`${ranked} ${ranking.descending ? 'DESC' : 'ASC'} NULLS LAST`] : [];
  if (ranking?.places) {
    // Unlike LIMIT, rank() keeps every group that ties for the last place.
    lines.push(
      `HAVING ${ranked} IS NOT NULL`,
      `QUALIFY rank() OVER (ORDER BY ${order[0]}) <= ${ranking.places}`,
    );
  }
  lines.push(`ORDER BY ${[...order, ...groups.map(orderSql)].join(', ')}`);
  return lines.join('\n');
}

/** Gives the part, the whole, and the part's share. */
export function partSql(plan: PartPlan, language: Language): string {
  const whole = expression(plan.measures[0]!);
  const part = `${whole} FILTER (WHERE ${plan.part.map(conditionSql).join(' AND ')})`;
  const titles = partTitles(plan.measures[0]!, language).map(sqlName);
  const values = [part, whole, `CASE WHEN ${whole} > 0 THEN ${part} / ${whole} END`];
  return `SELECT ${values.map((value, at) => `${value} AS ${titles[at]}`).join(', ')}\n${fromSql(plan)}`;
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

function expression({ aggregate, column }: Measure): string {
  if (aggregate === 'rows') return 'count(*)';
  const name = sqlName(column.name);
  if (aggregate === 'distinct') return `count(DISTINCT ${name})`;
  // The median of decimals would be cut to their places: 1.5 for 1.5 and 1.6.
  if (aggregate === 'median') return `median(${name}::DOUBLE)`;
  // On another month's file there may be several rows, and then no single value.
  if (aggregate === 'only') return `CASE WHEN count(*) = 1 THEN max(${name}) END`;
  return `${FUNCTIONS[aggregate]}(${name})`;
}
