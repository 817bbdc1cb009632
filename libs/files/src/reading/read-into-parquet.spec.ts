import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { readIntoParquet } from './read-into-parquet.js';

async function read(lines: string[]) {
  const outputFolder = await mkdtemp(join(process.env.TEST_SCRATCH!, "it's-"));
  const path = join(outputFolder, 'original');
  await writeFile(path, lines.join('\n'));
  const [table] = (
    await readIntoParquet({ path, name: '订单 2025.csv', corrections: { tables: [] }, outputFolder })
  ).reading.tables;
  return { table, parquet: join(outputFolder, table.parquet) };
}

it('writes typed Parquet, and describes it in exact text', async () => {
  const { table, parquet } = await read([
    'id,"the ""qty""",price,ratio,day,at,time,paid',
    '007,1,$0.10,0.3333333333333333,2025-03-01,2025-03-01 09:30,09:30,true',
    '008,,$0.20,0.5,2025-03-02,2025-03-02 10:00,10:00,false',
  ]);

  const connection = await (await DuckDBInstance.create()).connect();
  const stored = await connection.runAndReadAll('FROM read_parquet($1)', [parquet]);
  connection.closeSync();
  expect(stored.columnNames()).toEqual([...table.columns.map(({ name }) => name), '__row']);
  expect(stored.getColumns().at(-1)).toEqual([2n, 3n]);
  expect(stored.columnTypes().join(' ')).toBe(
    'VARCHAR BIGINT DECIMAL(18,2) DOUBLE DATE TIMESTAMP TIME BOOLEAN BIGINT',
  );

  expect(table).toMatchObject({ name: 'df_订单_2025', sheet: '订单 2025', range: 'A1:H3', rows: 2 });
  expect(table.preview[1]).toEqual([
    '008',
    null,
    '0.20',
    '0.5',
    '2025-03-02',
    '2025-03-02 10:00:00',
    '10:00:00',
    'false',
  ]);
  expect(table.columns.slice(0, 3)).toMatchObject([
    { name: 'id', type: 'text', nulls: 0, distinct: 2, min: '007', max: '008' },
    { name: 'the "qty"', type: 'number', nulls: 1, distinct: 1, min: '1', max: '1', sum: '1' },
    {
      name: 'price',
      type: 'number',
      unit: '$',
      nulls: 0,
      distinct: 2,
      min: '0.10',
      max: '0.20',
      sum: '0.30',
    },
  ]);
});

it('previews five rows of a table of any width', async () => {
  const names = Array.from({ length: 20 }, (_, at) => `c${19 - at}`);
  const { table } = await read([names.join(), ...Array(7).fill(names.map((_, at) => at).join())]);
  expect(table.preview).toHaveLength(5);
  expect(table.columns.map(({ sum }) => Number(sum))).toEqual(names.map((_, at) => at * 7));
});

it('sums money to the cent, however large', async () => {
  const money = (cents: bigint) => `${cents / 100n}.${String(cents % 100n).padStart(2, '0')}`;
  const amounts = fc.array(fc.bigInt({ min: 0n, max: 10n ** 20n }), { minLength: 1 });
  const property = fc.asyncProperty(amounts, async (cents) => {
    const { table } = await read(['amount', ...cents.map(money)]);
    expect(table.columns[0].sum).toBe(money(cents.reduce((sum, amount) => sum + amount)));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
