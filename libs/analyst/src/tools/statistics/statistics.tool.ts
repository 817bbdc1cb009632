import type { Tool } from '../tool.js';
import { type StatisticsInput, statisticsInputSchema } from '../../tools.contract.js';

export class Statistics implements Tool<StatisticsInput> {
  readonly name = 'statistics';
  readonly description = '';
  readonly keywords = [];
  readonly input = statisticsInputSchema;

  guess(): undefined {
    return undefined;
  }

  execute(): Promise<string> {
    return Promise.reject(new Error('Not built yet'));
  }
}
