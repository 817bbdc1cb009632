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
    const { rows } = await query(`SELECT count(*) - count(${id}), count(DISTINCT ${id}) FROM ${name}`);
    const [nulls, distinct] = rows[0]!;
    const type = { VARCHAR: 'text', DATE: 'date', BOOLEAN: 'boolean' }[sqlType!] ?? 'number';
    columns.push({ name: column, type, unit: units[column!], nulls, distinct, min: null, max: null });
  }
  const rows = (await query(`FROM ${name}`)).row_count;
  made.set(sheet, { name, sheet, fileName, rows, columns });
}

async function ask(question, sheets, active?) {
  const results: any[] = [];
  const answer = await answerByRules(question, {
    tables: sheets.split(' ').map((sheet) => made.get(sheet)),
    activeTable: active ? made.get(active).name : null,
    language: /\p{Script=Han}/u.test(question) ? 'zh' : 'en',
    query: async (sql) => {
      results.push(await query(sql));
      return results.at(-1);
    },
  });
  return { ...answer, results, values: results[0]?.rows.map((row) => row.map(String).join(' ')).join('; ') };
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
  connection = await (await DuckDBInstance.create()).connect();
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
  await makeTable('Targets', 'shop.xlsx', ['Region', 'Sales'], `VALUES ('East', 1000), ('West', 234)`);
  await makeTable(
    'Sales',
    'ledger.xlsx',
    ['Kind', 'Year', 'Amount'],
    `VALUES ('Sales', 2023, 70), ('Sales', 2024, 20), ('Returns', 2024, 5)`,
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
    ['total sales excluding returns', '“excluding returns”'],
    ['total sales in 2024', '“2024”'],
    ['total sales per month', '“month”'],
    ['total sales for East', '“East”'],
    ['total sales for IT', '“IT”'],
    ['total sales for IN', 'could not read'],
    ['total sales of tables', '“tables”'],
    ['total sales > 100', '“\\>”'],
    ['total sales / cost', '“/”'],
    ['total sales - cost', 'could not read'],
    ['median sales', '“median”'],
    ['second highest sales', '“second”'],
    ['top 10% products by sales', '“10%”'],
    ['top 1.5 products by sales', '“1.5”'],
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
    ['average price', 'similar name: “unit\\_price”'],
    ['sum of Product', 'holds text'],
    ['average order date', 'holds dates'],
    ['latest sales', 'dates or times'],
    ['which region has the latest sales', 'dates or times'],
    ['unit price by region', 'does not say what to calculate'],
    ['???', 'could not read'],
    ['total sales '.repeat(50), 'could not read'],
  ],
  订单: [
    ['华东销售额合计', '“华东”'],
    ['3月的总销售额', '“3月”'],
    ['每月销售额', '月”'],
    ['有效订单的销售额合计', '“有效”'],
    ['不含退货的总销售额', '退货'],
    ['销售额占比', '占比'],
    ['预算(元)合计', '元'],
    ['销售额第二高的产品', '第二'],
    ['销售金额合计', '名称相近的列有：“销售额”'],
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
    ['产品合计', '文本'],
    ['最新的销售额', '日期或时间列'],
  ],
  Keywords: [['total fee', '“Fee (USD)”, “Fee (EUR)”']],
  Games: [['average bonus', 'no values']],
  Sales: [
    ['total sales amount', 'also a value'],
    ['total sales by year', 'could not read'],
    ['highest sales year', 'could not read'],
    ['which year has the highest sales', 'could not read'],
  ],
  'Orders Targets': [
    ['total sales', 'sheet “Orders” of “shop.xlsx”, sheet “Targets” of “shop.xlsx”'],
    ['total sales in shop.xlsx', 'more than one table'],
    ['一共多少行', '多张表'],
  ],
};

const cases = (bySheet) =>
  Object.entries<string[][]>(bySheet).flatMap(([sheet, list]) => list.map((one) => [...one, sheet]));

describe('a question that the rules understand', () => {
  it.each(cases(ANSWERS))('%s', async (question, values, sheet) => {
    const answer = await ask(question, sheet);

    expect(answer).toMatchObject({ answered: true, values });
    expect(answer.reply.split('\n').at(-1)).toMatch(/^(Read as: |问题理解为：)/);
    expect(unsourced(question, answer)).toEqual([]);
  });

  it('is refused once an unknown word is put anywhere in it', async () => {
    const insertions = fc.tuple(
      fc.constantFrom(...cases(ANSWERS)),
      fc.constantFrom('not', 'net', 'A', 'US', '2019', '<', '华东', '去年', '不', '中'),
      fc.nat(),
    );
    const property = fc.asyncProperty(insertions, async ([[question, , sheet], word, place]) => {
      const pieces = question!.split(/(?<=[ \p{Script=Han}])/u);
      const changed = pieces.toSpliced(place % (pieces.length + 1), 0, ` ${word} `).join('');
      // After a table's name, 中 means "in".
      fc.pre(!changed.includes('订单 中'));
      expect(await ask(changed, sheet)).toMatchObject({ answered: false, results: [] });
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('a question that could be answered wrongly', () => {
  it.each(cases(REFUSALS))('%s', async (question, reason, sheets) => {
    const answer = await ask(question, sheets);

    expect(answer).toMatchObject({ answered: false, reply: expect.stringContaining(reason) });
    expect(unsourced(question, answer)).toEqual([]);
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
    expect((await ask('average cost', 'Orders')).reply).toBe(
      [
        'Average of Cost: **67.50**',
        'Left out: 1 empty cell in “Cost”.',
        'Read as: Average of Cost, over the 5 rows of sheet “Orders” of “shop.xlsx”.',
      ].join('\n\n'),
    );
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
  ])('to "%s" says what was decided', async (question, sheet, note) => {
    expect((await ask(question, sheet)).reply).toContain(note);
  });

  it('says when its table is cut short', async () => {
    const answer = await ask('rank items by stock', 'Many');

    expect(answer.reply.match(/^\| item /gm)).toHaveLength(50);
    expect(answer.reply).toContain('120 groups');
    expect(unsourced('', answer)).toEqual([]);
  });
});
