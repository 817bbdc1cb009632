import { type Language, type Phrase, sqlName, sqlString } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import { type Result, withUnit } from '../../analyst.contract.js';
import { formatNumber, formatValue, markdownTable } from '../../markdown.js';
import { listed, quoted } from '../../wording.js';
import { quantities } from '../statistics/measure.js';
import { compose, counted, cutNote } from '../statistics/reply.js';
import { COLUMN, listSql, selectList } from '../statistics/select-list.js';
import { EXAMPLE_ROWS, examplesTable, SHOWN_COLUMNS, type Subject } from './subject.js';

const METHOD: Phrase = {
  en: 'An outlier lies below the lower quartile or above the upper one by more than 1.5 times the distance between them (the IQR rule). It is unusual, and need not be wrong.',
  zh: '异常值按四分位距（IQR）法判定：低于下四分位数或高于上四分位数，且差距超过 1.5 倍四分位距。异常不一定是错误。',
};

const FIGURES: [sql: string, heading: Phrase][] = [
  [`count(*) FILTER (WHERE ${isOutlierSql('value', 'q1', 'q3')})`, { en: 'Outliers', zh: '异常值个数' }],
  ['min(value)', { en: 'Minimum', zh: '最小值' }],
  ['min(q1)', { en: 'First quartile', zh: '下四分位数' }],
  ['min(q2)', { en: 'Median', zh: '中位数' }],
  ['min(q3)', { en: 'Third quartile', zh: '上四分位数' }],
  ['max(value)', { en: 'Maximum', zh: '最大值' }],
  ['avg(value)', { en: 'Mean', zh: '平均值' }],
];

type Spread = [name: string, outliers: number, ...figures: (number | null)[]];

/** Floats cannot hold 0.1, so a value exactly on the fence gets a little room. */
function isOutlierSql(value: string, q1: string, q3: string): string {
  return `greatest(${q1} - ${value}, ${value} - ${q3}) > 1.5 * (${q3} - ${q1}) * (1 + 1e-9)`;
}

/** Ids and years have no outliers, unless the caller asks for them. */
function numberColumns({ columns, isChosen }: Subject): Column[] {
  return isChosen ? columns.filter(({ type }) => type === 'number') : quantities(columns);
}

/** One result for each scale, since a result's column cannot hold both 元 and 万元. */
export async function spreadsOf(subject: Subject): Promise<Result[]> {
  const { bench, table, from } = subject;
  const { language } = bench.task;
  const { columns } = bench.catalog.queryTables.find(({ name }) => name === table.name)!;
  const scales = new Map(columns.map(({ name, scale }) => [name, scale]));
  const numbers = numberColumns(subject);

  const results: Result[] = [];
  for (const scale of new Set(numbers.map(({ name }) => scales.get(name)))) {
    const alike = numbers.filter(({ name }) => scales.get(name) === scale);
    const title = { en: 'Spread and outliers of number columns', zh: '数值列的分布与异常值' }[language];
    results.push(await bench.query(spreadSql(alike, from, language), { title }));
  }
  return results;
}

function spreadSql(columns: Column[], from: string, language: Language): string {
  const names = columns.map(({ name, unit }) => sqlString(withUnit(name, unit))).join(', ');
  return `WITH cells AS NOT MATERIALIZED (
  SELECT unnest(range(${columns.length})) AS place, ${listSql(columns.map(({ name }) => `${sqlName(name)}::DOUBLE`))} AS value
  ${from}),
quartiles AS (
  SELECT place, quantile_cont(value, [0.25, 0.5, 0.75]) AS q FROM cells GROUP BY place),
marks AS (
  SELECT place, list_first(q) AS q1, list_median(q) AS q2, list_last(q) AS q3 FROM quartiles)
SELECT ${selectList(language, [`[${names}][place + 1]`, COLUMN], ...FIGURES)}
FROM cells JOIN marks USING (place)
GROUP BY place
ORDER BY place`;
}

function spreadTable(spreads: Result[], rows: Spread[], { bench, table }: Subject): string {
  const { language } = bench.task;
  const ids = listed(
    spreads.map(({ id }) => id),
    language,
  );
  const body = rows.slice(0, SHOWN_COLUMNS).map(([name, count, ...figures]) => {
    const column = table.columns.find((one) => one.name === name);
    return [
      name,
      formatNumber(count),
      ...figures.map((one) => (one === null ? '' : formatValue(one, column))),
    ];
  });
  return compose(language, markdownTable(spreads[0]!.columns, body), [
    rows.length > SHOWN_COLUMNS && {
      en: `The table is cut short. All columns are in ${ids}.`,
      zh: `表格只显示了一部分，全部列见结果 ${ids}。`,
    },
  ]);
}

export function numberSummary(spreads: Result[], subject: Subject): string {
  const { language } = subject.bench.task;
  const rows = spreads.flatMap((result) => result.rows as Spread[]);
  return rows.length > 0 ? compose(language, spreadTable(spreads, rows, subject), [METHOD]) : '';
}

/** `everyColumn` also lists the columns that have none. */
export function outliers(spreads: Result[], subject: Subject, everyColumn: boolean): string {
  const { language } = subject.bench.task;
  const all = spreads.flatMap((result) => result.rows as Spread[]).sort((a, b) => b[1] - a[1]);
  if (!all[0])
    return { en: 'There is no number column to check for outliers.', zh: '没有可检查异常值的数值列。' }[
      language
    ];

  const [name, count] = all[0];
  const found = all.filter(([, outliers]) => outliers > 0);
  const lead =
    count === 0
      ? { en: '**No outliers.**', zh: '**没有异常值**。' }
      : {
          en: `${quoted(name)} has **${counted(count, 'outlier')}**${found.length > 1 ? ', and no column has more' : ''}.`,
          zh: `${quoted(name)}有 **${formatNumber(count)} 个异常值**${found.length > 1 ? '，为各列中最多' : ''}。`,
        };
  const rows = everyColumn ? all : found;
  return compose(language, [lead, METHOD], rows.length > 0 && spreadTable(spreads, rows, subject));
}

/** The rows that hold an outlier, the farthest first. */
export async function outlierRows(subject: Subject): Promise<string> {
  const { bench, table, from } = subject;
  const { language } = bench.task;
  const names = numberColumns(subject).map(({ name }) => sqlName(name));
  if (names.length === 0) return '';
  // Among so many columns nearly every row holds one, and the query is slow.
  if (names.length > SHOWN_COLUMNS) {
    return { en: 'To see the rows, ask about fewer columns.', zh: '如需查看具体的行，请指定较少的列。' }[
      language
    ];
  }

  const quartiles = names.map((name, at) => `quantile_cont(${name}::DOUBLE, [0.25, 0.75]) AS __q${at}`);
  const tests = names.map((name, at) => isOutlierSql(name, `__q${at}[1]`, `__q${at}[2]`));
  const distances = names.map(
    (name, at) => `greatest(__q${at}[1] - ${name}, ${name} - __q${at}[2]) / (__q${at}[2] - __q${at}[1])`,
  );
  const result = await bench.query(
    `WITH quartiles AS (SELECT ${quartiles.join(', ')}\n${from})
SELECT ${table.columns.map(({ name }) => sqlName(name)).join(', ')}
FROM (SELECT * ${from}), quartiles
WHERE ${tests.join('\n  OR ')}
ORDER BY greatest(${distances.join(', ')}) DESC`,
    { title: { en: 'Rows that hold an outlier', zh: '含异常值的行' }[language] },
  );
  if (result.row_count === 0) return '';
  const heading = { en: 'The rows, the most unusual first:', zh: '含异常值的行（偏离最大的在前）：' };
  return compose(language, [heading], examplesTable(result), [cutNote(result, EXAMPLE_ROWS)]);
}
