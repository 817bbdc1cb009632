import { describe, expect, it } from '@jest/globals';
import { parseArea } from '../grid/area.js';
import { readSpreadsheet } from '../read-spreadsheet.js';
import { describeRows } from '../typed-table.js';
import { onlyTableOf, sheetOf, tablesOf } from '../../../../test/support/layouts.js';

const drawn = (lines: string) => lines.replaceAll(' // ', '\n');
const rangesOf = (lines: string) =>
  tablesOf(drawn(lines))
    .map(({ range }) => range)
    .join(' ');

describe('text around a table', () => {
  it('becomes notes that quote it', () => {
    expect(onlyTableOf(drawn('Budget // | // Team|Sum // A|1 // B|2 // Source: made up'))).toMatchObject({
      range: 'A3:B5',
      notes: {
        text_above: expect.stringContaining('A1 "Budget"'),
        text_after: expect.stringContaining('A6 "Source: made up"'),
      },
    });
  });

  it.each([
    [
      'pairs',
      'Account|12345 // Holder|Ann Example // From|2025-01-01 // | // Date|Text|Sum // 2025-01-02|Tea|3',
      'A5:C6',
    ],
    ['pairs with no gap', 'Report|Sales // Year|2025 // Item|Qty|Sum // Tea|1|3 // Ink|2|4', 'A3:C5'],
    ['one pair', 'Company|Acme // Date|Text|In|Out // 2025-01-02|Tea|3|4', 'A2:D3'],
    ['pairs with colons', 'Name:|Ann // Month:|3 // Item|Sum // Tea|3 // Ink|4', 'A3:B5'],
    [
      'pairs across a row',
      '客户|示例公司|单号|10023 // 日期|2025-03-01|经办|甲 // | // 品名|规格|数量|单价|金额 // 笔|红|2|3|6',
      'A4:E5',
    ],
    ['comments', '# station 4|north // # made up // day|rain // 1|5 // 2|6', 'A3:B5'],
    ['a dated title', 'Sales report|||2025-03-01 // Item|Size|Qty|Sum // Tea|S|1|3 // Ink|M|2|4', 'A2:D4'],
    ['a title with a unit', '费用表|||万元 // 部门|科目|预算|实际 // 甲|差旅|1|3', 'A2:D3'],
    [
      'a centred title',
      '||费用表 // 编制单位：示例||2025年3月|单位：元 // 部门|科目|预算|实际 // 甲|差旅|1|3',
      'A3:D4',
    ],
    [
      'signatures',
      '部门|科目|金额 // 甲|差旅|1 // 乙|办公|5 // 制表人：甲|审核：乙|日期：2025-03-01',
      'A1:C3',
    ],
    ['signatures in pairs', '部门|科目|金额|备注 // 甲|差旅|1 // 乙|办公|5 // | // 制表|甲|审核|乙', 'A1:D3'],
    [
      'numbered footnotes',
      'Item|Sum // Tea|3 // Ink|4 // | // Notes: // 1. Unaudited // 2. Rounded',
      'A1:B3',
    ],
    [
      'footnotes in two cells',
      'Item|Qty|Sum // Tea|1|3 // Ink|2|4 // | // (a)|Includes samples // (b)|Estimated',
      'A1:C3',
    ],
    ['a time of printing', 'Item|Qty|Sum // Tea|1|3 // Ink|2|4 // Printed:|2025-03-01', 'A1:C3'],
    ['a sum in words', '品名|数量|金额 // 笔|1|3 // 墨|2|4 // 合计（大写）|柒元整', 'A1:C3'],
    [
      'figures below',
      'Item|Size|Qty|Sum // Tea|S|1|3 // Ink|M|2|4 // | // Exchange rate|7.1 // Days|30',
      'A1:D3',
    ],
    ['a remark at the side', 'Item|Sum||| // Tea|3||check this // Ink|4 // Pen|5 // Cup|6', 'A1:B5'],
    ['a rule', 'Item|Sum // ----|---- // Tea|3 // Ink|4 // (2 rows)', 'A1:B4'],
    [
      'scattered words',
      'Lots of // words|||||here // at|the|top||of|it // Name|Job|Age|Kids|Born|Town // A|x|5|1|2|u // B|y|6|1|2|v // Some // |more // ||at the|end',
      'A4:F6',
    ],
    ['a title over one column', 'Guests // | // Name // Ann // Bo', 'A3:A5'],
  ])('is set aside: %s', (_, lines, range) => {
    expect(rangesOf(lines)).toBe(range);
  });
});

describe('one table', () => {
  it.each([
    ['empty rows', 'a|b // x|1 // | // | // y|2 // | // z|3', [2, 5, 7]],
    ['a gap under its header', 'a|b // | // x|1 // y|2', [3, 4]],
    [
      'a word for a figure after a gap',
      'Name|Score // Ann|1 // | // Bo|absent // Cy|3 // Di|4',
      [2, 4, 5, 6],
    ],
    [
      'a word for a figure among other values',
      'Name|Team|Score // Ann|red|1 // | // Bo|red|ill // Cy|red|3',
      [2, 4, 5],
    ],
    ['text alone and empty rows', 'Name|City // Ann|Oslo // | // Bo|Rome // Cy|Bern', [2, 4, 5]],
    ['a last row with only a name', 'Name|Age|Score // Ann|4|1 // Bo|5|2 // Cy', [2, 3, 4]],
    ['rows with only a name', 'Name|Score // Ann // Bo|2 // Cy // Di|4', [2, 3, 4, 5]],
    [
      'colons in its values',
      'Subject|From // Re: tea|Ann // Lunch|Bo // Cups|Cy // Re: ink|Di',
      [2, 3, 4, 5],
    ],
    ['a starred last row', 'Item|Qty|Sum // Tea|1|3 // Ink|2|4 // *Pen||9', [2, 3, 4]],
    ['a colon in its last row', 'Subject|From // Tea|Ann // Lunch|Bo // Cups|Cy // Re: ink|Di', [2, 3, 4, 5]],
    [
      'a last row that reads like a note',
      'Task|Owner|Hours // Plan|Ann|3 // Write|Bo|4 // Note: call|Di',
      [2, 3, 4],
    ],
    [
      'markers for figures after a gap',
      'Item|Qty|Price // Tea|1|3 // | // Pen|n/a|ask // Cup|5|6 // Mug|2|8',
      [2, 4, 5, 6],
    ],
    [
      'words for figures in its first row',
      'Name|A|B // Ann|yes|no // Bo|1|2 // Cy|4|5 // Di|7|9',
      [2, 3, 4, 5],
    ],
    ['a spacer after its labels', 'Item||Q1|Q2 // Tea||1|2 // Ink||3|5', [2, 3]],
    ['a spacer between its figures', 'Item|Q1|Q2||Q3|Q4 // Tea|1|2||3|4 // Ink|3|5||6|7', [2, 3]],
    ['a spacer before its remarks', 'Item|Sum||Remark // Tea|1 // Ink|3||late // Pen|5', [2, 3, 4]],
    ['a spacer between its texts', 'Item|Size||Owner|Sum // Tea|S||Ann|1 // Ink|M||Bo|3', [2, 3]],
    [
      'spacers and two header rows',
      '||2024|||2025 // Item||Plan|Act||Plan|Act // Tea||1|2||3|4 // Ink||3|5||6|7',
      [3, 4],
    ],
    ['a repeated header', 'a|b // x|1 // | // a|b // y|2', [2, 5]],
    ['a repeated header over one column', 'Sum // 1 // 5 // Sum // 7', [2, 3, 5]],
  ])('may have %s', (_, lines, rows) => {
    expect(onlyTableOf(drawn(lines)).rows).toEqual(rows);
  });

  it('runs over printed pages', () => {
    const page = (number, rows) =>
      `销售明细 // 单位：元||第${number}页 // 客户|销售| // |数量|金额 // ${rows} // 制表人：甲 // |`;
    const table = onlyTableOf(
      drawn(
        `${page(1, '甲|1|20 // 乙|2|35 // 本页小计|3|55')} // ${page(2, '丙|4|10 // 本页小计|4|10 // 合计|7|65')}`,
      ),
    );
    expect(table).toMatchObject({ rows: [5, 6, 14], totals: [7, 15, 16], sections: [] });
    expect(table.kinds).toEqual(expect.arrayContaining(['repeated_header', 'text_inside', 'totals_agree']));
  });

  it('holds many titled parts under the same header', () => {
    const parts = Array.from({ length: 15 }, (_, at) => `Team ${at} // Name|Sum // Ann|${at} // Bo|7 // |`);
    const table = onlyTableOf(drawn(parts.join(' // ')));
    expect(table.rows).toHaveLength(30);
    expect(table.sections).toEqual(parts.map((_, at) => `Team ${at}`));
  });
});

it.each([
  ['stacked', 'Source|In // Fees|1 // Rent|5 // | // Purpose|Out // Wages|3 // Power|9', 'A1:B3 A5:B7'],
  [
    'stacked with titles and no gap',
    'In // Source|Sum // Fees|1 // Rent|5 // Out // Purpose|Owner|Paid // Wages|HR|3',
    'A2:B4 A6:C7',
  ],
  [
    'stacked right under a total',
    'Item|Qty|Sum // Tea|1|3 // Ink|4|4 // Total|5|7 // Payer|Days|Paid // Ann|3|9 // Bo|4|1',
    'A1:C4 A5:C7',
  ],
  [
    'stacked under the same header',
    '一月 // 姓名|金额 // 甲|1 // 乙|5 // | // 二月 // 姓名|金额 // 甲|2',
    'A2:B4 A7:B8',
  ],
  ['stacked under other years', 'Team|2022|2023 // A|1|5 // | // Team|2024|2025 // A|7|9', 'A1:C2 A4:C5'],
  [
    'stacked, of text alone',
    'Item|Qty|Sum // Tea|1|3 // Ink|2|4 // | // Contacts // Name|Role|City // Ann|Buyer|Oslo // Bo|Clerk|Rome',
    'A1:C3 A6:C8',
  ],
  [
    'a small one above a wide one',
    'Region|Target // N|10 // S|25 // | // Day|Region|Item|Sum // 1|N|Tea|3',
    'A1:B3 A5:D6',
  ],
  ['side by side', 'Item|Sum||Team|Cost // Tea|1||A|5 // Ink|3||B|6', 'A1:B3 D1:E3'],
  [
    'side by side at other heights',
    '|||Team|Cost // |||A|5 // Item|Sum||B|6 // Tea|1||C|8 // Ink|3',
    'D1:E4 A3:B5',
  ],
  [
    'a key beside the data',
    'Item|Code|Sum||Code|Meaning // Tea|a|1||a|new // Ink|b|3||b|old // Pen|a|5 // Cup|a|7',
    'A1:C5 E1:F3',
  ],
  [
    'side by side above a wide one',
    'Item|Sum||Team|Cost // Tea|1||A|5 // Ink|3||B|6 // | // Day|A|B|C|D // Mon|1|2|3|4',
    'A1:B3 D1:E3 A5:E6',
  ],
  ['a list folded in two', '序号|姓名|金额|序号|姓名|金额 // 1|甲|5|3|丙|7 // 2|乙|6', 'A1:C3 D1:F2'],
])('finds tables %s', (_, lines, ranges) => {
  expect(rangesOf(lines)).toBe(ranges);
});

it('trusts a table that the workbook defines, with the rows typed on below it', () => {
  const sheet = sheetOf(
    drawn('as|of|today // Team|10|25 // A|1|2 // B|3|4 // C|5|7 // | // Item|Sum // Tea|1 // Ink|2'),
  );
  sheet.definedTables.push({ area: parseArea('A2:C4')!, headerRows: 1, totalRows: 0 });
  sheet.definedTables.push({ area: parseArea('A7:B9')!, headerRows: 1, totalRows: 1 });
  expect(tablesOf(sheet)).toMatchObject([
    { names: ['Team', '10', '25'], rows: [3, 4, 5] },
    { rows: [8], totals: [9] },
  ]);
});

it('notes a cell of a total row that does not fit its column, unless it is the label', async () => {
  const text = 'Day,Qty,Sum\n2025-01-01,1,3\n2025-01-02,2,4\nTotal,see below,7';
  const [table] = (await readSpreadsheet(Buffer.from(text), 'costs.csv')).tables;
  expect(table.notes.find(({ kind }) => kind === 'stray_total_cells')).toMatchObject({
    columns: ['Qty'],
    text: { en: expect.stringContaining('"see below"') },
  });
});

describe('labels of groups', () => {
  it('fill the rows of a merge, while a merged amount counts once', () => {
    const sheet = sheetOf(drawn('Year|Order|Item|Freight // 2025|A|pen|9 // ||ink|9'), [
      'A2:A3',
      'B2:B3',
      'D2:D3',
    ]);
    const { column, kinds } = onlyTableOf(sheet);
    expect([0, 1, 3].map(column)).toEqual([
      ['2025', '2025'],
      ['A', 'A'],
      ['9', ''],
    ]);
    expect(kinds).toEqual(['merged_cells']);
  });

  it('say so when a merge hides another value', () => {
    const sheet = sheetOf(drawn('Order|Item|Freight // A|pen|9 // A|ink|4'), ['A2:A3', 'C2:C3']);
    expect(onlyTableOf(sheet).column(2)).toEqual(['9', '']);
    expect(sheet.notes).toMatchObject([
      { kind: 'hidden_by_merge', text: { en: expect.stringContaining('(1): C3 "4"') } },
    ]);
  });

  it('fill the blanks below them in a pivot table', () => {
    const table = onlyTableOf(
      drawn('Region|Item|Sum // N|Tea|1 // |Ink|5 // N Total||6 // S|Tea|3 // |Ink|9 // S Total||12'),
    );
    expect(table.column(0)).toEqual(['N', 'N', 'S', 'S']);
    expect(table.kinds).toContain('filled_labels');
  });

  it('are not guessed where a blank may be a missing value', () => {
    const table = onlyTableOf(drawn('Region|Item|Sum // N|Tea|1 // |Ink|5 // S|Pen|3 // N|Cup|8'));
    expect(table.column(0)).toEqual(['N', '', 'S', 'N']);
    expect(table.kinds).toEqual(['blank_labels']);
  });

  it.each([
    ['Item|Qty|Sum // Drinks // Tea|1|3 // Milk|2|4 // Office // Ink|5|9', ['Drinks', 'Office']],
    ['项目|金额 // 一、收入 // 会费|3 // 捐赠|4 // 二、支出 // 房租|9', ['一、收入', '二、支出']],
    ['Item|Sum // Drinks // Tea|3 // Milk|4 // | // Office // Ink|9', ['Drinks', 'Office']],
    [
      'Day|Item|Sum // Team: A // 2025-01-01|Tea|3 // 2025-01-02|Ink|4 // Team: B // 2025-01-01|Pen|9',
      ['Team: A', 'Team: B'],
    ],
  ])('are headings in %s', (lines, sections) => {
    const table = onlyTableOf(drawn(lines));
    expect(table.sections).toEqual(sections);
    expect(table.rows).toHaveLength(3);
  });

  it('become a column when they are headings', async () => {
    const text = 'Item,Sum\nDrinks:,\nTea,3\nMilk,4\nSubtotal,7\nOffice:,\nInk,9\nSubtotal,9\nTotal,16';
    const [table] = (await readSpreadsheet(Buffer.from(text), 'costs.csv')).tables;
    expect(describeRows(table).preview).toEqual([
      ['Tea', '3', 'Drinks'],
      ['Milk', '4', 'Drinks'],
      ['Ink', '9', 'Office'],
    ]);
    expect(describeRows(table.totals!).preview.map((row) => row.at(-1))).toEqual(['Drinks', 'Office', null]);
  });
});
