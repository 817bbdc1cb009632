import type { Language, Phrase } from '@app/core';
import { headersOf, type Result } from '../analyst.contract.js';
import type { Chart, ChartLayout, PlotlyFigure } from '../charts.contract.js';
import { formatNumber } from '../markdown.js';
import { barFigure, heatmapFigure, lineFigure, pieFigure, waterfallFigure } from './figures.js';
import { fewSlices, type Grid, gridOf, largestOnly, toValue } from './grid.js';
import { MAX_POINTS, MAX_SCATTER_POINTS } from './limits.js';
import { scatterFigure } from './scatter-figure.js';
import { frame } from './style.js';
import { chartTitle, scatterTitle, unsuitable } from './wording.js';

const FIGURES = {
  line: lineFigure,
  bar: barFigure,
  pie: pieFigure,
  heatmap: heatmapFigure,
  waterfall: waterfallFigure,
};

const CHANGES: Phrase = {
  en: 'After the first, each bar is the change from the last period that has data.',
  zh: '首柱为起始值，其后每柱为较上一个有数据期间的增减。',
};

interface Drawn {
  figure: PlotlyFigure;
  notes: Phrase[];
}

/** The `maxRows` to query with. A chart may need more rows than a stored result keeps. */
export function rowsNeeded({ type }: ChartLayout): number {
  return type === 'scatter' ? MAX_SCATTER_POINTS : MAX_POINTS;
}

/** Values that the chart cannot show truly, such as a negative slice, are a `bad_input` error. */
export function drawChart(result: Result, layout: ChartLayout, language: Language): Chart {
  const { type, y } = layout;
  if (!result.rows.some((row) => y.some((column) => toValue(row[column]) !== null))) {
    throw unsuitable({
      en: ['There is nothing to draw: no row that passes the filters has a value.', ...result.warnings].join(
        ' ',
      ),
      zh: ['没有可绘制的数据：符合条件的行中没有数值。', ...result.warnings].join(''),
    });
  }
  const { figure, notes } =
    type === 'scatter'
      ? drawPoints(result, layout, language)
      : drawGrid(result, layout, FIGURES[type], language);
  const title = result.title ?? titleOf(result, layout, language);
  const note = notes.map((phrase) => phrase[language]).join(language === 'zh' ? '' : ' ');
  return {
    type,
    title,
    ...(note && { note }),
    result: result.id,
    layout,
    figure: { data: figure.data, layout: { ...frame(title, note), ...figure.layout } },
  };
}

function drawPoints(result: Result, layout: ChartLayout, language: Language): Drawn {
  const rows = result.rows.slice(0, MAX_SCATTER_POINTS);
  const [drawn, all] = [formatNumber(rows.length), formatNumber(result.row_count)];
  const part: Phrase =
    rows.length === MAX_SCATTER_POINTS
      ? {
          en: `A sample of ${drawn} of the ${all} points is drawn.`,
          zh: `共 ${all} 个点，抽样绘制其中 ${drawn} 个。`,
        }
      : { en: `Only the first of the ${all} points are drawn.`, zh: `共 ${all} 个点，仅绘制靠前的部分。` };
  return {
    figure: scatterFigure({ ...result, rows }, layout, language),
    notes: rows.length < result.row_count ? [part] : [],
  };
}

function drawGrid(result: Result, layout: ChartLayout, draw: typeof lineFigure, language: Language): Drawn {
  if (result.rows.length < result.row_count) {
    throw unsuitable({
      en: `${formatNumber(result.row_count)} rows are too many to draw. Filter them, aggregate them, or take a longer period.`,
      zh: `${formatNumber(result.row_count)} 行数据太多，无法绘制。请先筛选、汇总，或改用更长的时间粒度。`,
    });
  }
  const whole = gridOf(result, layout, language);
  if (layout.type === 'pie') checkSlices(whole);
  const grid = layout.type === 'pie' ? fewSlices(whole, language) : largestOnly(whole, layout);

  const { x, y, color } = layout;
  const headers = headersOf(result);
  const [unit, ...otherUnits] = new Set(y.map((column) => result.units[column]));
  const sharedUnit = otherUnits.length === 0 && unit ? unit : undefined;
  // An axis has one format, so percentages beside other numbers stay fractions.
  const isPercentage = y.every((column) => layout.percent?.includes(column));
  const titles = {
    x: headers[x]!,
    y: y.length === 1 ? headers[y[0]!] : sharedUnit,
    color: color === undefined ? undefined : headers[color],
  };
  return {
    figure: draw({ ...grid, layout, titles, language, isPercentage }),
    notes: [...grid.notes, ...(layout.changes ? [CHANGES] : [])],
  };
}

function checkSlices({ labels, series }: Grid): void {
  const { values } = series[0]!;
  const negative = labels.find((_, at) => (values[at] ?? 0) < 0);
  if (negative !== undefined) {
    throw unsuitable({
      en: `A pie cannot show negative values, and that of ${negative} is negative. Use a bar chart or a waterfall.`,
      zh: `饼图无法表示负值，而“${negative}”为负数。请改用柱状图或瀑布图。`,
    });
  }
  if (!values.some(Boolean))
    throw unsuitable({
      en: 'Every value is zero, so a pie has no slices.',
      zh: '所有数值均为零，无法绘制饼图。',
    });
}

function titleOf({ columns }: Result, { type, x, y, color }: ChartLayout, language: Language): string {
  const named = (positions: number[]): string[] => positions.map((at) => columns[at]!);
  if (type === 'scatter') return scatterTitle(columns[x]!, columns[y[0]!]!, language);
  return chartTitle(named(y), named(color === undefined ? [x] : [x, color]), language);
}
