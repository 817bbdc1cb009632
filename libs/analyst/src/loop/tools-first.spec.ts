import { runQuery } from '@app/compute/sql/run-query.js';
import { AppError } from '@app/core';
import { expect, test } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { catalogOf } from '../../../../test/support/tool-bench.js';
import { Workbench } from '../workbench.js';
import { runToolsFirst } from './tools-first.js';

Logger.overrideLogger(false);

const TOO_SLOW = new AppError('bad_input', 'QUERY_TIMEOUT', { en: 'Too slow.', zh: '超时。' });

/** A bench whose queries fail, but for the first `working`. */
async function benchWith(fault: Error, working: number, signal = new AbortController().signal) {
  const catalog = await catalogOf(['region,amount', 'East,1', 'West,2']);
  const task: any = { language: 'en', signal, emit: () => {}, once: (_key, work) => work() };
  const runner: any = {
    run: (job) => (working-- > 0 ? runQuery({ ...job, memoryMb: 512 }) : Promise.reject(fault)),
  };
  return new Workbench('Bar chart of amount by region', catalog, task, runner, null as any);
}

test.each<[Error, number, unknown[]]>([
  [TOO_SLOW, 0, []],
  [TOO_SLOW, 1, [expect.stringContaining('Too slow.')]],
  [new Error('A worker died.'), 1, [expect.stringContaining('the tool failed')]],
])('after %s in query %d, the question goes on to the model', async (fault, working, findings) => {
  const bench = await benchWith(fault, working);
  expect(await runToolsFirst(bench)).toEqual(findings);
  expect(bench.lastFailure).toBeUndefined();
});

test('a cancelled task does not go on', async () => {
  const bench = await benchWith(new Error('Cancelled'), 0, AbortSignal.abort());
  await expect(runToolsFirst(bench)).rejects.toThrow('Cancelled');
});
