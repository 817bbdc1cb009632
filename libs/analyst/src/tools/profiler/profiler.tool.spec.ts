import { beforeAll, expect, it } from '@jest/globals';
import { catalogOf, useTool } from '../../../../../test/support/tool-bench.js';
import { callsByKeywords } from '../toolbox.js';

let orders;
const profile = (input, language = 'en') => useTool(orders, 'profiler', input, language);

beforeAll(async () => {
  orders = await catalogOf([
    'Order ID,Region,Sales（万元）,Fee（元）',
    '1,East,10,3',
    '2,East,11,',
    '2,East,11,',
    '3,,12,4',
    '3,West,13,4',
    '9000,West,500,5',
  ]);
});

it('finds missing values, duplicates and outliers, and leaves ids out of the outliers', async () => {
  const { reply, results } = await profile({});
  expect(reply).toContain('“Fee（元）” has **2 missing values** (33.33%)');
  expect(reply).toContain('**1 duplicate row** (16.67%)');
  expect(reply).toContain('“Sales（万元）” has **1 outlier**. ');
  expect(reply).toContain('1.5 times');
  expect(reply).toContain('**6 rows** and **4 columns**');
  expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
});

it('judges duplicates by the chosen columns', async () => {
  const { reply } = await profile({ check: 'duplicates', columns: ['Order ID'] }, 'zh');
  expect(reply).toContain('有 **2 行重复**（33.33%）');
});

it('lists the rows that hold an outlier', async () => {
  const { results } = await profile({ check: 'outliers' });
  expect(results.at(-1)!.rows).toEqual([[9000, 'West', 500, 5]]);
});

it('checks only the rows that pass the filters, and refuses when there are none', async () => {
  const inRegion = (region) => profile({ filters: [{ column: 'Region', values: [region] }] });
  expect((await inRegion('West')).reply).toMatch(/No values are missing[^]*No duplicate rows[^]*No outliers/);
  await expect(inRegion('South')).rejects.toThrow(/no rows.*Region = South/);
});

it('gives an overview of a single column of text', async () => {
  const { reply } = await useTool(await catalogOf(['Name', 'a', 'b']), 'profiler', { check: 'overview' });
  expect(reply).toContain('**2 rows** and a single column');
});

it('keeps its reply short and its queries few on 500 columns', async () => {
  const line = (cell) => Array.from({ length: 500 }, (_, at) => cell(at)).join(',');
  const rows = [1, 2, 2, 3, 4, 900].map((row) => line((at) => (at % 5 === row ? '' : row * 7 + at)));
  const { reply, results } = await useTool(
    await catalogOf([line((at) => `m${at}x`), ...rows]),
    'profiler',
    {},
  );
  expect(results).toHaveLength(4);
  expect(results[0]!.row_count).toBe(500);
  expect(reply).toContain('cut short');
  expect(reply.length).toBeLessThan(4000);
});

it.each([
  ['数据质量如何', { check: 'all' }],
  ['有缺失或重复吗', { check: 'all' }],
  ['Any outliers in sales?', { check: 'outliers', columns: ['Sales（万元）'] }],
  ['Are there duplicate order IDs?', { check: 'duplicates', columns: ['Order ID'] }],
])('guesses what %s wants', (question, input) => {
  expect(callsByKeywords(question, orders)).toMatchObject([{ name: 'profiler', input }]);
});
