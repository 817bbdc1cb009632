import type { Settings } from '@app/config';
import type { Chart } from '../charts.contract.js';

export function withHtml(chart: Chart, _settings: Settings): Chart {
  return chart;
}
