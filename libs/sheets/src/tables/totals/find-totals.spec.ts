import { describe, expect, it } from '@jest/globals';
import { onlyTableOf, tablesOf } from '../../../../../test/support/layouts.js';

/** Rows that start with `>` are the ones that must stay out of the data. */
function read(drawing: string) {
  const lines = drawing.trim().split(/ \/\/ |\s*\n\s*/);
  const table = onlyTableOf(lines.map((line) => line.replace(/^>/, '')).join('\n'));
  return {
    ...table,
    marked: [...lines.keys()].filter((at) => lines[at].startsWith('>')).map((at) => at + 1),
  };
}

describe('totals that add up', () => {
  it.each([
    ['nested', '项目|金额 // 甲|1 // 乙|2 // >小计|3 // 丙|4 // >小计|4 // >合 计|7'],
    [
      'in three levels',
      '区|市|店|额 // 东|沪|a|1 // 东|沪|b|2 // >东|沪 汇总||3 // 东|杭|c|4 // >东|杭 汇总||4 // >东 汇总|||7 // 南|穗|d|8 // >南|穗 汇总||8 // >南 汇总|||8 // >总计|||15',
    ],
    ['above', '项目|金额 // >合计|15 // >东区小计|3 // 甲|1 // 乙|2 // >南区小计|12 // 丙|4 // 丁|8'],
    [
      'above, with the grand total below',
      'Item|Sum // >East total|30 // a|10 // b|20 // >West total|120 // c|40 // d|80 // >Total|150',
    ],
    [
      'below, with the grand total above',
      'Item|Sum // >Total|150 // a|10 // b|20 // >Total East|30 // c|40 // d|80 // >Total West|120',
    ],
    ['over only some of the rows', 'Item|Sum // a|5 // b|10 // c|20 // >Subtotal|30 // >Total|35'],
    ['with no label', 'name|spend // x|1 // y|2 // z|4 // >|7'],
    [
      'with no label, in groups',
      'Team|Name|Sum // A|x|10 // A|y|25 // >||35 // B|z|40 // B|w|7 // >||47 // >||82',
    ],
    [
      'with only the label of their group',
      'Team|Name|Sum // A|x|110 // A|y|25 // >A||135 // B|z|40 // B|w|7 // >B||47',
    ],
    ['after a gap', 'Name|Sum // x|120.5 // y|33 // | // >|153.5'],
    ['under a name', '地区|人口|面积 // >全省|1234|560 // 甲市|1000|500 // 乙市|234|60'],
    ['under any name', 'Firm|Sales // a|1204.55 // b|877.1 // c|45.07 // >Group|2126.72'],
    ['in numbers alone', 'Qty|Sum // 3|1204.55 // 4|877.1 // 9|45.07 // >16|2126.72'],
    ['but for rounding', 'Item|Sum // a|333.3 // b|333.3 // c|333.3 // >Total|1000'],
    [
      'beside rates and prices',
      '序号|品名|数量|单价|金额|完成 // 1|笔|2|3|6|0.5 // 2|墨|4|5|20|0.7 // >3|合计|6|4.33|26|0.6',
    ],
    ['in typed numbers', 'Item|Sum // a|$1,200.50 // b|(200.00) // >TOTAL:|$1,000.50'],
    ['with a count in the label', '姓名|金额 // 甲|5 // 乙|6 // >合计（2人）|11'],
    ['with averages', 'Name|Score // a|70 // b|81 // c|90 // >Total|241 // >Average|80.3 // >Max|90'],
    ['of an invoice', 'Item|Qty|Sum // Tea|2|40 // Ink|1|60 // >|Subtotal|100 // |Tax|8 // >|Total|108'],
    [
      'of a ledger',
      '日期|摘要|借方|余额 // 2025-01-05|货款|10|110 // 2025-01-09|货款|25|135 // >|本月合计|35|135 // >|本年累计|35|135 // 2025-02-03|货款|7|142 // >|本月合计|7|142 // >|本年累计|42|142',
    ],
    ['with an "of which"', '项目|金额 // 工资|100 // >其中：奖金|30 // 房租|50 // >合计|150'],
    [
      'with two parts of a row',
      '项目|金额 // 工资|100 // >其中：奖金|30 // >其中：补贴|20 // 房租|50 // >合计|150',
    ],
    [
      'with parts that follow one 其中',
      '项目|金额 // 工资|100 // >其中：奖金|30 // >补贴|20 // 房租|55 // >合计|155',
    ],
    ['whose parts are the detail', '项目|金额 // >合计|150 // 其中：工资|100 // 房租|50'],
    [
      'in a compact pivot table',
      'Row Labels|Sum // >East|355 // Tea|120 // Ink|235 // >West|91 // Tea|91 // >North|482 // Tea|400 // Ink|82 // >Grand Total|928',
    ],
    [
      'in an outline',
      '科目|金额 // >费用|1788.5 // >人工|1355.5 // 工资|1120 // 奖金|235.5 // >办公|433 // 房租|400 // 水电|33 // >资产|912 // 设备|800 // 家具|112',
    ],
    [
      'in a chart of accounts',
      '科目编码|科目|余额 // 1001|现金|50 // >1002|银行存款|1355.5 // 100201|甲行|1120 // 100202|乙行|235.5 // 1122|应收|70 // 1123|预付|81 // >|合计|1556.5',
    ],
    [
      'among months',
      '月份|收入 // 1月|100 // 2月|120 // 3月|135 // >一季度|355 // 4月|110 // 5月|125 // 6月|140 // >二季度|375 // >上半年|730',
    ],
    [
      'under stars',
      'Vendor|Day|Sum // V1|2025-01-03|120.5 // V1|2025-01-08|80 // >* V1||200.5 // V2|2025-01-09|310 // V2|2025-01-19|14 // >* V2||324 // >**||524.5',
    ],
    [
      'over a name that ends in 合计',
      '名称|城市|金额 // 甲|沪|10 // 销售合计|杭|500 // 乙|穗|25 // >合计||535',
    ],
    [
      'under numbered headings',
      '项目|金额 // >一、人员经费|300 // 1.工资|200 // 2.奖金|100 // >二、公用经费|50 // 1.水电|20 // 2.差旅|30',
    ],
  ])('stay out: %s', (_, drawing) => {
    const { totals, marked, kinds } = read(drawing);
    expect(totals).toEqual(marked);
    expect(kinds).toContain('totals_agree');
  });

  it.each([
    '其 中：奖金',
    'OF WHICH bonus',
    'Of Which bonus',
    'THEREOF bonus',
    'DAVON Bonus',
    'CARRIED FORWARD',
    'GESAMT',
    'ＴＯＴＡＬ',
    '中 位 数',
    '标 准 差',
  ])('are known in the spelling %s', (label) => {
    expect(read(`Item|Sum // a|100 // ${label}|30 // b|55 // c|8`).totals).toEqual([3]);
  });

  it('keep their labels', () => {
    expect(read('区域|部门|预算 // 华东|销售|5 // 华东|研发|6 // 华东|小计|11').labels).toEqual([
      '华东 / 小计',
    ]);
  });
});

describe('totals that do not add up', () => {
  it.each([
    [
      'name|spend // x|1 // y|2 // z|4 // >Total|9',
      'row 5 "spend" states 9 but the detail gives 7 (difference 2)',
    ],
    [
      '项目|数量|金额 // 甲|1|100.1 // 乙|2|200.2 // >合计|3|310.3',
      '"金额" states 310.3 but the detail gives 300.3 (difference 10)',
    ],
    ['Team|Item|Sum // A|x|10 // A|y|20 // >A Total||30 // B|x|5 // B|y|6 // >B Total||19', 'difference 8'],
    ['Item|Qty|Sum // a|1|100 // b|2|110 // c|3|120 // >Total|6|210', 'states 210 but the detail gives 330'],
    [
      '项目|本期 // 营业收入|1000 // >利润总额|325 // 减：所得税费用|80 // >净利润|260',
      'states 260 but the detail gives 245',
    ],
    [
      'Item|2025 // Revenue|900 // Cost of sales|(500) // >Gross profit|410',
      'states 410 but the detail gives 400',
    ],
    ['Item|Sum // a|500 // b|700 // >Total expenses|1300', 'difference 100'],
    ['Item|Sum // a|500 // b|700 // c|100 // >Total 2025|1350', 'difference 50'],
    [
      'Country|Area|People // >Utopia||30725 // Utopia|a|10356 // Utopia|b|5400 // Utopia|c|7896 // Utopia|d|2061 // Utopia|e|4900',
      'difference 112',
    ],
  ])('stay out too, with the difference: %s', (drawing, difference) => {
    const { totals, marked, notes } = read(drawing);
    expect(totals).toEqual(marked);
    expect(notes.totals_differ).toContain(difference);
  });
});

describe('rows that only look like totals', () => {
  it.each([
    'name|spend // x|1 // y|2 // z|4 // Total Energy|9',
    'name|spend // x|10 // y|20 // Total Energy|20 // z|4',
    'name|spend // Total Energy|10 // y|10 // z|4',
    'name|spend // x|10 // Total Energy|10 // z|4',
    'name|n // a|1 // b|2 // c|3',
    'n // 1 // 2 // 3',
    'name|n|m // a|10|1 // b|20|2 // c|30|3',
    'name|n // a|100 // b|200 // c|300 // d|600',
    'name|n // a|1 // b|1 // c|2 // d|4 // e|8 // f|16',
    'Name|Score // Ann|7 // Bo|5 // Max|7',
    'Grade|Count // Good|7 // Poor|5 // Average|12',
    '岗位|人数 // 设计|3 // 审计|2 // 会计|5',
    'Team|Name|Sum // A|x|10 // B|y|25 // |z|35 // A|w|8 // |v|12 // B|u|3',
    'Day|Station|Fuel|Sum // 2025-01-01|Shell|diesel|50 // 2025-01-02|Total|diesel|60 // 2025-01-03|Esso|petrol|45',
    'Firm|Measure|Value // A|Revenue|9 // A|Net income|2 // B|Revenue|7 // B|Net income|1',
    'name|zip|day|a|b // Ann|01234|2025-01-01|1|2 // 売上の合計|00000|1970-01-01|| // Bo|05432|2025-01-02|4|5',
    '订单|数量|金额|备注 // A1|2|6 // A2|1|20|合计满减 // A3|5|26|含运费合计 // A4|3|9',
    'Item|Sum|Remark // a|5|paid in total // b|5|total loss // c|7|all fine',
  ])('are data: %s', (drawing) => {
    const { totals, rows } = read(drawing);
    expect(totals).toEqual([]);
    expect(rows).toHaveLength(drawing.split(' // ').length - 1);
  });

  it('get a warning where the arithmetic fits', () => {
    expect(read('name|n // a|100 // b|200 // c|300 // d|600').kinds).toEqual(['possible_total_rows']);
  });
});

describe('a financial statement', () => {
  it.each([
    `项目|行次|本期金额|上期金额
    一、营业收入|1|1000|900
    减：营业成本|2|600|560
    税金及附加|3|12|11
    销售费用|4|80|70
    财务费用|5|15|14
    >其中：利息费用|6|18|16
    >利息收入|7|3|2
    加：其他收益|8
    投资收益（损失以"-"号填列）|9|7|-5
    >二、营业利润（亏损以"-"号填列）|10|300|240
    加：营业外收入|11|5|4
    减：营业外支出|12|9|2
    >三、利润总额|13|296|242
    减：所得税费用|14|74|60
    >四、净利润|15|222|182
    >基本每股收益|16|0.22|0.18`,
    `项目|本期
    >一、营业总收入|1050
    其中：营业收入|1000
    利息收入|50
    >二、营业总成本|707
    其中：营业成本|600
    销售费用|92
    财务费用|15
    >其中：利息费用|18
    >三、营业利润|343`,
    `|2025|2024
    Revenue|5,200|4,800
    Cost of sales|(3,100)|(2,950)
    >Gross profit|2,100|1,850
    >Gross margin|40.4%|38.5%
    Operating expenses
    Research|400|380
    Selling|650|600
    >Total operating expenses|1,050|980
    >Operating income|1,050|870
    Interest expense|50|45
    >Income before taxes|1,000|825
    Income tax|210|170
    >Net income|790|655`,
    `Item|Sum
    Income
    Fees|900
    Gifts|150
    >Total income|1050
    Expenses
    Rent|400
    Wages|520
    >Total expenses|920
    >Surplus|130`,
    `Item|2025
    Cash|120
    Equipment|500
    Less: accumulated depreciation|80
    >Total assets|540
    Loans|300
    Payables|45
    >Total liabilities|345
    Capital|195
    >Total liabilities and equity|540`,
    `项目|金额
    一、经营活动产生的现金流量：
    销售商品收到的现金|900
    收到的税费返还|35
    >经营活动现金流入小计|935
    购买商品支付的现金|610
    支付的各项税费|42
    >经营活动现金流出小计|652
    >经营活动产生的现金流量净额|283`,
  ])('keeps its computed lines apart: %#', (drawing) => {
    const { totals, marked, kinds } = read(drawing);
    expect(totals).toEqual(marked);
    expect(kinds).toContain('totals_agree');
  });

  it('is two tables when it is a balance sheet', () => {
    const tables = tablesOf(`
      资产负债表
      编制单位：示例公司|||||单位：万元
      资产|期末余额|年初余额|负债和所有者权益|期末余额|年初余额
      流动资产：|||流动负债：
      货币资金|120|100|短期借款|90|80
      应收票据|||应付账款|45|40
      存货|65|60|流动负债合计|135|120
      流动资产合计|185|160|负债合计|135|120
      非流动资产：|||所有者权益：
      固定资产|300|310|实收资本|200|200
      非流动资产合计|300|310|未分配利润|150|150
      |||所有者权益合计|350|350
      资产总计|485|470|负债和所有者权益总计|485|470
      单位负责人：甲|||制表人：乙`);
    const both = { units: expect.arrayContaining(['万元']), kinds: expect.arrayContaining(['totals_agree']) };
    expect(tables).toMatchObject([
      { ...both, rows: [5, 6, 7, 10], labels: ['流动资产合计', '非流动资产合计', '资产总计'] },
      { ...both, rows: [5, 6, 10, 11], totals: [7, 8, 12, 13] },
    ]);
  });
});

it('notes a column that is the sum of others', () => {
  expect(read('部门|人数|一月|二月|合计 // 甲|3|10|25|35 // 乙|4|7|1|8').notes.total_column).toContain(
    '"合计" is the sum of the columns from "一月" to "二月"',
  );
  expect(read('Item|Qty|Price|Total // a|3|10|30 // b|4|7|28').kinds).toEqual([]);
});
