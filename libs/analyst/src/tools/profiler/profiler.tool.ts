import type { Tool } from '../tool.js';
import { type ProfilerInput, profilerInputSchema } from '../../tools.contract.js';

export class Profiler implements Tool<ProfilerInput> {
  readonly name = 'profiler';
  readonly description = '';
  readonly keywords = [];
  readonly input = profilerInputSchema;

  guess(): undefined {
    return undefined;
  }

  execute(): Promise<string> {
    return Promise.reject(new Error('Not built yet'));
  }
}
