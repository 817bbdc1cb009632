import { PLOTLY_PATH, type PlotlyFigure } from '@app/analyst/charts.contract.js';
import i18next from 'i18next';
import { styleNonce } from '../shell/style-nonce.js';

/** The part of Plotly that we call. */
export interface Plotly {
  react(element: HTMLElement, figure: PlotlyFigure & { config: object }): Promise<unknown>;
  purge(element: HTMLElement): void;
}

// Plotly adds these two <style> elements with no nonce, unless it finds them. The second is for maps, which we never draw.
const STYLE_IDS = [
  'plotly.js-style-global',
  '17ae9e42e4fa3e7c06fe95ec91b1119e5a4c05dc79afabe050bbaba88da47580',
];

/** Plotly weighs several times as much as the portal, so it is fetched when the first chart is shown. */
export function loadPlotly(): Promise<Plotly> {
  for (const id of STYLE_IDS.filter((one) => !document.getElementById(one)))
    document.head.append(Object.assign(document.createElement('style'), { id, nonce: styleNonce }));
  return new Promise((resolve, reject) => {
    const script = document.createElement('script');
    script.src = PLOTLY_PATH;
    script.onload = () => resolve((window as unknown as { Plotly: Plotly }).Plotly);
    script.onerror = () => reject(new Error(i18next.t('charts.notLoaded')));
    document.head.append(script);
  });
}
