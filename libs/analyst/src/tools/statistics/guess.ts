import type { Column } from '@app/sheets/reading.contract.js';
import type { Catalog, CatalogTable } from '../../catalog.js';
import { addsUp } from '../../column-roles.js';
import type { Aggregate, Period, StatisticsInput } from '../../tools.contract.js';
import { quantities } from './measure.js';
import { type Mentions, mentionsIn, mentionsOf } from './mentions.js';
import { bestTimeColumns, isTimeColumn } from './timeline.js';

type Kind = StatisticsInput['kind'];

/** The first kind that a question speaks of is the one to compute. */
export const KEYWORDS: [Kind, string[]][] = [
  ['year_on_year', ['同比', '去年同期', '上年同期', 'yoy', ...hyphenated('year on year', 'year over year')]],
  [
    'period_on_period',
    [
      '环比',
      'mom',
      'qoq',
      ...hyphenated('month on month', 'month over month', 'quarter on quarter', 'quarter over quarter'),
    ],
  ],
  ['correlation', ['相关', 'correlation', 'correlate', 'correlated']],
  ['share', ['占比', '结构', '比重', '构成', '份额', 'share', 'proportion', 'composition', 'breakdown']],
  ['trend', ['趋势', '走势', 'trend', 'over time']],
];

const PERIODS: [Period, RegExp][] = [
  ['day', /[每按逐][日天]|\b(daily|(by|per|each) day)\b/],
  ['month', /[每按逐各]个?月|月度|月[同环]比|\b(month|monthly|mom)\b/],
  ['quarter', /季|\b(quarter|quarterly|qoq|q[1-4])\b/],
  ['year', /[每按逐各历]年|年度|\b(annual|yearly|(by|per|each) year)\b/],
];
const AGGREGATES: [Aggregate, RegExp][] = [
  ['mean', /平均|均值|\b(average|mean)\b/],
  ['count', /[笔条个行人次单]数|\b(count|number of)\b/],
];

function hyphenated(...phrases: string[]): string[] {
  return phrases.flatMap((phrase) => [phrase, phrase.replaceAll(' ', '-')]);
}

/** Takes no filter from the question. The reply says which rows it covers, and the model can ask for others. */
export function guessStatistics(question: string, catalog: Catalog): StatisticsInput | undefined {
  return mentionsIn(question, catalog)
    .map((mentions) => {
      const kind = kindIn(mentions.words);
      if (!kind) return undefined;
      const long = kind !== 'share' && kind !== 'correlation' && longerTable(mentions.table, catalog);
      return guessFor(kind, long ? mentionsOf(long, question) : mentions);
    })
    .find((input) => input !== undefined);
}

function kindIn(words: string): Kind | undefined {
  const holds = (keyword: string): boolean =>
    /^[a-z]/.test(keyword)
      ? new RegExp(`(?<![a-z])${keyword}s?(?![a-z])`).test(words)
      : words.includes(keyword);
  return KEYWORDS.find(([, keywords]) => keywords.some(holds))?.[0];
}

/** The long table that has periods which this one lacks. */
function longerTable(table: CatalogTable, catalog: Catalog): CatalogTable | undefined {
  const [long] = catalog.longTablesOf(table);
  return long && (long.sources.length > 1 || !table.columns.some(isTimeColumn)) ? long : undefined;
}

function guessFor(
  kind: Kind,
  { table: { name: table, columns }, named, words }: Mentions,
): StatisticsInput | undefined {
  const [all, asked] = [quantities(columns), quantities(named)];
  if (kind === 'correlation') {
    const chosen = asked.length > 0 ? asked.slice(0, 30).map(({ name }) => name) : undefined;
    return all.length > 1 ? { table, filters: [], kind, aggregate: 'sum', columns: chosen } : undefined;
  }

  const [said] = AGGREGATES.find(([, pattern]) => pattern.test(words)) ?? [];
  const value = said === 'count' ? undefined : (asked[0] ?? all.find(addsUp) ?? all[0]);
  const aggregate = value ? (said ?? (addsUp(value) ? 'sum' : 'mean')) : 'count';
  const common = { table, filters: [], kind, value: value?.name, aggregate };
  const [period] = PERIODS.find(([, pattern]) => pattern.test(words)) ?? [];
  const dates = bestTimeColumns(columns);
  const date = dates.find((column) => named.includes(column)) ?? dates[0];
  const by = named.find(isCategory);

  if (kind !== 'share') return date && { ...common, date: date.name, period, by: by?.name };
  if (aggregate === 'mean') return undefined;
  if (!by && date && period) return { ...common, by: date.name, period };
  const split =
    by ?? named.find(isTimeColumn) ?? columns.find((column) => isCategory(column) && column.distinct > 1);
  return split && { ...common, by: split.name };
}

function isCategory(column: Column): boolean {
  return (column.type === 'text' || column.type === 'boolean') && !isTimeColumn(column);
}
