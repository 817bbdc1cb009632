import { sqlName, sqlString, type Language } from '@app/core';
import { measuredColumns, type Measure, type Plan } from './plan.js';
import { measureTitle } from './wording.js';

const FUNCTIONS = { sum: 'sum', average: 'avg', max: 'max', min: 'min', only: 'max' };

/** Gives the groups, then the measures. */
export function answerSql({ table, measures, groups, ranking }: Plan, language: Language): string {
  const labels = groups.map(({ name }) => sqlName(name));
  const values = measures.map((one) => `${expression(one)} AS ${sqlName(measureTitle(one)[language])}`);
  const lines = [`SELECT ${[...labels, ...values].join(', ')}`, `FROM ${sqlName(table.name)}`];
  if (labels.length === 0) return lines.join('\n');

  lines.push(`GROUP BY ${labels.join(', ')}`);
  const [ranked] = measures.map(expression);
  const order = ranking ? [`${ranked} ${ranking.descending ? 'DESC' : 'ASC'} NULLS LAST`] : [];
  if (ranking?.places) {
    // Unlike LIMIT, rank() keeps every group that ties for the last place.
    lines.push(
      `HAVING ${ranked} IS NOT NULL`,
      `QUALIFY rank() OVER (ORDER BY ${order[0]}) <= ${ranking.places}`,
    );
  }
  lines.push(`ORDER BY ${[...order, ...labels].join(', ')}`);
  return lines.join('\n');
}

/** Gives the table's rows, then the empty cells of each measured column. */
export function coverageSql(plan: Plan, language: Language): string {
  const empties = measuredColumns(plan).map(({ name }) => {
    const title = { en: `Empty cells in ${name}`, zh: `${name}的空单元格数` }[language];
    return `count(*) - count(${sqlName(name)}) AS ${sqlName(title)}`;
  });
  const rows = `count(*) AS ${sqlName({ en: 'Rows', zh: '行数' }[language])}`;
  return `SELECT ${[rows, ...empties].join(', ')}\nFROM ${sqlName(plan.table.name)}`;
}

/** Gives the number of rows in which some text cell is one of `values`, whatever its case. */
export function rowsHoldingSql({ table }: Plan, values: string[]): string {
  const list = values.map((value) => sqlString(value.toLowerCase())).join(', ');
  const tests = table.columns
    .filter(({ type }) => type === 'text')
    .map(({ name }) => `lower(${sqlName(name)}) IN (${list})`);
  return `SELECT count(*)\nFROM ${sqlName(table.name)}\nWHERE ${tests.join(' OR ') || 'false'}`;
}

function expression({ aggregate, column }: Measure): string {
  if (aggregate === 'rows') return 'count(*)';
  const name = sqlName(column.name);
  return aggregate === 'distinct' ? `count(DISTINCT ${name})` : `${FUNCTIONS[aggregate]}(${name})`;
}
