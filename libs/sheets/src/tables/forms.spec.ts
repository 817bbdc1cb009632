import { describe, expect, it } from '@jest/globals';
import { onlyTableOf, tablesOf } from '../../../../test/support/layouts.js';

const drawn = (lines: string) => lines.replaceAll(' // ', '\n');
const read = (lines: string, corrections: object[] = []) => onlyTableOf(drawn(lines), corrections);
const ITEMS = '品名|规格|数量|金额 // 笔|黑|3|75 // 墨|蓝|2|22 // 本|厚|5|20';

describe('the head of a form', () => {
  it.each([
    ['usual keys', '部门|销售部|报销人|张三', 'A2:D5'],
    ['figures as values', 'Buyer|Acme|Ticket|10023 // Sent|2025-03-01|Via|Post', 'A3:D6'],
    ['a key that ends in a date', 'Balance on 31.03.2025:|250 // ', 'A3:D6'],
  ])('is no header: %s', (_, head, range) => {
    expect(read(`${head} // ${ITEMS}`)).toMatchObject({ range, names: ['品名', '规格', '数量', '金额'] });
  });

  it('is not seen in a header of two languages', () => {
    expect(read(`客户|规格|联系人|金额 // Client|Size|Count|Sum // 甲|大|1|5 // 乙|小|2|7`).range).toBe(
      'A1:D4',
    );
  });

  it('is not seen in a table with no header', () => {
    const tables = tablesOf(drawn(`Ann|12|East|3 // Bo|15|West|4 // Cy|11|East|9 //  // ${ITEMS}`));
    expect(tables.map(({ range }) => range)).toEqual(['A1:D3', 'A5:D8']);
  });
});

describe('the foot of a form', () => {
  it.each([
    '部门经理|李四|财务|王五',
    '合计||10|117 // 仓库|李四|门卫|王五',
    '合计||10|117 // 人民币大写|壹佰壹拾柒元整',
    '合计||10|117 // 收货人|李四|送货人|王五 // 总经理|赵六|会计|钱七',
    '收入合计:|117|支出合计:|0',
    '```',
  ])('is no data: %s', (foot) => {
    const table = read(`${ITEMS} // ${foot}`);
    expect(table.rows).toEqual([2, 3, 4]);
    expect(table.kinds).toContain('text_after');
  });

  it.each([
    [
      'a manager',
      '岗位|部门|姓名|月薪 // 专员|销售|甲|50 // 助理|财务|乙|42 // 总经理|总部|丙|面议',
      [2, 3, 4],
    ],
    ['a group', 'Team|Name|Pay // A|Ann|31 // A|Bo|42 // Subtotal||73 // B|Cy|on leave', [2, 3, 5]],
  ])('is not seen in %s with words for figures', (_, lines, rows) => {
    expect(read(lines).rows).toEqual(rows);
  });
});

describe('rows that only fill a form', () => {
  const UNUSED = '序号|品名|金额 // 1|笔|75 // 2|墨|22 // 3||0 // 4 // 合计||97';

  it.each([
    [UNUSED, [2, 3]],
    ['项目|收入|拨款 // 栏次|1|2 // 教育|50|42 // 卫生|31|26', [3, 4]],
    ['地区|收入|支出 // 甲|(1)|(2) // 东城|50|42 // 西城|31|26', [3, 4]],
    ['序号|品名|单位|金额 // 1|2|3|4 // 1|笔|支|75 // 2|墨|瓶|22', [3, 4]],
    ['id|name // --|---- // 1|Ann // 2|Bo', [3, 4]],
  ])('are left out with a note: %s', (lines, rows) => {
    expect(read(lines)).toMatchObject({ rows, kinds: expect.arrayContaining(['filler_rows']) });
  });

  it.each([
    '队|胜|负 // 甲|1|2 // 乙|5|3 // 丙|4|4',
    'a|b|c // 1|2|3 // 4|5|x // 6|7|8',
    'id|name|score // 1|Ann|5 // 2|Bo|7 // 3',
    'No.|Name|Pay // 1|Ann|5 // 2||7 // 3|Cy|0',
  ])('are not seen in %s', (lines) => {
    expect(read(lines).rows).toEqual([2, 3, 4]);
  });

  it('can be kept by the user', () => {
    expect(read(UNUSED, [{ range: 'A1:C6', keep_rows: [4] }]).rows).toEqual([2, 3, 4]);
  });
});

it('fills ditto marks from above', () => {
  const table = read('地区|金额 // 华东|12 // 〃|34 // 同上|75 // 华北|21');
  expect(table.column(0)).toEqual(['华东', '华东', '华东', '华北']);
  expect(table.kinds).toContain('ditto_marks');
});

it('takes weekdays under days for a level of the header', () => {
  expect(read('姓名|1|2|3|4|出勤 // |一|二|三|四 // 甲|√|√|×|√|3 // 乙|√|√|√|√|4').rows).toEqual([3, 4]);
});

it.each([2000, 1985])('takes an amount of %d under a heading for no year', (rent) => {
  const lines = `Item|Sum // Income: // Fees|310 // Sales|420 // Costs: // Rent|${rent} // Wages|520 // Fuel|75`;
  expect(read(lines).rows).toEqual([3, 4, 6, 7, 8]);
});
