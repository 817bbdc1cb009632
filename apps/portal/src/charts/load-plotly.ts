import { PLOTLY_PATH, type PlotlyFigure } from '@app/analyst/charts.contract.js';
import i18next from 'i18next';

/** The part of Plotly that we call. */
export interface Plotly {
  react(element: HTMLElement, figure: PlotlyFigure & { config: object }): Promise<unknown>;
  purge(element: HTMLElement): void;
}

/** Plotly weighs several times as much as the portal, so it is fetched when the first chart is shown. */
export function loadPlotly(): Promise<Plotly> {
  return new Promise((resolve, reject) => {
    const script = document.createElement('script');
    script.src = PLOTLY_PATH;
    script.onload = () => resolve((window as unknown as { Plotly: Plotly }).Plotly);
    script.onerror = () => reject(new Error(i18next.t('charts.notLoaded')));
    document.head.append(script);
  });
}
