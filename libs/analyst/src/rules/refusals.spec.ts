import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ask, cases, closeTables, openTables } from '../../../../test/support/rule-tables.js';

beforeAll(openTables);
afterAll(closeTables);

const REFUSALS = {
  Orders: [
    ['total sales for IT', '“IT”'],
    ['total sales for IN', 'could not read'],
    ['total sales of tables', '“tables”'],
    ['total sales / cost', '“/”'],
    ['total sales - cost', 'could not read'],
    ['second highest sales', '“second”'],
    ['top 10% products by sales', 'could not read'],
    ['top 1.5 products by sales', 'could not read'],
    ['how many passengers', '“passengers”'],
    ['how many columns are there in Orders', 'could not read'],
    ['how many rows have values', 'could not read'],
    ['total Value sales', 'could not read'],
    ['top 2 regions by lowest cost', 'could be the order'],
    ['rank regions by highest sales', 'could be the order'],
    ['how many returned', 'could mean'],
    ['how many sales', 'could mean'],
    ['how many rows have cost', 'could not read'],
    ['average sales of returned', 'could not read'],
    ['average total sales by region', 'could not read'],
    ['highest total sales by region', 'could not read'],
    ['average number of orders by region', 'could not read'],
    ['top 3 sales by store', 'not things to rank'],
    ['total salse', 'similar name: “Sales”'],
    ['sum of Product', 'holds text'],
    ['average order date', 'holds dates'],
    ['latest sales', 'dates or times'],
    ['which region has the latest sales', 'dates or times'],
    ['unit price by region', 'does not say what to calculate'],
    ['total sales in Eest', 'Similar values: “East”'],
    ['total sales in 2019', 'No row has'],
    ['total sales where Store = 9', 'No row meets'],
    ['total sales for West in 2023', 'No row meets'],
    ['total sales in Q1', 'The choices are: 2023, 2024'],
    ['total sales by region over 100', 'could not read'],
    ['how many regions have sales over 100', 'total for each'],
    ['is total sales over 100', 'could not read'],
    ['total sales in East and total cost', 'could not read'],
    ['total sales for East or Pen', 'could not read'],
    ['total sales excluding East and 2024', 'could not read'],
    ['highest sales growth', 'could not read'],
    ['what share of East sales was in 2024', 'which filter is the part'],
    ['share of East rows by category', 'which filter is the part'],
    ['total sales on February 30, 2024', 'no such day'],
    ['bar chart of Product by Region', 'holds text'],
    ['show orders in East', 'could not read'],
    ['best cost region', 'could not read'],
    ['how many products without returns', 'no such row'],
    ['???', 'could not read'],
    ['total sales '.repeat(50), 'could not read'],
  ],
  订单: [
    ['有效订单的销售额合计', '“有效”'],
    ['不含退货的总销售额', '退货'],
    ['销售额占比', '按什么划分'],
    ['预算(元)合计', '元'],
    ['销售额第二高的产品', '第二'],
    ['各区域销售额前3名', '无法把这个问题理解为'],
    ['各区域的订单数量', '无法把这个问题理解为'],
    ['各区域产品数量', '无法把这个问题理解为'],
    ['各区域销售额总和最高', '无法把这个问题理解为'],
    ['平均销售总额', '无法把这个问题理解为'],
    ['销售额最高的3部门', '无法把这个问题理解为'],
    ['最低工资前2名的部门', '排名的顺序'],
    ['各部门的工资', '哪种计算'],
    ['华西的销售额', '相近的取值有'],
    ['华东销售额和华南数量', '无法把这个问题理解为'],
    ['各区域销售额超过100', '无法把这个问题理解为'],
    ['预算超过5美元的记录数', '换算'],
    ['2025年11月到2月的销售额', '早于起点'],
    ['月工资的平均值', '无法把这个问题理解为'],
    ['各区域销售额箱线图', '箱'],
    ['各月累计销售额', '无法把这个问题理解为'],
    ['3月累计销售额', '无法把这个问题理解为'],
    ['产品质量怎么样', '无法把这个问题理解为'],
    ['2025年1月比3月销售额增长多少', '早于起点'],
    ['产品合计', '文本'],
    ['最新的销售额', '日期或时间列'],
  ],
  员工: [
    ['2023年的人数', '只有“入职日期”'],
    ['完成率合计', '不能相加'],
  ],
  Keywords: [['total fee', 'Fee (USD), Fee (EUR)']],
  Words: [['total Display cost', '“Display”']],
  Games: [['average bonus', 'no values']],
  Sales: [
    ['total sales amount', 'also a value'],
    ['total sales by year', 'could not read'],
    ['highest sales year', 'could not read'],
    ['which year has the highest sales', 'could not read'],
  ],
  'Orders Targets': [
    ['total sales', 'sheet “Targets” of “shop.xlsx”'],
    ['total sales in shop.xlsx', 'more than one table'],
    ['一共多少行', '多张表'],
  ],
};

describe('a question that could be answered wrongly', () => {
  it.each(cases(REFUSALS))('%s', async (question, reason, sheets) => {
    const answer = await ask(question, sheets);

    expect(answer).toMatchObject({ answered: false, reply: expect.stringContaining(reason) });
    const examples = answer.reply.match(/(?<=^- ).+/gm) ?? [];
    expect(examples).not.toEqual([]);
    for (const example of examples) {
      expect(await ask(example.replaceAll('\\', ''), sheets)).toMatchObject({ answered: true });
    }
  });
});
