import { describe, expect, it } from '@jest/globals';
import { onlyTableOf, sheetOf } from '../../../../test/support/layouts.js';

const drawn = (lines: string) => lines.replaceAll(' // ', '\n');

describe('column names', () => {
  it.each([
    ['blank and repeated', '|Amount|amount|amount_2 // x|1|2|3', 'column_A,Amount,amount_3,amount_2'],
    ['over the amounts alone', '|Sum // Ann|1 // Bo|5', 'column_A,Sum'],
    ['reserved', '__row|__ROW // 1|2', '__row_2,__ROW_3'],
    ['stretched', '姓  名|金 额 // 甲|1', '姓名,金额'],
    ['years', 'Team|2024|2025 // A|1|2', 'Team,2024,2025'],
    ['one year', 'Team|2024 // A|1 // B|5', 'Team,2024'],
    [
      'years over amounts near 2,000',
      '|2023|2024|2025 // A|1990|2500|2010 // B|5|6|7',
      'column_A,2023,2024,2025',
    ],
    ['months', '部门|1|2|3|合计 // 甲|5|9|4|18 // 乙|7|1|1|9', '部门,1,2,3,合计'],
    ['months as words', '部门|1月|2月 // 甲|5|9', '部门,1月,2月'],
    ['months with years', 'Team|202501|202502 // A|5|9', 'Team,202501,202502'],
    ['dates', 'Team|2025-01-31|2025-02-28 // A|5|9', 'Team,2025-01-31,2025-02-28'],
    ['ages', '地区|18岁|25岁|40岁|60岁 // 甲|5|9|4|18 // 乙|7|1|1|9', '地区,18岁,25岁,40岁,60岁'],
    ['numbered by a program', '0|1|2 // 5|3|9 // 4|4|1', '0,1,2'],
    ['ending in colons', 'Name:|Age: // Ann|4 // Bo|5', 'Name:,Age:'],
    ['over text alone', 'Name|City // Ann|Oslo // Bo|Rome', 'Name,City'],
    [
      'over a first row with no figures',
      'Name|Score|Rank // Ann|absent|pending // Bo|5|1 // Cy|4|2',
      'Name,Score,Rank',
    ],
    [
      'in groups with no merges',
      'Region|Sales||Cost| // |Q1|Q2|Q1|Q2 // N|1|2|3|4',
      'Region,Sales / Q1,Sales / Q2,Cost / Q1,Cost / Q2',
    ],
    [
      'in groups of years',
      '|2024||2025| // Region|Plan|Act|Plan|Act // N|1|2|3|4',
      'Region,2024 / Plan,2024 / Act,2025 / Plan,2025 / Act',
    ],
    [
      'in groups over years',
      'Region|Sales||Cost| // |2024|2025|2024|2025 // N|1|2|3|4 // S|5|6|7|8',
      'Region,Sales / 2024,Sales / 2025,Cost / 2024,Cost / 2025',
    ],
    [
      'with the group repeated',
      'Region|Sales|Sales|Cost|Cost // Region|Q1|Q2|Q1|Q2 // N|1|2|3|4',
      'Region,Sales / Q1,Sales / Q2,Cost / Q1,Cost / Q2',
    ],
    [
      'with a single column after a group',
      '姓名|应发||实发 // |工资|奖金| // 甲|1|2|3 // 乙|4|4|8',
      '姓名,应发 / 工资,应发 / 奖金,实发',
    ],
    ['with one group', '|Sales| // Region|Q1|Q2 // N|1|2 // S|5|6', 'Region,Q1,Q2'],
    [
      'in three levels',
      '|2025||| // |H1||H2| // Team|Plan|Act|Plan|Act // A|1|2|3|4',
      'Team,2025 / H1 / Plan,2025 / H1 / Act,2025 / H2 / Plan,2025 / H2 / Act',
    ],
    [
      'in two languages',
      '姓名|数量|金额 // Name|Qty|Amount // 甲|1|2 // 乙|3|5',
      '姓名 / Name,数量 / Qty,金额 / Amount',
    ],
    ['over a row of units', 'Site|Mass|Cost // |kg|EUR // A|1|2', 'Site,Mass (kg),Cost (EUR)'],
    [
      'over a row of column numbers',
      '项目|行次|本期|上期 // 栏次||1|2 // 甲|1|50|70 // 乙|2|40|90',
      '项目,行次,本期,上期',
    ],
    [
      'of a pivot table',
      'Sum of Sales|Column Labels // Row Labels|East|West // Ink|1|2 // Pen|5|9',
      'Row Labels,East,West',
    ],
  ])('%s', (_, lines, names) => {
    expect(onlyTableOf(drawn(lines)).names.join()).toBe(names);
  });

  it('follow merges through three levels', () => {
    const sheet = sheetOf(
      drawn('工资表 // 姓名|应发|||备注 // |固定||奖金 // |基本|岗位 // 甲|1|2|3|新人 // 乙|4|5|6'),
      ['A1:E1', 'A2:A4', 'B2:D2', 'B3:C3', 'D3:D4', 'E2:E4'],
    );
    expect(onlyTableOf(sheet)).toMatchObject({
      names: ['姓名', '应发 / 固定 / 基本', '应发 / 固定 / 岗位', '应发 / 奖金', '备注'],
      rows: [5, 6],
    });
  });

  it('take one merged group, but no merged title', () => {
    const sheet = sheetOf(drawn('Report // |Sales // Region|Q1|Q2 // N|1|2'), ['A1:C1', 'B2:C2']);
    expect(onlyTableOf(sheet).names).toEqual(['Region', 'Sales / Q1', 'Sales / Q2']);
  });

  it('span a merged header that is only tall', () => {
    const sheet = sheetOf(drawn('Name|Sum // | // Ann|1 // Bo|2'), ['A1:A2', 'B1:B2']);
    expect(onlyTableOf(sheet)).toMatchObject({ names: ['Name', 'Sum'], rows: [3, 4] });
  });
});

it.each([
  'x|10 // y|20',
  '1|2|3 // 4|5|6',
  'Ann|2000|1950 // Bo|3100|4000',
  'Ann|2024|5 // Bo|2025|7',
  '2025-01-01|Ann|5 // 2025-01-02|Bo|7',
  'Ann|2025-01-01 // Bo|2025-01-02',
  'Ann|NA|3 // Bo|5|7',
])('counts the first row of %s as data', (lines) => {
  expect(onlyTableOf(drawn(lines))).toMatchObject({ rows: [1, 2], kinds: ['no_header'] });
});
