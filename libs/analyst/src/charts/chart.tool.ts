import type { Tool } from '../tools/tool.js';
import { type ChartInput, chartInputSchema } from '../tools.contract.js';

export class ChartTool implements Tool<ChartInput> {
  readonly name = 'chart';
  readonly description = '';
  readonly keywords = [];
  readonly input = chartInputSchema;

  guess(): undefined {
    return undefined;
  }

  execute(): Promise<string> {
    return Promise.reject(new Error('Not built yet'));
  }
}
