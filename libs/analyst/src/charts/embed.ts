import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import type { Settings } from '@app/config';
import { type Chart, PLOTLY_PATH } from '../charts.contract.js';
import { chartHtml, DRAW_SCRIPT, escapeHtml } from './html.js';

/** The fragment loads Plotly from this server, since a copy in each chart would add 5 MB to a reply. */
export function withHtml(chart: Chart, settings: Settings): Chart {
  const plotly = escapeHtml(addressOf(settings) + PLOTLY_PATH);
  const script = chart.figure ? `<script src="${plotly}" onload="${escapeHtml(DRAW_SCRIPT)}"></script>` : '';
  return { ...chart, html: `<div>${chartHtml(chart)}${script}</div>` };
}

function addressOf({ publicUrl, host, port }: Settings): string {
  const name = ['0.0.0.0', '::'].includes(host) ? hostname() : isIPv6(host) ? `[${host}]` : host;
  return publicUrl ?? `http://${name}:${port}`;
}
