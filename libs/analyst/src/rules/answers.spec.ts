import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { ask, cases, closeTables, openTables, unsourced } from '../../../../test/support/rule-tables.js';

beforeAll(openTables);
afterAll(closeTables);

const ANSWERS = {
  Orders: [
    ['What is the average Cost?', '67.5'],
    ['Calculate the mean unit price.', '16.4'],
    ['ＴＯＴＡＬ ｓａｌｅｓ', '900.50'],
    ['total sales by region', 'East 450.50; North 50.00; West 400.00'],
    ['For each region, what is the total cost?', 'East 130; North 10; West 130'],
    ['sales by year', '2023 150.50; 2024 750.00'],
    ['average UnitPrice per category and year', 'Home 2024 35; Office 2023 4; Office 2024 4'],
    ['How many rows are there?', '5'],
    ['how many records does the table have', '5'],
    ['how many rows in total', '5'],
    ['highest value in the Cost column', '130'],
    ['mean of column Cost', '67.5'],
    ['total number of orders', '5'],
    ['number of orders by category', 'Home 2; Office 3'],
    ['how many products are there', '4'],
    ['how many different categories', '2'],
    ['highest and lowest Cost', '130 10'],
    ['min, max, and average cost', '10 130 67.5'],
    ['sum of Sales and Cost', '900.50 270'],
    ['total sales, average cost and number of rows by category', 'Home 600.00 110 2; Office 300.50 25 3'],
    ['earliest and latest order date', '2023-01-05 2024-04-09'],
    ['top 2 products by sales', 'Lamp 400.00; Pen 250.50'],
    ['What are the top two stores by sales?', '2 600.00; 1 300.50'],
    ['bottom 2 regions by average cost', 'North 10; East 65'],
    ['highest sales by region', 'East 200.00; North 50.00; West 400.00'],
    ['region with the highest sales', 'East 450.50'],
    ['which region has the highest total sales', 'East 450.50'],
    ['which region has the highest maximum sales', 'West 400.00'],
    ['which year had the fewest rows', '2023 2'],
    ['which product has the earliest order date', 'Pen 2023-01-05'],
    ['rank categories by cost', 'Home 220; Office 50'],
    ['total sales by region, from lowest to highest', 'North 50.00; West 400.00; East 450.50'],
    ['Sales 的平均值', '180.1'],
    ['total sales for East', '450.50'],
    ['total sales in 2024', '750.00'],
    ['total sales in the East region in Q2 2024', '150.00'],
    ['total sales excluding returns', '750.50'],
    ['total sales where Returned is yes', '150.00'],
    ['sales by region excluding East and West', 'North 50.00'],
    ['average cost of pens', '40'],
    ['total sales over 100', '850.50'],
    ['how many rows have cost between 40 and 90', '2'],
    ['how many rows have cost of at least 90 and unit price under 30', '1'],
    ['how many rows have missing cost', '1'],
    ['total cost where Store = 2', '140'],
    ['total sales from February to March 2024', '600.00'],
    ['total sales before 2024-03-01', '550.50'],
    ['total sales last year', '750.00'],
    ['quarterly sales in 2024', '2024-Q1 600.00; 2024-Q2 150.00'],
    ['which month has the highest sales', '2024-02 400.00'],
    ['median cost', '65'],
    ['total sales across all regions', '900.50'],
    ['how many returned orders', '1'],
    ['average monthly sales', '180.1 5'],
    ['average sales per year', '450.25 2'],
    ['average number of orders per year', '2.5 2'],
    ['average total sales per category', '450.25 2'],
    ['regions with total sales over 100', 'East 450.50; West 400.00'],
    ['top product in each category by sales', 'Home Lamp 400.00; Office Pen 250.50'],
    ['best selling region', 'East 450.50'],
    ['how much did we sell in 2024', '750.00'],
    ['how many orders were placed in 2023', '2'],
    ['how many rows were returned', '1'],
  ],
  订单: [
    ['销售额合计', '690'],
    ['总销售额是多少？', '690'],
    ['请问销售额一共有多少', '690'],
    ['销售总额', '690'],
    ['销售总额最高的区域', '华东 350'],
    ['预算总和', '53'],
    ['预算(万元)的最大值和最小值', '30 5'],
    ['总数量', '10'],
    ['销售额和数量的合计', '690 10'],
    ['总销售额和平均工资', '690 7000'],
    ['各区域的销售额', '华东 350; 华北 40; 华南 300'],
    ['各区域的数量', '华东 3; 华北 4; 华南 3'],
    ['销售额按区域求平均', '华东 175; 华北 40; 华南 300'],
    ['各区域最高销售额', '华东 250; 华北 40; 华南 300'],
    ['按部门统计平均工资', '研发部 9000; 行政部 5000; 销售部 7000'],
    ['每个部门有多少条记录', '研发部 1; 行政部 1; 销售部 2'],
    ['各区域订单数', '华东 2; 华北 1; 华南 1'],
    ['一共多少行', '4'],
    ['总行数', '4'],
    ['有多少个区域', '3'],
    ['销售额最高的前3个产品', '灯 300; 桌 250; 笔 100'],
    ['销售额排名前两名的区域', '华东 350; 华南 300'],
    ['销售额后二名的产品', '墨 40; 笔 100'],
    ['哪个区域销售额最低', '华北 40'],
    ['平均工资最高的部门是哪个', '研发部 9000'],
    ['哪个部门的记录最多', '销售部 2'],
    ['各部门预算从高到低排名', '研发部 30; 销售部 15; 行政部 8'],
    ['按预算从低到高给部门排序', '行政部 8; 销售部 15; 研发部 30'],
    ['最早的日期', '2025-01-02'],
    ['华东地区的销售额合计', '350'],
    ['3月的总销售额', '250'],
    ['2025年1-2月华东的销售额', '100'],
    ['上个月销售额', '250'],
    ['一季度除华东以外的总销售额', '340'],
    ['华东和华北的销售额', '390'],
    ['每月销售额', '2025-01 140; 2025-02 300; 2025-03 250'],
    ['预算超过9万元的记录数', '2'],
    ['预算不低于80,000元的记录数', '3'],
    ['工资在6000到0.8万之间的记录数', '2'],
    ['销售额大于100的合计', '550'],
    ['研发部的工资', '9000'],
    ['华东卖了多少钱', '350'],
    ['25年3月的销售额', '250'],
    ['2025年前两个月的销售额', '440'],
    ['剔除华东后的销售额', '340'],
    ['月均销售额', '230 3'],
    ['销售额超过280的区域', '华东 350; 华南 300'],
    ['各区域销售额最高的产品', '华东 桌 250; 华北 墨 40; 华南 灯 300'],
    ['华南比华北销售额多多少', '300 40 260 6.5 null'],
    ['销售金额的中位数', '175'],
    ['华南销售额占总销售额的比例', `300 690 ${300 / 690}`],
  ],
  月报: [
    ['2025年第二季度收入', '300'],
    ['2025年每月收入', '3月 20; 4月 300; 10月 4000'],
    ['不含退货的总收入', '4301'],
  ],
  员工: [
    ['2023年入职的人数', '2'],
    ['谁的月薪最高', '甲一 900'],
    ['研发有哪些人', '乙二 1; 甲一 1'],
    ['完成率超过30的人数', '2'],
    ['各部门女性占比', '研发 1 2 0.5; 行政 0 1 0'],
  ],
  Words: [
    ['total cost for Display', '1'],
    ['异常记录数', '2'],
  ],
  Trips: [
    ['how many trips have fare < -5', '1'],
    ['how many trips have negative fare', '1'],
    ['how many trips have fare over $1k', '1'],
    ['how many trips have rate of 10% or more', '2'],
    ['median fare where Origin is Oak', '750.8'],
    ['total fare for B', '1500.0'],
    ['which trip has the highest fare', 'T3 1500.0'],
    ['population standard deviation of fare where Origin is Oak', '749.2'],
  ],
  Keywords: [
    ['What is the total sales?', '90'],
    ['average total sales by city', 'Ash 15; Elm 60'],
    ['lowest max temp', '25'],
    ['max temp by city', 'Ash 34; Elm 25'],
    ['total count', '18'],
    ['count of rows by city', 'Ash 2; Elm 1'],
    ['平均分的最大值', '90'],
    ['各City的平均分', 'Ash 85; Elm 70'],
    ['分数的平均值', '3'],
    ['total Fee (EUR)', '12'],
    ['total a"b|*c*', '24'],
  ],
  Games: [
    ['top 1 team by points', 'Blue 9; Red 9'],
    ['which team has the lowest total points', 'Blue 9; Red 9'],
    ['which player has the highest age', 'Q 31'],
  ],
};

describe('a question that the rules understand', () => {
  it.each(cases(ANSWERS))('%s', async (question, values, sheet) => {
    const answer = await ask(question, sheet);

    expect(answer).toMatchObject({ answered: true, values });
    expect(answer.reading!.split('\n').at(-1)).toMatch(/^(Read as: |问题理解为：)/);
    if (!answer.reply.includes('%')) expect(unsourced(question, answer)).toEqual([]);
  });

  it('is refused once an unknown word is put anywhere in it', async () => {
    const insertions = fc.tuple(
      fc.constantFrom(...cases(ANSWERS)),
      fc.constantFrom('net', 'US', '1999', '华西', '有效', '中'),
      fc.nat(),
    );
    const property = fc.asyncProperty(insertions, async ([[question, , sheet], word, place]) => {
      const pieces = question!.split(/(?<=[ \p{Script=Han}])/u);
      const changed = pieces.toSpliced(place % (pieces.length + 1), 0, ` ${word} `).join('');
      // After a table's name, 中 means "in".
      fc.pre(!changed.includes('订单 中'));
      expect(await ask(changed, sheet)).toMatchObject({ answered: false, results: [] });
    });
    await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
  });
});
