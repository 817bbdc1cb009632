import { type Chart, PLOTLY_CONFIG, type PlotlyFigure, withoutTitle } from '../charts.contract.js';

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Draws each chart of a page that is not drawn yet. It holds no data, so it is the same for every page. */
export const DRAW_SCRIPT = `for (const plot of document.querySelectorAll('[data-atrium-figure]')) {
  const figure = JSON.parse(plot.dataset.atriumFigure);
  delete plot.dataset.atriumFigure;
  const locale = /^zh/.test(document.documentElement.lang) ? 'zh' : 'en-US';
  Plotly.newPlot(plot, figure.data, figure.layout, { ...${JSON.stringify(PLOTLY_CONFIG)}, locale });
}`;

/** A chart under its caption. An interactive one waits for Plotly and `DRAW_SCRIPT`. */
export function chartHtml({ title, note, figure, image = '' }: Chart): string {
  const caption = `<strong>${escapeHtml(title)}</strong>${note ? `<br><small>${escapeHtml(note)}</small>` : ''}`;
  const picture = figure
    ? plotHtml(figure)
    : `<img src="${escapeHtml(image)}" alt="${escapeHtml(title)}" style="max-width:100%">`;
  return `<figure style="margin:0"><figcaption>${caption}</figcaption>${picture}</figure>`;
}

/** A responsive plot fills its element, and gives it no height of its own. */
function plotHtml(figure: PlotlyFigure): string {
  // In single quotes, JSON's own quotes need no escape.
  const json = JSON.stringify(withoutTitle(figure)).replace(/[&<>']/g, escapeHtml);
  return `<div style="height:${Number(figure.layout.height)}px" data-atrium-figure='${json}'></div>`;
}
