import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { beforeAll, expect, test } from '@jest/globals';
import { scratchFolder } from '../../../../../test/support/storage.js';
import type { QueryTable } from '../query.js';
import { runQuery } from '../run-query.js';

const STORED = {
  orders: `(VALUES ('华东', 'a', 10, DATE '2025-01-05'), ('华东', 'a', 20, DATE '2025-02-05'), ('华南', 'b', 5, DATE '2025-03-05'), ('西北', 'c', 7, DATE '2025-03-09')) t(region, item, amount, sold)`,
  items: `(VALUES ('a', 1), ('b', 2), ('c', 3), ('d', 4)) t(item, price)`,
  owners: `(VALUES ('华东', 'x'), ('华东', 'y'), ('华南', 'z')) t(region, person)`,
};
const tables: QueryTable[] = [];
const run = (sql: string, timeoutMs?: number) =>
  runQuery({ sql, tables, maxRows: 10, memoryMb: 512, timeoutMs });

beforeAll(async () => {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  for (const [name, values] of Object.entries(STORED)) {
    const parquetPath = join(scratchFolder(), 'table.parquet');
    await connection.run(`COPY (FROM ${values}) TO '${parquetPath}'`);
    const names = (await connection.run(`FROM ${values}`)).columnNames();
    tables.push({
      name,
      columns: names.map((one) => ({ name: one, scale: 1 })),
      parts: [{ parquetPath, cells: names.map((column) => ({ column })) }],
    });
  }
  instance.closeSync();
});

const misspelt = { condition: `region = '华东区'`, near: ['华东', '华南', '西北'] };
const uneven = [
  { kind: 'dropped', table: 'orders', other: 'owners', rows: 4, count: 1 },
  { kind: 'repeated', table: 'orders', other: 'owners', rows: 4, count: 2 },
];

test.each<[string, object[]]>([
  [`SELECT sum(amount) FROM orders WHERE region = '华东区'`, [misspelt]],
  [`FROM orders WHERE region IN ('华南', '华东区')`, [misspelt]],
  [`FROM orders WHERE region <> '华东区'`, [misspelt]],
  [`FROM orders WHERE (region = '华东区') IS NOT TRUE`, [misspelt]],
  [`WITH t AS (FROM orders) SELECT sum(amount) FILTER (region = '华东区') FROM t`, [misspelt]],
  [`FROM orders WHERE region LIKE '%华东区%'`, [{ near: misspelt.near }]],
  [`FROM orders WHERE year(sold) = 2024`, [{ range: ['2025-01-05', '2025-03-09'] }]],
  [
    `FROM orders WHERE sold >= DATE '2025-01-10' AND sold < DATE '2025-02-01'`,
    [{ range: ['2025-01-05', '2025-03-09'] }],
  ],
  [
    `FROM orders WHERE region = '华南' AND amount > 10`,
    [{ condition: `(region = '华南') AND (amount > 10)` }],
  ],
  ['SELECT sum(amount) FROM orders JOIN owners USING (region)', uneven],
  ['SELECT sum(o.amount) FROM owners w, orders o WHERE o.region = w.region', uneven],
  [
    'WITH j AS (FROM orders o LEFT JOIN owners w ON o.region = w.region) SELECT count(*) FROM j',
    [uneven[1]!],
  ],
  [`SELECT sum(amount) FROM orders WHERE region = '华东'`, []],
  ['FROM orders WHERE amount IS NULL', []],
  ['SELECT sum(amount * 2) FROM items JOIN orders USING (item)', []],
  ['SELECT sum(amount * price) FROM orders JOIN items USING (item)', []],
  ['FROM orders a JOIN orders b ON a.amount = b.amount + 10', []],
  ['FROM range(1, 3) c(m) LEFT JOIN orders ON month(sold) = m', []],
  ['SELECT amount / total FROM orders, (SELECT sum(price) AS total FROM items)', []],
  ['FROM (SELECT rank() OVER (ORDER BY amount) AS place FROM orders) WHERE place > 15', []],
  [`FROM orders o WHERE EXISTS (FROM items i WHERE i.item = o.item AND o.region = '华东')`, []],
])('%s', async (sql, findings) => {
  expect((await run(sql)).findings).toMatchObject(findings);
});

test('a query with no time left for probes stands, and says that it was not checked', async () => {
  expect(await run(`SELECT count(*) FROM orders WHERE region = '华东'`, 0)).toMatchObject({
    rows: [[2]],
    findings: [{ kind: 'unchecked' }],
  });
});

test("a column's values are asked of the data only where they are not known", async () => {
  const orders = tables[0]!;
  const known = ['华东', '华南', '西北', 'x'.repeat(81)];
  const columns = orders.columns.map((one) =>
    one.name === 'region' ? { ...one, values: known.toReversed() } : one,
  );
  const job = { sql: 'SELECT region, item, amount FROM orders', maxRows: 10, memoryMb: 512 };
  expect((await runQuery({ ...job, tables: [{ ...orders, columns }] })).domains).toEqual([
    ['西北', '华南', '华东'],
    ['a', 'b', 'c'],
  ]);
});
