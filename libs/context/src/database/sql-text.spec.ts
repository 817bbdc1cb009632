import { expect, test } from '@jest/globals';
import { checksIn, withoutLiterals } from './sql-text.js';

test.each([
  [
    "SELECT a1, \"it's\" FROM t2 WHERE b = 'O''Hara' AND c > 1.5e3 AND d = $1",
    'SELECT a1, "it\'s" FROM t2 WHERE b = ? AND c > ? AND d = $1',
  ],
  ["SELECT E'a\\'b', $$it's$$, $x$ $$ $x$ -- for Li\nFROM /* user:7 */ 订单", 'SELECT ?, ?, ? FROM 订单'],
  ["SELECT 'cut off by the ser", 'SELECT ?'],
  ['SELECT a /* one /* two */ private */ FROM t', 'SELECT a …'],
])('%s loses its literals', (sql, expected) => {
  expect(withoutLiterals(sql)).toBe(expected);
});

test('checks are found past texts, names and comments that look like them', () => {
  const sql = `CREATE TABLE t ("check" TEXT DEFAULT 'CHECK (x)', -- check (y)
    checked INT check (checked IN (0, 1)), CONSTRAINT named CHECK ("check" <> ')'))`;
  expect(checksIn(sql)).toEqual(['check (checked IN (0, 1))', `CHECK ("check" <> ')')`]);
});
