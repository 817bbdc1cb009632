import type { Chart } from '@app/analyst/charts.contract.js';
import type { ReactNode } from 'react';

export function Charts(_: { charts: Chart[] }): ReactNode {
  return null;
}
