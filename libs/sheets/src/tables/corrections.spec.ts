import { expect, it } from '@jest/globals';
import { onlyTableOf, tablesOf } from '../../../../test/support/layouts.js';

const SHEET = `
  Costs
  Item|Sum
  Tea|12.5
  Ink|30.25
  Pen|7
  |49.75
  Note: made up

  Team|Staff|Rooms
  A|4|1
  B|6|2`;

it('replaces the table in its range and leaves the others', () => {
  const [first, second] = tablesOf(SHEET, [{ range: 'A3:B4', header_rows: 0 }]);
  expect(first).toMatchObject({ names: ['column_A', 'column_B'], rows: [3, 4] });
  expect(first.notes.text_after).toContain('Pen | 7');
  expect(second.range).toBe('A9:C11');
});

it.each(['A2:B', 'A2:B6'])('reads %s as the reader would', (range) => {
  expect(tablesOf(SHEET, [{ range }])[0]).toMatchObject({ range: 'A2:B6', rows: [3, 4, 5], totals: [6] });
});

it('takes as many header rows as it is told', () => {
  expect(tablesOf(SHEET, [{ range: 'A2:B5', header_rows: 2 }])[0].names).toEqual([
    'Item / Tea',
    'Sum / 12.5',
  ]);
});

it('keeps a total or a footnote as data', () => {
  expect(tablesOf(SHEET, [{ range: 'A2:B', keep_rows: [6, 7] }])[0]).toMatchObject({
    rows: [3, 4, 5, 6, 7],
    totals: [],
  });
});

it('leaves out a row, and still knows the total that counted it', () => {
  const [table] = tablesOf(SHEET, [{ range: 'A2:B', leave_out_rows: [5] }]);
  expect(table).toMatchObject({ rows: [3, 4], totals: [6] });
  expect(table.notes.left_out_rows).toContain('5');
  expect(table.notes.totals_differ).toContain('difference 7');
});

it('joins what the reader took for two tables', () => {
  const sheet = 'Item|Sum||Team|Cost\nTea|1||A|5\nInk|3||B|6';
  expect(onlyTableOf(sheet, [{ range: 'A1:E' }]).names).toEqual(['Item', 'Sum', 'Team', 'Cost']);
});

it.each([
  [[{ range: 'B5:A2' }], 'top left'],
  [[{ range: 'H1:K9' }], 'no values'],
  [[{ range: 'A50:B' }], 'no values'],
  [[{ range: 'A2:B3', header_rows: 5 }], 'fewer than 5 rows'],
  [[{ range: 'A2:B6', leave_out_rows: [9] }], 'row 9'],
  [[{ range: 'A2:B6', keep_rows: [2] }], 'row 2'],
  [[{ range: 'A2:B6', keep_rows: [4], leave_out_rows: [4] }], 'both'],
  [[{ range: 'A2:B6', columns: { D: { type: 'text' } } }], 'column D'],
  [[{ range: 'A2:B6' }, { range: 'B4:C11' }], 'overlaps'],
])('refuses %j', (corrections, cause) => {
  expect(() => tablesOf(SHEET, corrections)).toThrow(
    expect.objectContaining({ code: 'INVALID_CORRECTION', message: expect.stringContaining(cause) }),
  );
});
