import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { catalogOf, useTool } from '../support/tool-bench.js';

const TABLES = 6;

const sometimesEmpty = (cell: fc.Arbitrary<string | number>) => fc.option(cell, { nil: '', freq: 15 });
const cents = (min: number, max: number) => fc.integer({ min, max }).map((value) => (value / 100).toFixed(2));

// Few rows over three years leave months empty, and refunds make some bases negative.
const row = fc
  .tuple(
    sometimesEmpty(
      fc.nat(1100).map((days) => new Date(Date.UTC(2023, 0, 1 + days)).toISOString().slice(0, 10)),
    ),
    sometimesEmpty(fc.constantFrom('East', 'West', 'North')),
    sometimesEmpty(
      fc.oneof(
        { arbitrary: cents(-300_000, 900_000), weight: 9 },
        { arbitrary: fc.constant('0'), weight: 1 },
      ),
    ),
    sometimesEmpty(
      fc.oneof({ arbitrary: cents(100, 5000), weight: 20 }, { arbitrary: cents(0, 900_000), weight: 1 }),
    ),
    fc.integer({ min: 1, max: 40 }),
  )
  .map((cells) => cells.join(','));
const table = fc
  .tuple(fc.array(row, { minLength: 40, maxLength: 400, size: 'max' }), fc.nat(5))
  .map(([rows, repeated]) => ['date,region,amount,price,units', ...rows, ...rows.slice(0, repeated)]);
const tables = fc.sample(fc.noBias(table), { seed: 20250301, numRuns: TABLES });

const byPandas = JSON.parse(
  execFileSync(
    process.env.SANDBOX_PYTHON || 'python3',
    [fileURLToPath(new URL('expected.py', import.meta.url))],
    {
      input: JSON.stringify(tables.map((lines) => lines.join('\n'))),
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    },
  ),
);

const numbers = (cells) => cells.map((cell) => (cell === null ? null : Number(cell)));
const near = (values) => values.map((value) => (value === null ? null : expect.closeTo(value, 6)));

function expectRows(rows, expected) {
  expect(rows).toHaveLength(Object.keys(expected).length);
  expect(Object.fromEntries(rows.map(([label, ...cells]) => [label, numbers(cells)]))).toEqual(
    Object.fromEntries(Object.entries(expected).map(([label, values]) => [label, near(values)])),
  );
}

describe.each(tables.map((lines, at) => ({ lines, at, expected: byPandas[at] })))(
  'generated table $at',
  ({ lines, at, expected }) => {
    let catalog;
    const use = (name, input) => useTool(catalog, name, input, at % 2 ? 'zh' : 'en');
    beforeAll(async () => {
      catalog = await catalogOf(lines);
    });

    // Each table takes its turn of the combinations, so that all are tried.
    it.each(Object.keys(expected.growth).filter((_, index) => index % TABLES === at))('%s', async (key) => {
      const [kind, period, aggregate, by] = key.split(' ');
      const { rows } = await use('statistics', {
        kind,
        period,
        aggregate,
        value: 'amount',
        by: by || undefined,
      });
      const figures = rows.map((cells) => {
        const [label, value, , base, change, rate] = by ? cells.toSpliced(1, 1) : cells;
        return [by ? `${label}${cells[1]}` : label, value, base, change, rate];
      });
      expectRows(figures, expected.growth[key]);
    });

    it('trend', async () => {
      const { results } = await use('statistics', { kind: 'trend', value: 'amount', period: 'month' });
      const [, slope, , first, , last, , , peak, , low] = results.at(-1)!.rows[0]!;
      expect(numbers([slope, first, last, peak, low])).toEqual(near(expected.trend));
    });

    it('shares', async () => {
      const { rows } = await use('statistics', { kind: 'share', value: 'amount', by: 'region' });
      expectRows(
        rows.map((cells) => cells.slice(0, 3)),
        expected.shares,
      );
    });

    it('correlation', async () => {
      const { results } = await use('statistics', { kind: 'correlation' });
      expectRows(results[1]!.rows, expected.correlation);
    });

    it('profile', async () => {
      const [columns, duplicates, , spreads] = (await use('profiler', {})).results;
      expectRows(columns!.rows, expected.columns);
      expect(duplicates!.rows[0]).toEqual(near(expected.duplicates));
      expectRows(spreads!.rows, expected.spreads);
    });
  },
);
