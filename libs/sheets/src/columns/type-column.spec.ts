import { describe, expect, it } from '@jest/globals';
import { type Cell, gridOf } from '../../../../test/support/grids.js';
import { ColumnCells } from './column-cells.js';
import { typeColumn } from './type-column.js';
import type { ColumnContext } from './typed-column.js';
import { typeOf, valueText } from './value-text.js';

function read(cells: Cell[], context: Partial<ColumnContext> = {}) {
  const column = new ColumnCells(gridOf(cells.map((cell) => [cell])), 0, Int32Array.from(cells.keys()));
  const { values, unit, remarks } = typeColumn(column, { name: 'x', decimalMark: '.', ...context });
  return {
    type: typeOf(values),
    form: values.form,
    unit,
    values: cells.map(
      (_, at) => valueText(values, at)?.replace(/(?<=^-?\d+)(\.\d*[1-9])0+$|(?<=^-?\d+)\.0+$/, '$1') ?? null,
    ),
    remarks: remarks.map(({ kind }) => kind),
  };
}

describe('numbers', () => {
  it.each([
    [['1,234.50', '(20.00)', '30-', '−4', '+5', '.5'], ['1234.5', '-20', '-30', '-4', '5', '0.5'], []],
    [['1 234', "12'000", '1,23,456', '１２．５'], ['1234', '12000', '123456', '12.5'], []],
    [['1.5E+3', '2e-04'], ['1500', '0.0002'], []],
    [['12%', '-0.5 %', '(3%)'], ['0.12', '-0.005', '-0.03'], ['percentages']],
    [['1.234,56', '7,5', '1.000'], ['1234.56', '7.5', '1000'], ['decimal_comma']],
    [['1,234', '12'], ['1234', '12'], ['decimal_point']],
    [['1.234', '12'], ['1.234', '12'], ['decimal_point']],
    [['1', 'NA', '—', undefined], ['1', null, null, null], ['empty_markers']],
    [['1.5万', '2亿', '3k', '800'], ['15000', '200000000', '3000', '800'], ['multipliers']],
    [
      ['12%', '9%', 8],
      ['0.12', '0.09', '8'],
      ['percentages', 'bare_percentages'],
    ],
    [
      ['1万2千', '3亿5000万', '-2千5百', '1万零5', '1億2345万6789'],
      ['12000', '350000000', '-2500', '10005', '123456789'],
      ['multipliers'],
    ],
    [['45.20 CR', '1,045.20DR', '3 Dr.', '0.00'], ['45.2', '-1045.2', '-3', '0'], ['debits_negative']],
    [['45.20 CR', '12.30 CR', 0], ['45.2', '12.3', '0'], ['debits_negative']],
    [['45.20 DR', '12.30'], ['-45.2', '12.3'], ['debits_negative']],
    [['45.20 CR', '11.25 CR', 12.3], ['-45.2', '-11.25', '12.3'], ['credits_negative']],
    [['1', '2', 'pending'], ['1', '2', null], ['stray_cells']],
    [['△5', '¥ -', '1，200'], ['-5', null, '1200'], ['empty_markers']],
    [[7, '#DIV/0!'], ['7', null], ['error_cells']],
    [[0.1 + 0.2, 1234.56 - 1234.5, 0.1 + 0.2 - 0.3, 9.99], ['0.3', '0.06', '0', '9.99'], ['rounded_noise']],
  ])('reads %j', (cells, values, remarks) => {
    expect(read(cells)).toMatchObject({ type: 'number', values, remarks });
  });

  it("settles 1.234 by the sheet's decimal mark", () => {
    expect(read(['1.234', '12'], { decimalMark: ',' }).values).toEqual(['1234', '12']);
  });

  it('records a currency as the unit', () => {
    expect(read(['$1,200.50', '-$3', '4'])).toMatchObject({ unit: '$', values: ['1200.5', '-3', '4'] });
  });

  it("keeps a cell's own 万 in the column's stated unit", () => {
    expect(read(['1.5万', '2亿', '3'], { unit: '万元' })).toMatchObject({
      unit: '万元',
      values: ['1.5', '20000', '3'],
    });
  });

  it('drops a stated unit from percentages, which become fractions', () => {
    expect(read(['12%', '8%'], { unit: '%' })).toMatchObject({ unit: undefined, values: ['0.12', '0.08'] });
    expect(read([12, 8], { unit: '%' })).toMatchObject({ unit: '%', values: ['12', '8'] });
  });

  it.each([
    [['1.5', '-120.25'], 'decimal'],
    [['289446587.3203819'], 'wide'],
    [['123456789012345.67', '0.01'], 'wide'],
    [[1 / 3, 0.5], 'float'],
    [[1.2e-12, 0.5], 'float'],
    [[1e300], 'float'],
  ])('holds %j without rounding', (cells, form) => {
    expect(read(cells)).toMatchObject({ form, values: cells.map(String), remarks: [] });
  });
});

describe('text', () => {
  it.each([
    [['007', '120'], ['codes']],
    [['110101199003070001', '110101199003070002'], ['codes']],
    [['+8613800000000'], ['codes']],
    [['1', '2', 'A-3'], ['mixed_types']],
    [['$1', '€2'], ['mixed_types']],
    [['1.5', '1,5'], ['mixed_types']],
    [['2025-02-28', '2025-02-30'], ['mixed_types']],
    [['13/01/2025', '01/13/2025'], ['mixed_types']],
    [['East', 'east', 'West'], ['similar_labels']],
    [['NA', 'FR', 'None'], []],
    [['12E3', '1E5'], []],
    [['12CR', '14DR'], []],
    [['1.25 Cr', '3 Cr'], ['credit_or_crore']],
    [['1万2', '3万'], ['mixed_types']],
    [['Jan-25', 'February 2025'], ['partial_dates']],
    [['3月1日', '三月二日'], ['partial_dates']],
    [['2025-03', '2025年4月'], ['partial_dates']],
    [['3/1', 'Mark 2'], []],
    [['1.2.10', '1.3.11'], []],
  ])('keeps %j as written', (cells, remarks) => {
    expect(read(cells)).toMatchObject({ type: 'text', values: cells, remarks });
  });

  it.each([
    [['3/1', '3/2'], ['partial_dates']],
    [['1 März 2025', '令和7年3月1日', '31.13.25'], ['unread_dates']],
    [['Monday', 'Day 2'], []],
  ])('says why %j are no dates, under a header for dates', (cells, remarks) => {
    expect(read(cells, { name: 'Date' })).toMatchObject({ type: 'text', remarks });
  });

  it('lets one late value decide', () => {
    expect(read([...Array(70_000).fill('1'), '1.6']).values.at(-1)).toBe('1.6');
    expect(read([...Array(70_000).fill('1'), '007']).type).toBe('text');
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
    [
      ['二〇二五年三月十五日', '2025.3.16', '2025年3月17日 星期一'],
      'date',
      ['2025-03-15', '2025-03-16', '2025-03-17'],
      [],
    ],
    [
      [new Date('2025-03-01'), 45718, '20250303'],
      'date',
      ['2025-03-01', '2025-03-02', '2025-03-03'],
      ['numbers_as_dates'],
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
      ['2025-02-28 23:00:00', '2025-03-01 07:00:00'],
      ['many_time_zones'],
    ],
    [['7:13 PM', '下午 3:00', '09:15:59'], 'time', ['19:13:00', '15:00:00', '09:15:59'], []],
    [[true, 'FALSE'], 'boolean', ['true', 'false'], []],
  ])('reads %j', (cells, type, values, remarks) => {
    expect(read(cells)).toMatchObject({ type, values, remarks });
  });
});

describe('the header', () => {
  it.each([
    ['手机号', [13800000001, 13900000002], 'text'],
    ['Order ID', [100234, 100235], 'text'],
    ['序号', [1, 2, 10], 'number'],
    ['Revenue', [13800000001, 20250301], 'number'],
    ['日期', [20250301, 20250302], 'date'],
    ['Amount', [45717, 45718], 'number'],
  ])('%s makes %j %s', (name, cells, type) => {
    expect(read(cells, { name }).type).toBe(type);
  });
});

describe('a correction', () => {
  it.each([
    [{ type: 'text' }, [1.5, new Date('2025-03-01')], ['1.5', '2025-03-01'], []],
    [{ type: 'number' }, ['1', 'A-2', 'B'], ['1', null, null], ['stray_cells']],
    [{ type: 'number' }, ['007', '12'], ['7', '12'], []],
    [{ type: 'boolean' }, ['是', 'no', 1], ['true', 'false', 'true'], []],
    [{ type: 'date' }, [45717], ['2025-03-01'], ['numbers_as_dates']],
    [{ date_order: 'day_first' }, ['01/02/2025'], ['2025-02-01'], []],
  ])('%j reads %j', (correction, cells, values, remarks) => {
    expect(read(cells, correction)).toMatchObject({ values, remarks });
  });
});
