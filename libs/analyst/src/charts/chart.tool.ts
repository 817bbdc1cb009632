import { sqlName } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Catalog } from '../catalog.js';
import { findColumn, selectRows } from '../selection/select.js';
import type { Tool } from '../tools/tool.js';
import { type ChartInput, chartInputSchema } from '../tools.contract.js';
import type { Workbench } from '../workbench.js';
import { isMeasure, isTime, pickAxes } from './axes.js';
import { type Computed, computeChart, showsChanges } from './compute-chart.js';
import { describeChart, fitsTable } from './describe-chart.js';
import { drawChart } from './draw-chart.js';
import { asTable, columnsOf, findResult, holdsPeriods, requireComputed } from './earlier-result.js';
import { guessChart } from './guess-chart.js';
import { withPercentages } from './percentages.js';
import { sourceName } from './source-name.js';
import { unsuitable } from './wording.js';

export class ChartTool implements Tool<ChartInput> {
  readonly name = 'chart';
  readonly description =
    'Draws a line, bar, pie, scatter, heatmap or waterfall chart under your report. ' +
    'From a table: {"type": "bar", "x": "Region", "y": ["Sales"], "aggregate": "sum", "color": "Product"}. ' +
    'From a result of yours: {"type": "line", "result": "r1"}. A heatmap with no x shows correlations.';
  readonly keywords = [
    ...'图表 画图 作图 绘图 绘制 画一 画个 画出 可视化 柱状 柱形 条形图 饼图 饼状 环形图 折线 曲线图 趋势图 走势图'.split(
      ' ',
    ),
    ...'对比图 占比图 结构图 散点 热力 热图 瀑布'.split(' '),
    ...'chart plot graph visualize visualise visualization visualisation scatter scatterplot heatmap waterfall'.split(
      ' ',
    ),
    'heat map',
  ];
  readonly input = chartInputSchema;

  guess(question: string, catalog: Catalog): ChartInput | undefined {
    return guessChart(question, catalog);
  }

  async execute(input: ChartInput, bench: Workbench): Promise<string> {
    const { language } = bench.task;
    const earlier = bench.results.length;
    const [source, found] = await (input.result
      ? fromResult(input.result, input, bench)
      : fromTable(input, bench));
    const computed = withPercentages(found, bench.originsOf(found.result), bench.catalog);
    const chart = drawChart(computed.result, computed.layout, language);
    if (bench.results.length > earlier && !fitsTable(computed)) bench.limitEvidence(computed.result, 0);

    // A model often asks again for the chart that the question's keywords have drawn.
    const drawn = JSON.stringify(chart.figure);
    if (!bench.charts.some(({ figure }) => JSON.stringify(figure) === drawn)) bench.charts.push(chart);
    return describeChart(chart, computed, source, language);
  }
}

async function fromTable(input: ChartInput, bench: Workbench): Promise<[string, Computed]> {
  const { table, conditions } = selectRows(input, bench.catalog);
  const source = { from: sqlName(table.name), columns: table.columns, conditions };
  return [sourceName(table.name, bench.catalog), await computeChart(input, source, bench)];
}

/** Draws the rows as they are, unless they have to be filtered, aggregated or sampled first. */
async function fromResult(id: string, input: ChartInput, bench: Workbench): Promise<[string, Computed]> {
  const result = findResult(id, bench.results);
  const columns = columnsOf(result);
  const { type, horizontal, filters, aggregate } = input;
  const axes = pickAxes({ ...input, ...namesInResult(input, columns) }, columns);
  const position = (column: Column): number => columns.indexOf(column);

  const origins = bench.originsOf(result);
  const drawn = [...(type === 'scatter' ? [axes.x] : []), ...axes.y].map(position);
  for (const at of drawn.length > 0 ? drawn : [position(axes.x)]) requireComputed(result, at, origins[at]!);

  const isCut = type === 'scatter' && result.rows.length < result.row_count && result.language === 'sql';
  if (filters.length === 0 && !aggregate && !isCut && axes.y.length > 0) {
    const layout = {
      type,
      x: position(axes.x),
      y: axes.y.map(position),
      ...(axes.color && { color: position(axes.color) }),
      ...((isTime(axes.x) || holdsPeriods(result, position(axes.x))) && { timeline: true }),
      ...(type === 'bar' && { horizontal }),
      ...(showsChanges(input, axes, bench.question) && { changes: true }),
    };
    return [result.id, { result, layout }];
  }
  if (result.language !== 'sql') {
    throw unsuitable({
      en: 'A result of Python is drawn as it is. Filter and aggregate it in Python first.',
      zh: 'Python 的结果只能按原样绘制，请先在 Python 中筛选和汇总。',
    });
  }
  const conditions = filters.map((filter) => ({ ...filter, column: findColumn(filter.column, columns) }));
  const named = { ...input, x: axes.x.name, y: axes.y.map(({ name }) => name), color: axes.color?.name };
  return [result.id, await computeChart(named, { from: asTable(result), columns, conditions }, bench)];
}

/** A query lists its labels first. A matrix, such as one of correlations, is drawn whole. */
function namesInResult({ type, x, y, color }: ChartInput, [first, ...rest]: Column[]): Partial<ChartInput> {
  const isLabelled =
    type !== 'scatter' && first && rest.length > 0 && ![color, ...(y ?? [])].includes(first.name);
  const measures = rest.filter(isMeasure).map(({ name }) => name);
  const isMatrix = type === 'heatmap' && !color && measures.length === rest.length;
  return { x: x ?? (isLabelled ? first.name : undefined), y: y ?? (isMatrix ? measures : undefined) };
}
