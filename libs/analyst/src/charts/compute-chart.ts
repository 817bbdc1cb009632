import type { Language } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Result } from '../analyst.contract.js';
import type { ChartLayout } from '../charts.contract.js';
import { isDate } from '../column-roles.js';
import { describeConditions } from '../selection/filters.js';
import { checkGrain } from '../selection/periods.js';
import type { ChartInput } from '../tools.contract.js';
import type { Workbench } from '../workbench.js';
import { type Axes, correlated, isTime, naturalAggregate, naturalPeriod, pickAxes } from './axes.js';
import { correlationSql, groupedSql, pointCountSql, pointsSql, type Source } from './chart-sql.js';
import { rowsNeeded } from './draw-chart.js';
import { chartTitle, measureName, periodName, scatterTitle, unsuitable } from './wording.js';

/** A result, and how to draw it. */
export interface Computed {
  result: Result;
  layout: ChartLayout;
  /** For a scatter: the rows that give no point. */
  rowsLeftOut?: number;
}

const CHANGE = /增减|变化|变动|涨跌|change|increase|decrease|delta/i;

export function computeChart(input: ChartInput, source: Source, bench: Workbench): Promise<Computed> {
  const columns = correlated(input, source.columns);
  if (columns) return correlations(columns, source, bench);
  const axes = pickAxes(input, source.columns);
  return input.type === 'scatter' ? points(axes, source, bench) : groups(input, axes, source, bench);
}

/** Over time, "the changes in sales" are differences between periods, unless the column holds changes itself. */
export function showsChanges({ type }: ChartInput, { x, y }: Axes, question: string): boolean {
  return (
    type === 'waterfall' && isTime(x) && CHANGE.test(question) && !y.some(({ name }) => CHANGE.test(name))
  );
}

async function groups(input: ChartInput, axes: Axes, source: Source, bench: Workbench): Promise<Computed> {
  const { language } = bench.task;
  const { type, horizontal, period } = input;
  const { x, y, color } = axes;
  const aggregate = input.aggregate ?? naturalAggregate(type, y);
  const changes = showsChanges(input, axes, bench.question);
  if (type === 'waterfall' && !changes && aggregate !== 'sum' && aggregate !== 'count') {
    throw unsuitable({
      en: 'A waterfall adds its steps up, so it takes sums or counts.',
      zh: '瀑布图会把各项累加，因此只能使用合计或计数。',
    });
  }

  const keys = color ? [x, color] : [x];
  if (period) for (const key of keys) checkGrain(key, period);
  const measures = (y.length > 0 ? y : [undefined]).map((column) =>
    measureName(aggregate, column?.name, language),
  );
  const keyNames = keys.map((key) =>
    isDate(key) ? periodName(period ?? naturalPeriod(key), key.name, language) : key.name,
  );
  const title = chartTitle(measures, keyNames, language);
  const layout: ChartLayout = {
    type,
    x: 0,
    y: measures.map((_, at) => keys.length + at),
    ...(color && { color: 1 }),
    ...(isTime(x) && { timeline: true }),
    ...(type === 'bar' && { horizontal }),
    ...(changes && { changes }),
  };
  const result = await bench.query(groupedSql(source, { ...axes, type, aggregate, period }, language), {
    title: qualified(title, source, language),
    maxRows: rowsNeeded(layout),
  });
  return { result, layout };
}

async function points(axes: Axes, source: Source, bench: Workbench): Promise<Computed> {
  const { language } = bench.task;
  const layout: ChartLayout = { type: 'scatter', x: 0, y: [1], ...(axes.color && { color: 2 }) };
  const result = await bench.query(pointsSql(source, axes, language), {
    title: qualified(scatterTitle(axes.x.name, axes.y[0]!.name, language), source, language),
    maxRows: rowsNeeded(layout),
  });
  bench.limitEvidence(result, 0);
  const counts = await bench.query(pointCountSql(source, axes, language), {
    title: { en: 'The points of the scatter plot', zh: '散点图的点数' }[language],
  });
  return { result, layout, rowsLeftOut: Number(counts.rows[0]!.at(-1)) };
}

async function correlations(columns: Column[], source: Source, bench: Workbench): Promise<Computed> {
  const { language } = bench.task;
  const title = { en: 'Pearson correlations', zh: '皮尔逊相关系数矩阵' }[language];
  const result = await bench.query(correlationSql(source, columns, language), {
    title: qualified(title, source, language),
  });
  return { result, layout: { type: 'heatmap', x: 0, y: columns.map((_, at) => at + 1), correlation: true } };
}

function qualified(title: string, { conditions }: Source, language: Language): string {
  if (conditions.length === 0) return title;
  const filters = describeConditions(conditions, language);
  return language === 'zh' ? `${title}（${filters}）` : `${title} (${filters})`;
}
