import { answerByRules } from '@app/analyst/rules/answer-by-rules.js';
import { sqlName } from '@app/core';
import { DuckDBInstance, type DuckDBConnection } from '@duckdb/node-api';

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
export async function ask(question, sheets, active?, picks: string[] = []) {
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
    results: results!,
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
export function unsourced(question, { reply, results }) {
  const numbers = (text) => text.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(\.\d+)?/g) ?? [];
  const cells = JSON.stringify(
    results.map(({ rows, row_count }) => [rows, row_count]),
    null,
    1,
  );
  const sources = numbers(`${question.normalize('NFKC')} ${cells}`).map(Number);
  return numbers(reply).filter((number) => !sources.some((source) => Math.abs(source - number) < 0.006));
}

export async function openTables() {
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
    '员工',
    '员工.xlsx',
    ['姓名', '部门', '性别', '入职日期', '月薪', '完成率'],
    `VALUES ('甲一', '研发', '女', DATE '2023-02-01', 900, 0.25), ('乙二', '研发', '男', DATE '2024-02-01', 700, 0.5),
            ('丙三', '行政', '男', DATE '2023-09-01', 500, 0.75)`,
  );
  made.get('员工').columns.at(-1).isPercentage = true;
  await makeTable(
    'Many',
    'many.csv',
    ['Item', 'Stock'],
    `SELECT 'item ' || (i + 100), i + 200 FROM range(120) r(i)`,
  );
}

export function closeTables() {
  connection.closeSync();
}

export const cases = (bySheet) =>
  Object.entries<string[][]>(bySheet).flatMap(([sheet, list]) => list.map((one) => [...one, sheet]));
