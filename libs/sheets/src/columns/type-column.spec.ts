import { describe, expect, it } from '@jest/globals';
import { typeColumn } from './type-column.js';

function read(cells, mark: '.' | ',' = '.') {
  const typed = typeColumn(cells, mark);
  return { ...typed, remarks: typed.remarks.map(({ kind }) => kind) };
}

describe('numbers', () => {
  it.each([
    [['1,234.50', '(20.00)', '30-', '−4', '+5', '.5'], ['1234.50', '-20.00', '-30', '-4', '5', '0.5'], []],
    [['1 234', "12'000", '1,23,456', '１２．５'], ['1234', '12000', '123456', '12.5'], []],
    [['1.5E+3', '2e-04'], ['1500', '0.0002'], []],
    [['12%', '-0.5 %', '(3%)'], ['0.12', '-0.005', '-0.03'], ['percentages']],
    [['1.234,56', '7,5', '1.000'], ['1234.56', '7.5', '1000'], ['decimal_comma']],
    [['1,234', '12'], ['1234', '12'], ['decimal_point']],
    [['1.234', '12'], ['1.234', '12'], ['decimal_point']],
    [['1', 'NA', '—', undefined], ['1', null, null, null], ['empty_markers']],
    [[7, '#DIV/0!'], ['7', null], ['error_cells']],
    [[0.1 + 0.2, 1234.56 - 1234.5, 0.1 + 0.2 - 0.3, 9.99], ['0.3', '0.06', '0', '9.99'], ['rounded_noise']],
  ])('reads %j', (cells, values, remarks) => {
    expect(read(cells)).toMatchObject({ type: 'number', values, remarks });
  });

  it("settles 1.234 by the sheet's decimal mark", () => {
    expect(read(['1.234', '12'], ',').values).toEqual(['1234', '12']);
  });

  it('records a currency as the unit', () => {
    expect(read(['$1,200.50', '-$3', '4'])).toMatchObject({ unit: '$', values: ['1200.50', '-3', '4'] });
  });

  it.each([
    [['1.5', '-120.25'], { whole: 3, scale: 2 }],
    [['289446587.3203819'], { whole: 9, scale: 7 }],
    [[1 / 3, 0.5], 'float'],
    [[1.2e-12, 0.5], 'float'],
    [[1e300], 'float'],
  ])('measures %j without rounding', (cells, shape) => {
    expect(read(cells)).toMatchObject({ shape, remarks: [] });
  });
});

describe('text', () => {
  it.each([
    [['007', '120'], ['codes']],
    [['110101199003070001', '110101199003070002'], ['codes']],
    [['+8613800000000'], ['codes']],
    [['1', '2', 'pending'], ['mixed_types']],
    [['$1', '€2'], ['mixed_types']],
    [['1.5', '1,5'], ['mixed_types']],
    [['2025-02-28', '2025-02-30'], ['mixed_types']],
    [['13/01/2025', '01/13/2025'], ['mixed_types']],
    [['East', 'east', 'West'], ['similar_labels']],
    [['NA', 'FR', 'None'], []],
    [['12E3', '1E5'], []],
    [['1.2.10', '1.3.11'], []],
  ])('keeps %j as written', (cells, remarks) => {
    expect(read(cells)).toMatchObject({ type: 'text', values: cells, remarks });
  });

  it('lets one late value decide', () => {
    expect(read([...Array(70_000).fill('1'), '1.6']).shape).toEqual({ whole: 1, scale: 1 });
  });
});

describe('dates, times and truth values', () => {
  it.each([
    [
      ['2025/3/1', '2025年3月2日', '3-Mar-2025', 'March 4, 2025'],
      'date',
      ['2025-03-01', '2025-03-02', '2025-03-03', '2025-03-04'],
      [],
    ],
    [['01/02/2025', '31/01/2025'], 'date', ['2025-02-01', '2025-01-31'], []],
    [['01/02/2025'], 'date', ['2025-01-02'], ['month_first']],
    [['01.02.2025'], 'date', ['2025-02-01'], ['day_first']],
    [['19-Jan-18'], 'date', ['2018-01-19'], ['short_years']],
    [['2025-03-01 00:00:00'], 'date', ['2025-03-01'], []],
    [['2025-03-01', '3/13/2025 12:05 AM'], 'datetime', ['2025-03-01 00:00:00', '2025-03-13 00:05:00'], []],
    [['2025-03-01T09:00+08:00'], 'datetime', ['2025-03-01 09:00:00'], ['one_time_zone']],
    [
      ['2025-03-01T07:00+08:00', '2025-03-01T07:00Z'],
      'datetime',
      ['2025-02-28 23:00:00.000', '2025-03-01 07:00:00.000'],
      ['many_time_zones'],
    ],
    [['7:13 PM', '下午 3:00', '09:15:59'], 'time', ['19:13:00', '15:00:00', '09:15:59'], []],
    [[true, 'FALSE'], 'boolean', ['true', 'false'], []],
  ])('reads %j', (cells, type, values, remarks) => {
    expect(read(cells)).toMatchObject({ type, values, remarks });
  });
});
