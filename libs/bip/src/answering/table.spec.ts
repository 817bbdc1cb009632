import type { Cell } from '@app/figures';
import { expect, test } from '@jest/globals';
import type { Field } from '../nova/portal.js';
import { tableOf } from './table.js';

const RESOURCE = { key: 'things', label: 'Things', singularLabel: 'Thing', pageSizes: [] };

function columnsOf(fields: Field[], records: Record<string, Cell>[]) {
  const rows = records.map((cells, at) => ({ id: String(at), title: '', cells, keys: {} }));
  return tableOf('things', RESOURCE, { fields, rows }, 'Asia/Kolkata').columns.slice(1);
}

test.each<[Field['type'], Cell[], string, Cell[]]>([
  ['number', [1, null], 'BIGINT', [1, null]],
  ['number', [1, 2.5], 'DOUBLE', [1, 2.5]],
  ['number', [1, 'n/a'], 'VARCHAR', [1, 'n/a']],
  ['text', ['007', ''], 'VARCHAR', ['007', null]],
  ['text', ['9000', '10000.50'], 'DOUBLE', ['9000', '10000.50']],
  ['choice', ['2', '10'], 'BIGINT', ['2', '10']],
  ['date', ['2031-02-30'], 'VARCHAR', ['2031-02-30']],
  ['datetime', ['2031-02-14T20:00:00Z'], 'TIMESTAMP', ['2031-02-15 01:30:00.000']],
])('a %s field holding %j is %s', (type, given, sqlType, cells) => {
  const records = given.map((value) => ({ value }));
  expect(columnsOf([{ name: 'value', label: 'Value', type }], records)).toMatchObject([
    { type: sqlType, cells },
  ]);
});

test('labels that clash are told apart, and a field that no row shows is left out', () => {
  const fields = ['a', 'b', 'hidden'].map((name): Field => ({ name, label: 'id', type: 'text' }));
  expect(columnsOf(fields, [{ a: 'x', b: null }]).map(({ label }) => label)).toEqual(['id_2', 'id_3']);
});
