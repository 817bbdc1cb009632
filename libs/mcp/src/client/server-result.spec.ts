import { expect, test } from '@jest/globals';
import { serverResult } from './server-result.js';

const CALL = { server: 'desk', tool: 'list', arguments: {} };

const resultOf = (texts: string[], structuredContent?: unknown) =>
  serverResult(
    CALL,
    { result: { content: texts.map((text) => ({ type: 'text', text })), structuredContent } },
    'en',
  );

const SHORT = { columns: ['id', 'name'], rows: [[1, 'a']] };

test.each([
  ['records', ['[{"id": 1, "name": "a"}]'], undefined],
  ['columns and rows', ['Here it is.', JSON.stringify(SHORT)], undefined],
  ['a list of results', [], [{ columns: [{ name: 'id' }, { name: 'name' }], rows: [[1, 'a']] }]],
  ['CSV', ['id,name\r\n1,"a"\r\n'], { result: 'the same as a string' }],
  ['tab-separated text', ['id\tname\n1\ta'], undefined],
])('a table is found in %s', (_, texts, structured) => {
  expect(resultOf(texts, structured)).toMatchObject({ tables: [{ name: 'list', ...SHORT }], notes: [] });
});

test.each([
  'Hello, world\nBye, now',
  'Revenue: 1,200\nCost: 3,400',
  'a,b\n1,2,3',
  'a,b',
  '[1, 2]',
  '[]',
  '[{}]',
  '{"id": 1}',
  '',
])('%j is no table', (text) => expect(resultOf([text])).toMatchObject({ text, tables: [] }));

test('JSON that is nested without end stays text', () => {
  expect(resultOf([`[{"a": ${'['.repeat(1e5)}${']'.repeat(1e5)}}]`]).tables).toEqual([]);
});

test('records need not share their keys, and may come one to a text', () => {
  expect(resultOf(['{"id": 1, "tags": ["a"]}', '{"id": 2, "constructor": false}']).tables).toEqual([
    {
      name: 'list',
      columns: ['id', 'tags', 'constructor'],
      rows: [
        [1, '["a"]', null],
        [2, null, false],
      ],
    },
  ]);
});

test.each(['region,2023,2024', '"Over 1,000",b,c'])('%j is a header', (header) => {
  expect(resultOf([`${header}\nNorth,1,200`]).tables[0]!.rows).toEqual([['North', 1, 200]]);
});

test('CSV keeps codes as text and decimals exact', () => {
  expect(resultOf(['code,price\n007,10\n12,10.50\n13,']).tables[0]!.rows).toEqual([
    ['007', 10],
    ['12', '10.50'],
    ['13', null],
  ]);
});

test('a long id keeps its digits when the text has them, and is doubted when not', () => {
  const text =
    '[{"id": 1234567890123456789, "note": "\\"9234567890123456789", "share": 0.30000000000000004}]';
  const exact = {
    tables: [{ rows: [['1234567890123456789', '"9234567890123456789', 0.1 + 0.2]] }],
    notes: [],
  };
  expect(resultOf([text])).toMatchObject(exact);
  expect(resultOf([text], JSON.parse(text))).toMatchObject(exact);
  expect(resultOf(['{}'], JSON.parse(text)).notes).toEqual([expect.stringContaining('rounded')]);
});

test.each([
  { has_more: true },
  { nextCursor: 'x' },
  { total_count: 2 },
  { meta: { has_more: true } },
  { pageInfo: { hasNextPage: true } },
])('%j marks a part of a table', (paging) => {
  expect(resultOf([], { items: [{ id: 1 }], ...paging }).notes).toEqual([
    'The server has more rows than it sent in list_items_partial.',
  ]);
});

test('what is cut or left out is said', () => {
  const sparse = Array.from({ length: 20_000 }, (_, index) => ({ [`key${index}`]: 1 }));
  const { text, tables, notes } = serverResult(
    CALL,
    {
      result: {
        content: [
          { type: 'text', text: 'x'.repeat(100_001) },
          { type: 'image', data: '', mimeType: 'image/png' },
        ],
        structuredContent: { sparse, small: [{ id: 1 }], has_more: false },
      },
    },
    'en',
  );
  expect(text).toHaveLength(100_000);
  expect(tables.map(({ name }) => name)).toEqual(['list_small']);
  expect(notes.join(' ')).toMatch(/^Tables left out: 1.*first 100,000.*Images.*: 1\.$/);
});
