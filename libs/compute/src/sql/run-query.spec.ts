import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkFigures } from '@app/figures';
import { DuckDBInstance } from '@duckdb/node-api';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { scratchFolder } from '../../../../test/support/storage.js';
import type { QueryTable } from './query.js';
import { runQuery } from './run-query.js';

const folder = scratchFolder();
const [own, other] = [join(folder, 'own.parquet'), join(folder, 'other.parquet')];
const columns = [
  { name: 'region', scale: 1 },
  { name: 'amount', scale: 1, unit: '$' },
  { name: 'age', scale: 1 },
  { name: '预算万元', scale: 1e4, unit: '万元' },
];
const parts = [{ parquetPath: own, cells: columns.map(({ name }) => ({ column: name })) }];
const tables: QueryTable[] = [{ name: 'df', parts, columns }];

const run = (sql: string) => runQuery({ sql, tables, maxRows: 1000, memoryMb: 512 });

beforeAll(async () => {
  const instance = await DuckDBInstance.create();
  await (
    await instance.connect()
  ).run(`
    COPY (SELECT region, amount::DECIMAL(18, 2) AS amount, age, 预算万元, 7 AS __row
          FROM (VALUES ('East', 1200.10, 20, 12), ('East', 300.20, 41, 30), ('West', 99, 70, 8), ('North', 400.70, 33, 5))
            t(region, amount, age, 预算万元)) TO '${own}';
    COPY (SELECT 'secret' AS word) TO '${other}';`);
  instance.closeSync();
});

describe('a result', () => {
  test('keeps money exact, also in a product too large for the stored width', async () => {
    const { rows } = await run(
      'SELECT sum(amount), max(amount * 100000000 * amount * 100000000), count(*) FROM df',
    );
    expect(rows).toEqual([['2000.00', '14402400100000000000000.0000', 4]]);
  });

  test('is plain JSON, with no number for a division by zero', async () => {
    const { columns, rows } = await run(
      `SELECT 1 / 0 AS a, 2 AS a, DATE '2025-03-01', 9007199254740993, [1, 2]`,
    );
    expect(new Set(columns).size).toBe(5);
    expect(rows).toEqual([[null, 2, '2025-03-01', '9007199254740993', '[1, 2]']]);
  });

  test("shows only the table's own columns", async () => {
    expect((await run('FROM df')).columns).toEqual(['region', 'amount', 'age', '预算万元']);
  });

  test.each([
    ['sum(预算万元)', '万元'],
    ['round(avg(预算万元) - min(预算万元), 1)', '万元'],
    ['sum(amount) / count(*)', '$'],
    ['coalesce(max(amount), 0)', '$'],
    ['sum(预算万元) * 10000', undefined],
    ['sum(amount) * 7.2', undefined],
    ['max(amount) / sum(amount)', undefined],
    ['variance(amount)', undefined],
    ['corr(amount, amount)', undefined],
    ['count(amount)', undefined],
  ])('gives %s the unit %s', async (expression, unit) => {
    expect((await run(`SELECT ${expression} FROM df`)).origins[0]!.unit).toBe(unit);
  });

  test('holds 1,000 rows and counts them all', async () => {
    const { rows, rowCount } = await run('FROM range(54321) ORDER BY 1 DESC; -- the largest first');
    expect([rows.length, rows[0], rows.at(-1), rowCount]).toEqual([1000, [54320], [53321], 54321]);
  });

  test.each([
    'FROM DF;',
    'DESCRIBE df',
    'SUMMARIZE main.df',
    `FROM df PIVOT (sum(amount) FOR region IN ('East', 'West'))`,
    'WITH RECURSIVE n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 3) FROM n',
    'WITH a AS (FROM df), b AS (FROM a) SELECT 1e999 FROM b',
  ])('comes from %s', async (sql) => {
    expect((await run(sql)).rowCount).toBeGreaterThan(0);
  });

  test.each([
    ['SELECT amuont FROM df', /amuont[^]*amount/],
    ['SELEC 1', /syntax error/],
    ['SELECT region::INT FROM df', /Could not convert/],
    [`FROM range(1000000) t(i) WHERE i < 900000 OR error('late fault')`, /late fault/],
  ])('of %s is an error that names the cause', (sql, cause) => expect(run(sql)).rejects.toThrow(cause));
});

test.each([
  '',
  'SELECT 1; SELECT 2',
  'DROP VIEW df',
  'SET threads = 8',
  'PRAGMA version',
  'SHOW TABLES',
  `COPY (SELECT 1) TO '${own}' (use_tmp_file false)`,
  `COPY df TO '${join(folder, 'copy.csv')}'`,
  `ATTACH '${join(folder, 'copy.db')}'`,
  `FROM '${other}'`,
  `FROM read_parquet('${other}')`,
  `SELECT (SELECT word FROM read_parquet('${other}')) FROM df`,
  `FROM query('SELECT 1')`,
  `FROM enable_logging(storage = 'memory')`,
  `SELECT current_setting('allowed_paths')`,
  'FROM information_schema.tables',
  'WITH duckdb_views AS (FROM duckdb_views) FROM duckdb_views',
  'FROM (WITH duckdb_views AS (SELECT 1) FROM duckdb_views), duckdb_views',
])('%p is refused, and nothing is written', async (sql) => {
  const before = readFileSync(own);
  await expect(run(sql)).rejects.toMatchObject({ code: 'SQL_REFUSED' });
  expect(readFileSync(own).equals(before)).toBe(true);
  expect(['copy.csv', 'copy.db'].filter((name) => existsSync(join(folder, name)))).toEqual([]);
});

describe('as evidence', () => {
  async function verdicts(sql: string, report: string) {
    const results = [{ id: 'r1', ...(await run(sql)) }];
    return checkFigures(report, { results, question: '', names: [], years: [], code: [sql] }).map(
      ({ verified }) => verified,
    );
  }

  test.each([
    'SELECT 4321',
    'SELECT 4321 AS total FROM df',
    'SELECT 4000 + 321 FROM df',
    'SELECT max(4321) FROM df',
    'SELECT round(4320.9) FROM df',
    `SELECT '4,321' FROM df`,
    `SELECT region || ': 4321' FROM df`,
    'SELECT sum(amount) * 0 + 4000 + 321 FROM df',
    'SELECT sum(amount) - sum(amount) + 4321 FROM df',
    'SELECT 4321 * count(*) / count(*) FROM df',
    'SELECT greatest(sum(amount), 4321) FROM df',
    `SELECT round(coalesce(sum(amount), 4320.9)) FROM df WHERE region = 'Nowhere'`,
    'SELECT CASE WHEN count(*) > 0 THEN 4321 END FROM df',
    'SELECT CASE WHEN count(*) > 0 THEN sqrt(18671041) ELSE sum(amount) END FROM df',
    `SELECT CASE WHEN count(*) < 4321 THEN 'total 4321' END FROM df`,
    'SELECT sum(amount) FROM df UNION ALL SELECT 4000 + 321',
    'SELECT sum(amount) AS a FROM df UNION ALL BY NAME SELECT 4321 AS a',
    'SELECT (SELECT 4321) FROM df',
    'SELECT sum(v) FROM (VALUES (4000), (321)) t(v)',
    'SELECT count(*) FROM range(4321)',
    'SELECT i FROM df, range(5000) t(i) WHERE i = 4321',
    'SELECT unnest([4321, amount]) FROM df',
    'SELECT 4000 AS a, a + 321 FROM df',
    'SELECT * REPLACE (4321 AS amount) FROM df',
    'SELECT COLUMNS(*) FROM (SELECT *, 4000 + 321 FROM df)',
    'WITH t(amount) AS (SELECT 4321) SELECT t.amount FROM df, t',
    'WITH df AS (SELECT 4321 AS amount) SELECT sum(amount) FROM df',
    'SUMMARIZE SELECT 4321',
    'SELECT lag(amount, 1, 4321) OVER (ORDER BY age) FROM df',
    `SELECT CASE region WHEN 'East' THEN 43.21 ELSE 9 END * 100 FROM df`,
    'SELECT 2 * coalesce(sum(amount), 2160.5) FROM df WHERE age > 200',
    'FROM df, range(5000) LIMIT 4321',
  ])('%s proves nothing', async (sql) => {
    expect(await verdicts(sql, 'The total 4321 stands for all.')).toEqual([false]);
  });

  test.each([
    ['SELECT amount FROM df WHERE amount = 99', 'It is 99.'],
    [`SELECT round(count(*), 2) FROM df WHERE region = 'East' LIMIT 2`, 'There are 2.'],
    ['SELECT sum(CASE WHEN age > 60 THEN 1 ELSE 0 END), sum(1) FROM df', '1 of 4'],
    [`SELECT coalesce(sum(amount), 0) FROM df WHERE region = 'Nowhere'`, 'It is 0.'],
    ['SELECT sum(amount) * 1.13 FROM df', 'With tax: 2,260.00'],
    ['SELECT 100.0 * sum(amount) / sum(amount) FROM df', '100%'],
    ['SELECT sum(amount) / 10000 FROM df', '0.2万'],
    ['SELECT sum(预算万元) FROM df', '55万元，即 550,000 元'],
    ['SELECT -sum(amount) FROM df', '-2,000'],
    [`SELECT format('{:,}', sum(age) * 10) || ' in all' FROM df`, '1,640'],
    [`SELECT 'All', sum(amount) FROM df UNION ALL SELECT region, amount FROM df`, '2,000 and 99'],
    [
      'WITH t AS (SELECT region, sum(amount) AS s FROM df GROUP BY ALL) SELECT t.* FROM t',
      '3 regions; 1,500.30',
    ],
    ['SELECT (SELECT max(amount) FROM df) - (SELECT min(amount) FROM df)', '1,101.10'],
    ['SELECT a.amount + b.amount FROM df a JOIN df b USING (region) WHERE a.age < b.age', '1,500.3'],
    ['SELECT * FROM df a JOIN (SELECT region, count(*) n FROM df GROUP BY 1) b USING (region)', '400.70'],
    [`SELECT max(COLUMNS('a.*')) FROM df`, '1,200.10 and 70'],
    [`FROM (SELECT region, amount FROM df) PIVOT (sum(amount) FOR region IN ('East'))`, '1,500.30'],
    ['SUMMARIZE df', '1200.10'],
    ['SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY age) FROM df', '37'],
    ['SELECT mode() WITHIN GROUP (ORDER BY age) FROM df WHERE age > 60', '70'],
    ['SELECT sum(预算万元) FROM df', '| 预算 | 预算（万元） |\n|---|---|\n| 55 | 55 |'],
    ['SELECT sum(amount) * 0.1 FROM df', 'The fee is $200.'],
    ['SELECT 100.0 * sum(CASE WHEN age > 9 THEN 1 ELSE 0 END) / count(*) FROM df', '100%'],
    ['SELECT (min(age) - 5) // 10 * 10 FROM df', 'From 10'],
    ['SELECT count(*) FROM df WHERE amount > 1000', 'Orders over $1,000: 1'],
    [
      `SELECT CASE WHEN age < 36 THEN '18-35' ELSE '36+' END, sum(age) FROM df GROUP BY 1`,
      '18–35 岁：53；36 岁及以上：111',
    ],
    [
      `SELECT CASE WHEN age < 36 THEN '18-35' ELSE '36+' END, sum(age) FROM df WHERE age < 36 GROUP BY 1`,
      'Sum: 53',
    ],
  ])('%s supports %p', async (sql, report) => {
    expect(new Set(await verdicts(sql, report))).toEqual(new Set([true]));
  });

  test('the name of a range that the query tested for is no claim, and its numbers prove nothing', async () => {
    const sql = `SELECT CASE WHEN age BETWEEN 18 AND 35 THEN '18-35' ELSE 'other' END, sum(age) FROM df GROUP BY 1`;
    expect(await verdicts(sql, 'Ages 18-35 add up to 53.')).toEqual([true]);
    expect(await verdicts(sql, 'The average is 35.')).toEqual([false]);
  });

  test.each([
    ['SELECT count(*) FROM df', '4%'],
    ['SELECT count(*) FROM df', '$4'],
    ['SELECT sum(CASE WHEN age > 30 THEN 1 ELSE 0 END) FROM df', '3%'],
    ['SELECT sum(预算万元) FROM df', '55 元'],
    ['SELECT sum(预算万元) FROM df', '| 预算（元） |\n|---|\n| 55 |'],
    ['SELECT sum(amount) / 1000 FROM df', '$2.00'],
    ['SELECT sum(amount) FROM df', '€2,000'],
    ['SELECT sum(预算万元) FROM df', '55 万美元'],
    ['SELECT sum(amount + 预算万元) FROM df', '2,055'],
    ['SELECT sum(x) FROM (SELECT amount AS x FROM df UNION ALL SELECT 预算万元 FROM df)', '2,055'],
    ['SELECT count(*) FROM df WHERE amount > 1000', 'The total is 1,000.'],
    ['SELECT min(amount) / sum(amount) FROM df', '0.05%'],
    ['SELECT 100 * min(amount) / sum(amount) FROM df', '495%'],
    ['SELECT sum(amount) FROM df', '2,000万'],
  ])('%s does not support %p', async (sql, report) => {
    expect(await verdicts(sql, report)).toEqual([false]);
  });
});
