import { join } from 'node:path';
import { TextPool } from '@app/sheets/grid/text-pool.js';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { scratchFolder } from '../../../../test/support/storage.js';
import { writeParquet } from './write-parquet.js';

const connection = await (await DuckDBInstance.create()).connect();
afterAll(() => connection.closeSync());

const DAY_MICROS = 86_400_000_000;
const whole = (min, max) => fc.bigInt({ min: BigInt(min), max: BigInt(max) }).map(Number);
const numeric = (form, scale?) => (cells) => ({
  form,
  scale,
  numbers: Float64Array.from(cells, (cell) => cell ?? NaN),
});
function textual(cells) {
  const texts = new TextPool();
  texts.add('of another column');
  return {
    form: 'text',
    texts,
    ids: Int32Array.from(cells, (cell) => (cell === null ? -1 : texts.add(cell))),
  };
}

/** By DuckDB's name of the type: any value of it, the column that holds such values, and DuckDB's value as one. */
const FORMS: Record<string, [fc.Arbitrary<unknown>, (cells) => any, (value) => unknown]> = {
  VARCHAR: [fc.string({ unit: 'grapheme', minLength: 1 }), textual, String],
  BIGINT: [whole(-1e15, 1e15), numeric('decimal', 0), Number],
  'DECIMAL(18,2)': [whole(-1e15, 1e15), numeric('decimal', 2), ({ value }) => Number(value)],
  'DECIMAL(38,8)': [
    fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }),
    (bigints) => ({ form: 'wide', bigints, scale: 8 }),
    ({ value }) => value,
  ],
  DOUBLE: [fc.double({ noNaN: true }), numeric('float'), Number],
  DATE: [whole(-719_162, 2_932_896), numeric('date'), ({ days }) => days],
  TIMESTAMP: [whole(-3e16, 2.5e17), numeric('datetime'), ({ micros }) => Number(micros)],
  TIME: [whole(0, DAY_MICROS - 1), numeric('time'), ({ micros }) => Number(micros)],
  BOOLEAN: [fc.constantFrom(0, 1), numeric('boolean'), Number],
};
const TYPES = Object.keys(FORMS);
const anyCell = (type) => fc.option(FORMS[type][0], { freq: 3 });
const path = join(scratchFolder(), 'table.parquet');

async function expectRoundTrip(table: Record<string, unknown[]>) {
  const types = Object.keys(table);
  const names = types.map((type) => `列 "${type}"`);
  const columns = types.map((type, at) => ({ name: names[at], values: FORMS[type][1](table[type]) }));
  const rows = table[types[0]].length;
  writeParquet(path, columns, rows);

  const stored = await connection.runAndReadAll('FROM read_parquet($1)', [path]);
  expect([stored.columnNames(), stored.columnTypes().map(String)]).toEqual([names, types]);
  expect(stored.currentRowCount).toBe(rows);
  stored.getColumns().forEach((values, at) => {
    const cells = values.map((value) => (value === null ? null : FORMS[types[at]][2](value)));
    const wrong = cells.findIndex((cell, row) => !Object.is(cell, table[types[at]][row]));
    expect([types[at], wrong, cells[wrong]]).toEqual([types[at], -1, undefined]);
  });
}

const tableOf = (cells: (type: string) => any) =>
  Object.fromEntries(TYPES.map((type) => [type, cells(type)]));

it('is read back by DuckDB, for any values of every form', async () => {
  const anyTable = fc
    .integer({ min: 1, max: 70 })
    .chain((rows) =>
      fc.record(tableOf((type) => fc.array(anyCell(type), { minLength: rows, maxLength: rows }))),
    );
  await fc.assert(fc.asyncProperty(anyTable, expectRoundTrip), { seed: 1, numRuns: 60 });
});

it.each([
  ['no rows', () => []],
  ['nothing but nulls', () => Array(9).fill(null)],
  ['no nulls', (type) => fc.sample(FORMS[type][0], { seed: 1, numRuns: 16 })],
])('keeps the types of a table with %s', (_, cells) => expectRoundTrip(tableOf(cells)));

it('spreads a long table over row groups, of which one may be all nulls', async () => {
  await expectRoundTrip(
    tableOf((type) => {
      const cells = fc.sample(anyCell(type), { seed: 1, numRuns: 101 });
      return Array.from({ length: 245_763 }, (_, row) =>
        row > 122_000 && row < 245_760 ? null : cells[row % 101],
      );
    }),
  );
  const groups = await connection.runAndReadAll('SELECT num_row_groups FROM parquet_file_metadata($1)', [
    path,
  ]);
  expect(groups.getRows()).toEqual([[3n]]);
});

it.each([256, 257, 65_536, 65_537])('numbers %d different texts in one page', (count) =>
  expectRoundTrip({ VARCHAR: Array.from({ length: count + 3 }, (_, row) => `第${row % count}`) }),
);
