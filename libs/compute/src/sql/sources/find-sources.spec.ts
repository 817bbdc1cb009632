import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { scratchFolder } from '../../../../../test/support/storage.js';
import type { QueryTable } from '../query.js';
import { runQuery } from '../run-query.js';
import { findSources } from './find-sources.js';

const folder = scratchFolder();

async function store(name: string, rows: string): Promise<QueryTable> {
  const parquetPath = join(folder, `${name}.parquet`);
  const instance = await DuckDBInstance.create();
  const values = `(VALUES ${rows}) t(region, kind, amount)`;
  await (
    await instance.connect()
  ).run(`
    COPY (SELECT region::VARCHAR AS region, kind, amount::BIGINT AS amount, row_number() OVER () + 1 AS __row FROM ${values}) TO '${parquetPath}'`);
  instance.closeSync();
  const names = ['region', 'kind', 'amount'];
  return {
    name,
    columns: names.map((one) => ({ name: one, scale: 1 })),
    parts: [{ parquetPath, cells: names.map((column) => ({ column })) }],
  };
}

/** The source of the last cell in one row of a query's result. */
async function trace(sql: string, tables: QueryTable[], pick = 0) {
  const job = { sql, tables, maxRows: 100, memoryMb: 512 };
  const { rows } = await runQuery({ ...job, timeoutMs: 0 });
  const cells = rows[pick % rows.length];
  return (
    cells && { figure: cells.at(-1), source: await findSources({ ...job, cells, column: cells.length - 1 }) }
  );
}

let tables: QueryTable[];
beforeAll(async () => {
  tables = [
    await store('df', `('East', 1, 10), ('East', 2, 20), ('West', 1, 5), (NULL, 2, 7), ('East', 1, NULL)`),
    await store('other', `('East', 1, 1), ('East', 2, 2)`),
  ];
});

const TOTALS = 'WITH t AS (SELECT region, sum(amount) AS s FROM df GROUP BY 1)';

test.each<[string, number[] | string]>([
  ['SELECT count(*) FROM df;', [2, 3, 4, 5, 6]],
  ['SELECT count(amount) FROM df WHERE kind = 1 AND amount < 9007199254740993 AND amount > 1e0', [2, 4]],
  ['SELECT sum(amount) / count(*) FROM df WHERE kind = 1', [2, 4, 6]],
  ['SELECT count_if(amount > 7) FROM df', [2, 3]],
  ['SELECT sum(CASE WHEN kind = 2 THEN 1 ELSE 0 END) FROM df', [3, 5]],
  ['SELECT median(amount) FROM df WHERE kind = 2', [3, 5]],
  [`SELECT count(*) FROM df WHERE region = 'None'`, []],
  ['FROM df ORDER BY amount DESC LIMIT 1', [3]],
  ['SELECT (SELECT sum(amount) FROM df WHERE kind = 2)', [3, 5]],
  ['SELECT sum(amount) AS s, s * 2 FROM df WHERE kind = 2', [3, 5]],
  ['WITH df AS (FROM df WHERE kind = 2) SELECT sum(amount) FROM df', [3, 5]],
  [`${TOTALS} SELECT max(s) FROM t`, [2, 3]],
  [`${TOTALS} SELECT region, lag(s) OVER (ORDER BY s) FROM t ORDER BY s DESC`, [5]],
  [`${TOTALS} SELECT a.region, b.s FROM t a JOIN t b ON a.s = b.s + 2`, [4]],
  [`${TOTALS} SELECT region, s / sum(s) OVER () FROM t ORDER BY 1`, [2, 3, 4, 5, 6]],
  [`${TOTALS} SELECT region, s / lag(s) OVER (ORDER BY s) - 1 FROM t ORDER BY s DESC`, [2, 3, 5, 6]],
  [`${TOTALS} SELECT arg_max(s, region) FROM t`, [4]],
  ['SELECT amount / (SELECT sum(amount) FROM df) FROM df WHERE amount = 5', 'combined'],
  ['SELECT sum(df.amount) / (SELECT sum(amount) FROM df) FROM df JOIN other USING (region)', 'repeated'],
  [`${TOTALS} SELECT count(*) FROM t`, 'not_followed'],
  ['SELECT count(*) - count(amount) FROM df', [6]],
  ['SELECT count(*) FROM df, (SELECT max(kind) AS top FROM df) WHERE kind = top', [3, 5]],
  [`${TOTALS} SELECT t.s FROM (SELECT 'West' AS r) CROSS JOIN range(1) LEFT JOIN t ON region = r`, [4]],
  ['SELECT count(*) FROM (SELECT DISTINCT region FROM df)', 'not_followed'],
  ['SELECT count(*), kind FROM df GROUP BY ALL', 'not_followed'],
  ['SELECT sum(df.amount) FROM df JOIN other USING (region)', 'repeated'],
  ['SELECT sum(amount) FROM (FROM df UNION ALL FROM other)', 'several_tables'],
  ['SELECT kind FROM df', 'ambiguous'],
  ['SELECT sum(amount * random()) FROM df', 'not_repeatable'],
])('%s comes from %p', async (sql, expected) => {
  const { source } = (await trace(sql, tables))!;
  expect('rows' in source ? source.rows.map(({ row }) => row) : source.unknown).toEqual(expected);
});

test('the rows that are shown add up to the figure', async () => {
  const row = fc.tuple(
    fc.constantFrom(`'a'`, `'A'`, `'b'`, 'NULL'),
    fc.nat(3),
    fc.option(fc.integer({ min: -999, max: 999 })),
  );
  const query = fc.record({
    key: fc.constantFrom('region', 'upper(region)', 'kind % 2', `CASE WHEN amount > 0 THEN 'in' END`),
    by: fc.constantFrom('1', 'k', 'ALL'),
    where: fc.constantFrom('', 'WHERE kind > 0', `WHERE region IS DISTINCT FROM 'b'`),
    measure: fc.constantFrom(
      'sum(amount)',
      'coalesce(sum(amount) FILTER (kind < 2), 0)',
      'sum(CASE WHEN kind <> 1 THEN amount ELSE 0 END)',
    ),
    wrapper: fc.constantFrom(
      '$',
      'SELECT * FROM ($) ORDER BY s DESC, k LIMIT 2',
      'WITH t(a, b) AS ($) SELECT a, round(b, 2) FROM t',
      "WITH t AS ($) SELECT k::VARCHAR, s FROM t UNION ALL SELECT 'all', sum(s) FROM t",
      'WITH t AS ($), r AS (SELECT *, row_number() OVER (ORDER BY s, k) AS n FROM t) SELECT n > 1, sum(s) FROM r GROUP BY 1',
      'SELECT k, sum(s) OVER (ORDER BY k) FROM ($)',
    ),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { minLength: 4, maxLength: 20 }),
      query,
      fc.nat(),
      async (rows, parts, pick) => {
        const table = await store('made', rows.map((cells) => `(${cells.map(String).join()})`).join());
        const inner = `SELECT ${parts.key} AS k, ${parts.measure} AS s FROM made ${parts.where} GROUP BY ${parts.by}`;
        const traced = await trace(parts.wrapper.replace('$', inner), [table], pick);
        fc.pre(traced !== undefined);
        const { figure, source } = traced;
        if (!('rows' in source)) throw new Error(source.unknown);
        expect(source.rows.reduce((sum, { row }) => sum + rows[row - 2]![2]!, 0)).toBe(Number(figure));
      },
    ),
    { seed: 1, numRuns: 15 },
  );
}, 120_000);
