import { sqlName } from '@app/core';
import { DuckDBInstance, type DuckDBConnection } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { answerByRules } from './answer-by-rules.js';

let connection: DuckDBConnection;
const made = new Map();

async function query(code) {
  const reader = await connection.runAndReadAll(code);
  const rows = reader.getRows().map((row) =>
    row.map((cell) => {
      if (typeof cell === 'bigint') return Number(cell);
      return cell !== null && typeof cell === 'object' ? cell.toString() : cell;
    }),
  );
  return {
    id: 'r',
    language: 'sql' as const,
    code,
    columns: reader.columnNames(),
    rows,
    row_count: rows.length,
  };
}

async function makeTable(sheet, fileName, names, select, units = {}) {
  const name = `df_${made.size}`;
  await connection.run(`CREATE TABLE ${name} AS FROM (${select}) t(${names.map(sqlName).join(', ')})`);
  const columns: any[] = [];
  for (const [column, sqlType] of (await query(`DESCRIBE ${name}`)).rows as string[][]) {
    const id = sqlName(column!);
    const { rows } = await query(
      `SELECT count(*) - count(${id}), count(DISTINCT ${id}), min(${id})::TEXT, max(${id})::TEXT FROM ${name}`,
    );
    const [nulls, distinct, min, max] = rows[0]!;
    const type = { VARCHAR: 'text', DATE: 'date', BOOLEAN: 'boolean' }[sqlType!] ?? 'number';
    columns.push({ name: column, type, unit: units[column!], nulls, distinct, min, max });
  }
  const rows = (await query(`FROM ${name}`)).row_count;
  made.set(sheet, { name, sheet, fileName, rows, columns, parts: [], notes: [] });
}

/** `picks` answer the forms in turn, and any further form is declined. */
async function ask(question, sheets, active?, picks: string[] = []) {
  const [results, calls]: any[][] = [[], []];
  const replies = new Map();
  const answer = await answerByRules(question, {
    catalog: { tables: sheets.split(' ').map((sheet) => made.get(sheet)), longTablesOf: () => [] },
    activeTable: made.get(active),
    language: /\p{Script=Han}/u.test(question) ? 'zh' : 'en',
    now: Date.parse('2025-04-15'),
    lookUp: async (sql) => (await query(sql)).rows,
    ask: (key, { message }) => {
      if (!replies.has(message)) replies.set(message, picks[replies.size]);
      const value = replies.get(message);
      return Promise.resolve(value ? { action: 'accept', values: { [key]: value } } : { action: 'decline' });
    },
    query: async (sql) => {
      results!.push(await query(sql));
      return results!.at(-1);
    },
    runTool: ({ name, input }) => Promise.resolve(`Call ${calls!.push({ name, ...input })}`),
  });
  const values = results![0]?.rows.map((row) => row.map(String).join(' ')).join('; ');
  return { ...answer, results, calls, values };
}

/** The numbers of a reply that are in no result, and not in the question. */
function unsourced(question, { reply, results }) {
  const numbers = (text) => text.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(\.\d+)?/g) ?? [];
  const cells = JSON.stringify(
    results.map(({ rows, row_count }) => [rows, row_count]),
    null,
    1,
  );
  const sources = numbers(`${question.normalize('NFKC')} ${cells}`).map(Number);
  return numbers(reply).filter((number) => !sources.some((source) => Math.abs(source - number) < 0.006));
}

beforeAll(async () => {
  connection = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
  await makeTable(
    'Orders',
    'shop.xlsx',
    [
      'Region',
      'Product',
      'Category',
      'Year',
      'Sales',
      'Cost',
      'unit_price',
      'OrderDate',
      'Returned',
      'Store',
    ],
    `VALUES ('East', 'Pen',  'Office', 2023, 100.50, 40,   2, DATE '2023-01-05', 'no',  1),
            ('East', 'Desk', 'Home',   2024, 200.00, 90,  50, DATE '2024-03-01', 'no',  1),
            ('East', 'Pen',  'Office', 2024, 150.00, NULL, 4, DATE '2024-04-09', 'yes', 2),
            ('West', 'Lamp', 'Home',   2024, 400.00, 130, 20, DATE '2024-02-11', 'no',  2),
            ('North', 'Ink', 'Office', 2023,  50.00, 10,   6, DATE '2023-07-30', 'no',  2)`,
  );
  await makeTable(
    '订单',
    '经营.xlsx',
    ['区域', '产品', '部门', '销售额', '预算（万元）', '工资', '数量', '日期'],
    `VALUES ('华东', '笔', '销售部', 100, 10, 6000, 1, DATE '2025-01-02'),
            ('华东', '桌', '研发部', 250, 30, 9000, 2, DATE '2025-03-04'),
            ('华南', '灯', '销售部', 300,  5, 8000, 3, DATE '2025-02-01'),
            ('华北', '墨', '行政部',  40,  8, 5000, 4, DATE '2025-01-20')`,
    { '预算（万元）': '万元', 工资: '元' },
  );
  await makeTable(
    'Keywords',
    'keywords.csv',
    ['City', 'Total Sales', 'Max Temp', 'Count', '平均分', '分数', 'Fee (USD)', 'Fee (EUR)', 'a"b|*c*'],
    `VALUES ('Ash', 10, 30, 5, 80, 1, 1, 2, 7), ('Ash', 20, 34, 6, 90, 2, 3, 4, 8), ('Elm', 60, 25, 7, 70, 6, 5, 6, 9)`,
  );
  await makeTable(
    'Games',
    'games.csv',
    ['Team', 'Player', 'Points', 'Age', 'Bonus'],
    `VALUES ('Red', 'P', 9, 20, NULL::INT), ('Blue', 'Q', 9, 31, NULL), (NULL, 'R', 4, 25, NULL), ('Grey', 'S', NULL, 28, NULL)`,
  );
  await makeTable(
    'Trips',
    'trips.csv',
    ['Trip ID', 'Origin', 'Destination', 'Grade', 'Fare', 'Rate', 'Booked', 'Paid'],
    `VALUES ('T1', 'Ash', 'Elm North', 'A', -5.5, 0.05, DATE '2024-05-01', DATE '2025-01-01'),
            ('T2', 'Oak', 'Ash',       'A-', 1.6, 0.10, DATE '2025-05-01', DATE '2025-06-01'),
            ('T3', 'Oak', 'Elm South', 'B', 1500, 0.20, DATE '2025-06-30', DATE '2025-07-01')`,
  );
  await makeTable(
    '月报',
    '月报.xlsx',
    ['年份', '月份', '是否退货', '收入'],
    `VALUES (2024, '3月', '否', 1), (2025, '3月', '是', 20), (2025, '4月', '否', 300), (2025, '10月', '否', 4000)`,
  );
  await makeTable('Targets', 'shop.xlsx', ['Region', 'Sales'], `VALUES ('East', 1000), ('West', 234)`);
  await makeTable(
    'Sales',
    'ledger.xlsx',
    ['Kind', 'Year', 'Amount'],
    `VALUES ('Sales', 2023, 70), ('Sales', 2024, 20), ('Returns', 2024, 5)`,
  );
  await makeTable(
    'Words',
    'words.csv',
    ['Product', '状态', 'Cost'],
    `VALUES ('Display', '异常', 1), ('Cable', '正常', 20), ('Cable', '异常', 300)`,
  );
  await makeTable(
    'Many',
    'many.csv',
    ['Item', 'Stock'],
    `SELECT 'item ' || (i + 100), i + 200 FROM range(120) r(i)`,
  );
});

afterAll(() => connection.closeSync());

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
    ['销售金额的中位数', '175'],
    ['华南销售额占总销售额的比例', `300 690 ${300 / 690}`],
  ],
  月报: [
    ['2025年第二季度收入', '300'],
    ['2025年每月收入', '3月 20; 4月 300; 10月 4000'],
    ['不含退货的总收入', '4301'],
  ],
  Words: [
    ['total cost for Display', '1'],
    ['异常记录数', '2'],
  ],
  Trips: [
    ['how many trips have fare < -5', '1'],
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
    ['which team has the lowest total points', 'null 4'],
    ['which player has the highest age', 'Q 31'],
  ],
};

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
    ['average sales per order', 'could not read'],
    ['top 2 products by sales per region', 'could not read'],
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
    ['regions with total sales over 100', 'could not read'],
    ['how many regions have sales over 100', 'total for each'],
    ['is total sales over 100', 'could not read'],
    ['total sales in East and total cost', 'could not read'],
    ['total sales for East or Pen', 'could not read'],
    ['total sales excluding East and 2024', 'could not read'],
    ['average sales per month', 'average of the totals'],
    ['average monthly sales', 'could not read'],
    ['highest sales growth', 'could not read'],
    ['what share of East sales was in 2024', 'which filter is the part'],
    ['share of East rows by category', 'which filter is the part'],
    ['total sales on February 30, 2024', 'no such day'],
    ['bar chart of Product by Region', 'holds text'],
    ['???', 'could not read'],
    ['total sales '.repeat(50), 'could not read'],
  ],
  订单: [
    ['有效订单的销售额合计', '“有效”'],
    ['不含退货的总销售额', '退货'],
    ['销售额占比', '按什么划分'],
    ['预算(元)合计', '元'],
    ['销售额第二高的产品', '第二'],
    ['各区域销售额最高的产品', '无法把这个问题理解为'],
    ['各区域销售额前3名', '无法把这个问题理解为'],
    ['平均每个区域的总销售额', '无法把这个问题理解为'],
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
    ['产品合计', '文本'],
    ['最新的销售额', '日期或时间列'],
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

const cases = (bySheet) =>
  Object.entries<string[][]>(bySheet).flatMap(([sheet, list]) => list.map((one) => [...one, sheet]));

const filter = (column, op, ...values) => ({ column, op, values });

describe('a question for a tool', () => {
  it.each<[string, string, object]>([
    ['各区域销售额柱状图', '订单', { type: 'bar', x: '区域', y: ['销售额'], aggregate: 'sum', filters: [] }],
    [
      '华东月度销售额趋势折线图',
      '订单',
      { type: 'line', period: 'month', filters: [filter('区域', '=', '华东')] },
    ],
    ['华东和华南每月销售额折线图', '订单', { x: '日期', color: '区域' }],
    ['部门预算占比饼图', '订单', { type: 'pie', x: '部门', y: ['预算（万元）'] }],
    ['画一个工资与数量的散点图', '订单', { type: 'scatter', x: '工资', y: ['数量'] }],
    ['各月销售额瀑布图', '订单', { type: 'waterfall', period: 'month' }],
    ['3月销售额同比', '订单', { kind: 'year_on_year', filters: [filter('日期', '=', '2025-03')] }],
    ['各区域销售额季度环比', '订单', { kind: 'period_on_period', by: '区域', period: 'quarter' }],
    ['华东各产品销售额占比', '订单', { kind: 'share', by: '产品', filters: [filter('区域', '=', '华东')] }],
    ['有没有重复行', '订单', { name: 'profiler', check: 'duplicates' }],
    ['heatmap of average cost by region and category', 'Orders', { color: 'Category', aggregate: 'mean' }],
    ['top 2 products by sales as a horizontal bar chart', 'Orders', { result: 'r', horizontal: true }],
    ['plot cost against sales', 'Orders', { type: 'scatter', x: 'Sales', y: ['Cost'] }],
    ['Is cost correlated with sales?', 'Orders', { kind: 'correlation', columns: ['Cost', 'Sales'] }],
    ['outliers in Cost in East', 'Orders', { check: 'outliers', filters: [filter('Region', '=', 'East')] }],
  ])('%s', async (question, sheet, call) => {
    expect(await ask(question, sheet)).toMatchObject({ answered: true, calls: [call] });
  });
});

describe('a question that leaves a choice', () => {
  it.each([
    ['total fee', 'Keywords', ['Fee (EUR)'], '12'],
    ['total fare for Ash', 'Trips', ['Destination'], '1.6'],
    ['total fare for Elm', 'Trips', ['Elm South'], '1500.0'],
    ['total fare where grade is A', 'Trips', ['A'], '-5.5'],
    ['total fare in May', 'Trips', ['Booked', '2025'], '1.6'],
    ['average rate of trips over 1,000', 'Trips', ['Fare'], '0.2'],
    ['how many trips over 1,000', 'Trips', ['Fare'], '1'],
    ['3月收入', '月报', ['2024'], '1'],
    ['total sales', 'Orders Targets', ['df_6'], '1234'],
  ])('%s', async (question, sheets, picks, values) => {
    expect(await ask(question, sheets)).toMatchObject({ answered: false, results: [] });
    expect(await ask(question, sheets, undefined, picks)).toMatchObject({ answered: true, values });
  });
});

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

describe('among several tables', () => {
  it.each([
    ['total cost', undefined, '270'],
    ['total sales', 'Targets', '1234'],
    ['total sales in Targets', undefined, '1234'],
    ['total sales in the Targets sheet', 'Orders', '1234'],
    ['Targets表中Sales的合计', undefined, '1234'],
    ['how many orders', undefined, '5'],
    ['total cost', 'Targets', undefined],
  ])('%s, with %s chosen', async (question, active, values) => {
    expect(await ask(question, 'Orders Targets', active)).toMatchObject({ answered: !!values, values });
  });
});

describe('the reply', () => {
  it('gives the value, what was left out and the reading', async () => {
    expect(await ask('average cost in East', 'Orders')).toMatchObject({
      reply: 'Average of Cost: **65**\n\nRows used: 3. Left out: 1 empty cell in “Cost”.',
      reading:
        'Read as: Average of Cost, over the rows of sheet “Orders” of “shop.xlsx” where Region = East.',
    });
  });

  it('shows a unit once', async () => {
    expect((await ask('平均工资和总预算', '订单')).reply).toContain(
      '- 工资 (元)的平均值：**7,000**\n- 预算（万元）合计：**53**',
    );
  });

  it('writes a year with no separator', async () => {
    expect((await ask('max year', 'Orders')).reply).toContain('**2024**');
  });

  it('keeps a name as plain text', async () => {
    expect((await ask('total a"b|*c* by city', 'Keywords')).reply).toContain(
      '| City | Sum of a"b\\|\\*c\\* |',
    );
  });

  it.each([
    ['which team has the most points', 'Games', 'There is a tie'],
    [
      'total points by team',
      'Games',
      '| Grey | (empty) |\n| Red | 9 |\n| (empty) | 4 |\n\nRows with no label',
    ],
    ['sales by region', 'Orders', 'left the calculation open'],
    ['how many products', 'Orders', 'counted once'],
    ['sales in East and West', 'Orders', '| East | 450.50 |\n| West | 400.00 |'],
    ['standard deviation of cost', 'Orders', 'Sample standard deviation'],
    ['每月收入', '月报', '包含所有年份'],
  ])('to "%s" says what was decided', async (question, sheet, note) => {
    const { reply, reading } = await ask(question, sheet);
    expect(reply + reading).toContain(note);
  });

  it('says when its table is cut short', async () => {
    const answer = await ask('rank items by stock', 'Many');

    expect(answer.reply.match(/^\| item /gm)).toHaveLength(50);
    expect(answer.reply).toContain('120 groups');
    expect(unsourced('', answer)).toEqual([]);
  });
});
