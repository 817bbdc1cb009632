import type { Language } from '@app/core';
import { Decimal } from 'decimal.js';
import type { ChartLayout, PlotlyFigure } from '../charts.contract.js';
import { formatValue } from '../markdown.js';
import { type Grid, isOther, sumOf, type Value } from './grid.js';
import { TOP_BARS } from './limits.js';
import {
  colorAt,
  COLORS,
  labelAxis,
  PERCENT_TICKS,
  plain,
  RULE,
  symbolAt,
  valueAxis,
  widthOf,
  wrapped,
} from './style.js';

/** What a figure is made from. */
export interface Drawing extends Grid {
  layout: ChartLayout;
  titles: { x: string; y?: string; color?: string };
  language: Language;
  isPercentage: boolean;
}

// The width of all labels that fits side by side under upright bars.
const ROOM_FOR_LABELS = 100;
const SUBTOTAL = /[期年月季]末|余额|利润|毛利|净|[小合总]计|total|closing|ending|net|gross|profit|balance/i;

const shown = (value: Value, drawing: Drawing): string => (value === null ? '' : formatValue(value, drawing));

export function lineFigure(drawing: Drawing): PlotlyFigure {
  const { labels, series, titles } = drawing;
  return {
    data: series.map(({ values }, at) => ({
      ...seriesTrace(drawing, at),
      type: 'scatter',
      // A point between two gaps shows only by its mark.
      mode: labels.length <= 60 || values.includes(null) ? 'lines+markers' : 'lines',
      x: labels.map(plain),
      y: values,
      line: { width: 2, color: seriesColor(drawing, at) },
      marker: { size: labels.length <= 60 ? 7 : 3, symbol: symbolAt(at) },
    })),
    layout: {
      xaxis: labelAxis(titles.x, labels),
      yaxis: valueAxis(titles.y, drawing.isPercentage),
      showlegend: hasLegend(drawing),
    },
  };
}

export function barFigure(drawing: Drawing): PlotlyFigure {
  const { labels, series, titles, layout, language } = drawing;
  const widest = Math.max(...labels.map(widthOf));
  const horizontal = layout.horizontal ?? (widest > 10 && widest * labels.length > ROOM_FOR_LABELS);
  const [along, across] = horizontal ? ['y', 'x'] : ['x', 'y'];
  const bars = labels.length * series.length;
  const colors = labels.map((label) => (isOther(label, labels, language) ? COLORS.other : colorAt(0)));
  return {
    data: series.map(({ values }, at) => ({
      ...seriesTrace(drawing, at),
      type: 'bar',
      orientation: horizontal ? 'h' : 'v',
      [along]: labels.map(plain),
      [across]: values,
      marker: { color: hasLegend(drawing) ? seriesColor(drawing, at) : colors },
      ...(bars <= TOP_BARS + 1 && valueLabels(values.map((value) => shown(value, drawing)))),
      // Beyond the end of the longest bar, a narrow screen would cut its number short.
      ...(horizontal && { textposition: 'auto' }),
    })),
    layout: {
      [`${along}axis`]: { ...labelAxis(titles.x, labels), ...(horizontal && { autorange: 'reversed' }) },
      [`${across}axis`]: valueAxis(titles.y, drawing.isPercentage),
      barmode: 'group',
      bargap: bars < 4 ? 0.6 : 0.3,
      barcornerradius: 3,
      uniformtext: { mode: 'hide', minsize: 9 },
      showlegend: hasLegend(drawing),
      ...(horizontal && { height: Math.min(1200, 160 + labels.length * Math.max(34, 12 * series.length)) }),
    },
  };
}

export function pieFigure(drawing: Drawing): PlotlyFigure {
  const { labels, series, language } = drawing;
  const { name, values } = series[0]!;
  const colors = labels.map((label, at) => (isOther(label, labels, language) ? COLORS.other : colorAt(at)));
  const hasShortLabels = labels.every((label) => widthOf(label) <= 8);
  const pie = {
    type: 'pie',
    name: plain(name),
    labels: labels.map(plain),
    values,
    customdata: values.map((value) => shown(value, drawing)),
    hovertemplate: '%{label}<br>%{fullData.name}: %{customdata}<br>%{percent:.1%}<extra></extra>',
    text: labels.map(wrapped),
    texttemplate: hasShortLabels ? '%{text}<br>%{percent:.1%}' : '%{percent:.1%}',
    textposition: 'outside',
    hole: 0.45,
    sort: false,
    direction: 'clockwise',
    marker: { colors, line: { color: '#ffffff', width: 1 } },
  };
  return {
    data: [pie],
    layout: { height: hasShortLabels ? 400 : 520, margin: { t: 80, r: 56, b: 70, l: 56 }, showlegend: true },
  };
}

export function heatmapFigure(drawing: Drawing): PlotlyFigure {
  const { labels, series, titles, layout } = drawing;
  const names = series.map(({ name }) => name);
  const values = series.flatMap((one) => one.values);
  const isSigned = layout.correlation || values.some((value) => value !== null && value < 0);
  const text = (value: Value): string =>
    layout.correlation ? (value?.toFixed(2) ?? '') : shown(value, drawing);
  const shades = isSigned ? ['#c4510a', '#f4f4f2', '#17679a'] : ['#e8f3f8', '#62a9d1', '#124f78'];
  const heatmap = {
    type: 'heatmap',
    x: labels.map(plain),
    y: names.map(plain),
    z: series.map((one) => one.values),
    text: series.map((one) => one.values.map(text)),
    ...(labels.length <= 12 && { texttemplate: '%{text}' }),
    hovertemplate: '%{x}<br>%{y}<br><b>%{text}</b><extra></extra>',
    hoverongaps: false,
    xgap: 2,
    ygap: 2,
    colorscale: shades.map((shade, at) => [at / 2, shade]),
    ...(layout.correlation ? { zmin: -1, zmax: 1 } : isSigned && { zmid: 0 }),
    colorbar: {
      title: { text: plain(titles.y ?? ''), side: 'right' },
      thickness: 10,
      outlinewidth: 0,
      exponentformat: 'none',
      ...(drawing.isPercentage && PERCENT_TICKS),
    },
  };
  return {
    data: [heatmap],
    layout: {
      xaxis: labelAxis(layout.correlation ? undefined : titles.x, labels),
      yaxis: { ...labelAxis(titles.color, names), autorange: 'reversed' },
      height: Math.max(340, 160 + 30 * names.length),
    },
  };
}

export function waterfallFigure(drawing: Drawing): PlotlyFigure {
  const { labels, series, titles, layout, language } = drawing;
  const { values } = series[0]!;
  const steps = layout.changes ? changesIn(values) : stepsOf(labels, values);
  const last = layout.changes ? { en: 'End', zh: '期末' } : { en: 'Total', zh: '合计' };
  const names = [...labels];
  if (steps.at(-1)?.measure === 'relative') {
    names.push(labels.includes(last[language]) ? `= ${last[language]}` : last[language]);
    steps.push({
      measure: 'total',
      value: sumOf(steps.map(({ measure, value }) => (measure === 'total' ? 0 : value))),
    });
  }
  const texts = steps.map(
    ({ measure, value }) => (measure === 'relative' && value && value > 0 ? '+' : '') + shown(value, drawing),
  );
  const waterfall = {
    type: 'waterfall',
    x: names.map(plain),
    y: steps.map(({ value }) => value),
    measure: steps.map(({ measure }) => measure),
    customdata: texts,
    hovertext: names.map(plain),
    hovertemplate: '%{hovertext}<br><b>%{customdata}</b><extra></extra>',
    ...valueLabels(texts),
    increasing: { marker: { color: COLORS.rise } },
    decreasing: { marker: { color: COLORS.fall } },
    totals: { marker: { color: COLORS.total } },
    connector: { line: { color: RULE, width: 2 } },
  };
  return {
    data: [waterfall],
    layout: {
      xaxis: labelAxis(titles.x, names),
      yaxis: valueAxis(titles.y, drawing.isPercentage),
      uniformtext: { mode: 'hide', minsize: 9 },
    },
  };
}

interface Step {
  measure: 'absolute' | 'relative' | 'total';
  value: Value;
}

/** A row such as "Ending cash" that repeats the running total must not be added again. */
function stepsOf(labels: string[], values: Value[]): Step[] {
  let total = 0;
  return values.map((value, at) => {
    if (at > 1 && value === total && SUBTOTAL.test(labels[at]!)) return { measure: 'total', value };
    total = sumOf([total, value]);
    return { measure: 'relative', value };
  });
}

function changesIn(values: Value[]): Step[] {
  let previous: Value = null;
  return values.map((value) => {
    const from = previous;
    previous = value ?? previous;
    if (value === null) return { measure: 'relative', value };
    return from === null
      ? { measure: 'absolute', value }
      : { measure: 'relative', value: new Decimal(value).minus(from).toNumber() };
  });
}

function seriesTrace(drawing: Drawing, at: number): object {
  const { labels, series } = drawing;
  const { name, values } = series[at]!;
  return {
    name: plain(name),
    hovertext: labels.map(plain),
    customdata: values.map((value) => shown(value, drawing)),
    hovertemplate: '%{hovertext}<br>%{fullData.name}: <b>%{customdata}</b><extra></extra>',
  };
}

function seriesColor({ series, language }: Drawing, at: number): string {
  const names = series.map(({ name }) => name);
  return isOther(names[at]!, names, language) ? COLORS.other : colorAt(at);
}

const hasLegend = ({ series, layout }: Drawing): boolean => series.length > 1 || layout.color !== undefined;

const valueLabels = (text: string[]): object => ({ text, textposition: 'outside', cliponaxis: false });
