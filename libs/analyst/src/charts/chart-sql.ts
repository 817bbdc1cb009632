import { type Language, sqlName, sqlString } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import { isDate } from '../column-roles.js';
import { type Condition, whereSql } from '../selection/filters.js';
import { periodSql } from '../selection/periods.js';
import { aggregateSql } from '../selection/select.js';
import type { Aggregate, ChartType, Period } from '../tools.contract.js';
import { type Axes, isTime, naturalPeriod } from './axes.js';
import { MAX_COLORS, MAX_HEATMAP_SIDE, MAX_SCATTER_POINTS, MAX_SLICES, TOP_BARS } from './limits.js';
import { BLANK, measureName, OTHER, THE_REST } from './wording.js';

/** The rows that a chart is computed from. */
export interface Source {
  /** A table's quoted name, or a query in brackets. */
  from: string;
  columns: Column[];
  conditions: Condition[];
}

export interface Grouping extends Axes {
  type: ChartType;
  aggregate: Aggregate;
  period?: Period;
}

/** One key of a GROUP BY. */
interface Key {
  label: string;
  order: string[];
  /** The named query that `label` and `order` refer to. */
  helper?: string;
}

/** Up to `all` groups are shown as they are. Of more, the `top` largest are. */
interface Cut {
  top: number;
  all: number;
  /** A group that is never merged, as a test of its size. */
  orSize?: string;
}

const atMost = (all: number): Cut => ({ top: all - 1, all });
const CUTS: Partial<Record<ChartType, Cut>> = {
  bar: { top: TOP_BARS, all: TOP_BARS },
  waterfall: { top: TOP_BARS, all: TOP_BARS },
  // A negative slice has to be refused, so it may not hide in "Other".
  pie: { ...atMost(MAX_SLICES), orSize: '< 0' },
  heatmap: atMost(MAX_HEATMAP_SIDE),
};

/** "Other" is a group of the source's own rows, so its mean, maximum and minimum are as right as any group's. */
export function groupedSql(source: Source, grouping: Grouping, language: Language): string {
  const { type, x, y, color, aggregate, period } = grouping;
  const measures = y.length > 0 ? y : [undefined];
  const size = aggregateSql(aggregate, y[0]);
  const keyOf = (column: Column, cut: Cut | undefined, name: string): Key => {
    if (!cut) return sequenceKey(source, column, period, name);
    const key = largestKey(
      source,
      labelSql(column, period, language),
      type === 'waterfall' ? `abs(${size})` : size,
      cut,
      name,
      language,
    );
    if (type === 'waterfall' && name === 'x') return inFileOrder(source, key, column);
    const hasOwnOrder = type !== 'pie' && (column.type === 'number' || isDate(column));
    return hasOwnOrder ? { ...key, order: [`${key.order[0]} IS NULL`, `min(${sqlName(column.name)})`] } : key;
  };

  const keys = [keyOf(x, isTime(x) && type !== 'pie' ? undefined : CUTS[type], 'x')];
  if (color) keys.push(keyOf(color, atMost(type === 'heatmap' ? MAX_HEATMAP_SIDE : MAX_COLORS), 'color'));
  const items = [
    ...keys.map(({ label }, at) => `${label} AS ${sqlName([x, color][at]!.name)}`),
    ...measures.map(
      (column) =>
        `${aggregateSql(aggregate, column)} AS ${sqlName(measureName(aggregate, column?.name, language))}`,
    ),
  ];
  return `${withSql(keys)}SELECT ${items.join(',\n  ')}
${rowsSql(source)}
GROUP BY ${color ? '1, 2' : '1'}
ORDER BY ${keys.flatMap(({ order }) => order).join(', ')}`;
}

/** Every point, shuffled the same way each time, so that the first rows are a fair sample. */
export function pointsSql(source: Source, axes: Axes, language: Language): string {
  const { x, y, color } = axes;
  const key =
    color &&
    largestKey(
      source,
      labelSql(color, undefined, language),
      'count(*)',
      atMost(MAX_COLORS),
      'color',
      language,
    );
  const items = [x, ...y].map(({ name }) => sqlName(name));
  return `${withSql(key ? [key] : [])}SELECT ${[...items, ...(key ? [`${key.label} AS ${sqlName(color.name)}`] : [])].join(', ')}
${rowsSql(source, isPoint(axes))}
ORDER BY hash(row_number() OVER ())`;
}

/** How many points there are, how many are drawn, and how many rows give none. */
export function pointCountSql(source: Source, axes: Axes, language: Language): string {
  const names = { en: ['Points', 'Drawn', 'Rows that lack a value'], zh: ['点数', '绘制点数', '缺值行数'] }[
    language
  ];
  const [points, drawn, lacking] = names.map(sqlName);
  return `SELECT count(*) FILTER (${isPoint(axes)}) AS ${points},
  (SELECT count(*) FROM (${rowsSql(source, isPoint(axes))} LIMIT ${MAX_SCATTER_POINTS})) AS ${drawn},
  count(*) FILTER (NOT (${isPoint(axes)})) AS ${lacking}
${rowsSql(source)}`;
}

export function correlationSql(source: Source, columns: Column[], language: Language): string {
  const heading = sqlName({ en: 'Correlation', zh: '相关系数' }[language]);
  const names = columns.map(({ name }) => sqlName(name));
  return columns
    .map(({ name }, row) => {
      const cells = names.map((other) => `nullif(corr(${names[row]}, ${other}), 'NaN') AS ${other}`);
      return `SELECT ${sqlString(name)} AS ${heading}, ${cells.join(', ')}\n${rowsSql(source)}`;
    })
    .join('\nUNION ALL\n');
}

function largestKey(
  source: Source,
  label: string,
  size: string,
  cut: Cut,
  name: string,
  language: Language,
): Key {
  const [top, other] = [`top_${name}`, sqlString(OTHER[language])];
  const kept = [
    `__place <= ${cut.top}`,
    ...(cut.all > cut.top ? [`count(*) OVER () <= ${cut.all}`] : []),
    ...(cut.orSize ? [`${size} ${cut.orSize}`] : []),
  ];
  return {
    helper: `${top} AS (
  SELECT ${label} AS __name, row_number() OVER (ORDER BY ${size} DESC, __name) AS __place
  ${rowsSql(source)}
  GROUP BY 1 QUALIFY ${kept.join(' OR ')})`,
    label: `CASE WHEN ${label} IN (SELECT __name FROM ${top}) THEN ${label}
    WHEN ${other} IN (SELECT __name FROM ${top}) THEN ${sqlString(THE_REST[language])} ELSE ${other} END`,
    order: [`min((SELECT __place FROM ${top} WHERE __name = ${label}))`],
  };
}

/** Time is neither ranked nor merged. */
function sequenceKey(source: Source, column: Column, period: Period | undefined, name: string): Key {
  const value = sqlName(column.name);
  if (isDate(column)) return { label: periodSql(value, period ?? naturalPeriod(column)), order: ['1'] };
  if (column.type !== 'text') return { label: value, order: ['1'] };

  const { helper, place } = filePlaces(source, column, name);
  // 2月 comes before 10月, and Feb before Apr.
  const calendar = [
    `min(${value}) IS NULL`,
    `regexp_extract(min(${value}), '\\d{4}')`,
    `regexp_extract_all(min(${value}), '\\d+')::DOUBLE[]`,
    `try_strptime(left(min(${value}), 3), '%b')`,
  ];
  return { label: value, helper, order: [...(isTime(column) ? calendar : []), place] };
}

/** The steps of a waterfall tell a story in the order that they were written. */
function inFileOrder(source: Source, key: Key, column: Column): Key {
  const { helper, place } = filePlaces(source, column, 'x');
  return { ...key, helper: `${key.helper},\n${helper}`, order: [`${key.order[0]} IS NULL`, place] };
}

function filePlaces(source: Source, column: Column, name: string): { helper: string; place: string } {
  const value = sqlName(column.name);
  return {
    helper: `first_${name} AS (
  SELECT __name, min(__place) AS __place
  FROM (SELECT ${value} AS __name, row_number() OVER () AS __place ${rowsSql(source)}) GROUP BY 1)`,
    place: `min((SELECT __place FROM first_${name} WHERE __name = ${value}))`,
  };
}

function labelSql(column: Column, period: Period | undefined, language: Language): string {
  const name = sqlName(column.name);
  const text = isDate(column)
    ? periodSql(name, period ?? naturalPeriod(column))
    : name + (column.type === 'text' ? '' : '::VARCHAR');
  return `coalesce(${text}, ${sqlString(BLANK[language])})`;
}

const isPoint = ({ x, y }: Axes): string =>
  [x, ...y].map(({ name }) => `${sqlName(name)} IS NOT NULL`).join(' AND ');

const rowsSql = ({ from, conditions }: Source, ...tests: string[]): string =>
  `FROM ${from}${whereSql(conditions, ...tests)}`;

function withSql(keys: Key[]): string {
  const helpers = keys.flatMap(({ helper }) => helper ?? []);
  return helpers.length > 0 ? `WITH ${helpers.join(',\n')}\n` : '';
}
