import type { Language } from '@app/core';
import { headersOf, type Result } from '../analyst.contract.js';
import type { ChartLayout, PlotlyFigure } from '../charts.contract.js';
import { inLegendOrder, isOther, toValue } from './grid.js';
import { MAX_COLORS } from './limits.js';
import { colorAt, COLORS, plain, symbolAt, valueAxis } from './style.js';
import { BLANK, OTHER } from './wording.js';

/** Drawn as SVG, since WebGL needs `eval`, which our pages forbid, and does not print. */
export function scatterFigure(
  result: Result,
  { x, y, color, percent }: ChartLayout,
  language: Language,
): PlotlyFigure {
  const headers = headersOf(result);
  const nameOf = (row: Result['rows'][number]): string =>
    color === undefined ? '' : String(row[color] ?? BLANK[language]);
  const all = inLegendOrder([...new Set(result.rows.map(nameOf))], language);
  const names = all.length > MAX_COLORS ? [...all.slice(0, MAX_COLORS - 1), OTHER[language]] : all;
  const isDense = result.rows.length > 500;

  const data = names.map((name, at) => {
    const rows = result.rows.filter(
      (row) => (names.includes(nameOf(row)) ? nameOf(row) : OTHER[language]) === name,
    );
    return {
      type: 'scatter',
      mode: 'markers',
      name: plain(name),
      // What is no number is a date.
      x: rows.map((row) => toValue(row[x]) ?? row[x]),
      y: rows.map((row) => toValue(row[y[0]!])),
      meta: [headers[x]!, headers[y[0]!]!].map(plain),
      hovertemplate: '%{meta[0]}: <b>%{x}</b><br>%{meta[1]}: <b>%{y}</b><extra>%{fullData.name}</extra>',
      marker: {
        color: isOther(name, names, language) ? COLORS.other : colorAt(at),
        symbol: symbolAt(at),
        size: isDense ? 5 : 9,
        opacity: isDense ? 0.55 : 0.8,
      },
    };
  });
  return {
    data,
    layout: {
      // Years are common on this axis.
      xaxis: { ...valueAxis(headers[x], percent?.includes(x)), separatethousands: false },
      yaxis: valueAxis(headers[y[0]!], percent?.includes(y[0]!)),
      showlegend: color !== undefined,
    },
  };
}
