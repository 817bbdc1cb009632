import { expect, it } from '@jest/globals';
import { Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';
import { FormattedCells } from './formatted-cells.js';
import { parseNumberFormat } from './number-format.js';

function read(value: number, format: string, date1904 = false) {
  const grid = new Grid('Data');
  const cells = new FormattedCells(grid, date1904);
  cells.set(0, 0, value, parseNumberFormat(format));
  return { kind: grid.kind(0, 0), text: grid.text(0, 0), notes: cells.notes().map(({ kind }) => kind) };
}

it.each([
  [45352, 'yyyy"年"m"月"d"日"', '2024-03-01'],
  [45352, '[DBNum1][$-804]m"月"d"日";@', '2024-03-01'],
  [45352, '[$-404]e"年"m"月"', '2024-03-01'],
  [45352, '[$-804]aaaa', '2024-03-01'],
  [45352, 'mmm', '2024-03-01'],
  [45352.520833, 'yyyy-mm-dd', '2024-03-01 12:30:00'],
  [45352.520833, 'h:mm', '2024-03-01 12:30:00'],
  [45352.9999999, 'yyyy-mm-dd hh:mm', '2024-03-02'],
  [59, 'yyyy-mm-dd', '1900-02-28'],
  [61, 'yyyy-mm-dd', '1900-03-01'],
  [-1, 'yyyy-mm-dd', '-1'],
  [20240301, 'yyyy-mm-dd', '20240301'],
  [0.75, '上午/下午h"时"mm"分"', '18:00:00'],
  [1.25 / 86400, 'mm:ss.00', '00:00:01.250'],
  [1.5, '[h]:mm', '36:00:00'],
  [-0.25, '[h]:mm', '-06:00:00'],
  [42, '00000', '00042'],
  [123456, '0000', '123456'],
  [42, '"No."0000', 'No.0042'],
  [123456, '000\\-0000', '012-3456'],
  [1234567890, '000\\.000\\.000\\-00', '012.345.678-90'],
])('reads %d formatted as %s', (value, format, text) => {
  expect(read(value, format)).toMatchObject({ text, notes: [] });
});

it('counts from 1904 in a workbook that does', () => {
  expect([43890, 0].map((serial) => read(serial, 'd/m/y', true).text)).toEqual(['2024-03-01', '1904-01-01']);
  expect(read(0.5, 'h:mm', true).text).toBe('12:00:00');
});

it.each([
  ...['General', 'G/通用格式', '@', '0', '0.00" days"', '0 days', '00"kg"', '0.00E+00', '# ?/?'],
  ...[
    '[Red]#,##0;[Blue]-#,##0',
    '#,##0_);\\(#,##0\\)',
    '[DBNum2][$-804]General',
    '0.0"%"',
    '"HK$"0',
    '"Rs."0',
  ],
])('leaves a number in %s as it is', (format) => {
  expect(read(7, format)).toEqual({ kind: Kind.Number, text: '7', notes: [] });
});

it.each([
  ['0.0%', Kind.Percent],
  ['"¥"#,##0.00', Kind.Currency],
  ['_("$"* #,##0_)', Kind.Currency + 1],
  ['#,##0.00\\ [$€-407]', Kind.Currency + 2],
  ['[$£-809]0', Kind.Currency + 3],
])('keeps what %s says of a number', (format, kind) => {
  expect(read(0.5, format)).toEqual({ kind, text: '0.5', notes: [] });
});

it.each(['#,##0,', '0.0,,"M"', '0!.0,"万元"', '0\\.0000', '#"."0000', '0"."00,,"亿"'])(
  'reads a number in full, with a note, when %s scales it',
  (format) => {
    expect(read(12_000_000, format)).toMatchObject({ text: '12000000', notes: ['scaled_format'] });
  },
);
