// Writes the made-up workbooks that the portal offers. The same bytes come out on every run.
import { writeFileSync } from 'node:fs';
import * as XLSX from 'xlsx';

const ORDER_COUNT = 240;
const UNIT_PRICES = [349, 189.5, 42.9, 265, 18.75];
const BUDGETS = [
  [120_000, 113_480.5],
  [95_000, 101_260],
  [180_000, 164_905.25],
  [60_000, 48_770],
  [45_000, 44_120.8],
];

const WORKBOOKS = [
  {
    file: 'sales.xlsx',
    title: 'Made-up sales',
    orderSheet: 'Orders',
    orderHeader: ['Order ID', 'Date', 'Region', 'Product', 'Channel', 'Quantity', 'Revenue'],
    regions: ['North', 'South', 'East', 'West'],
    products: ['Desk', 'Chair', 'Lamp', 'Bookcase', 'Notebook'],
    channels: ['Online', 'Store', 'Partner'],
    budgetSheet: 'Budgets',
    budgetHeader: ['Department', 'Budget', 'Spent'],
    departments: ['Marketing', 'Logistics', 'Design', 'Support', 'Finance'],
  },
  {
    file: '销售.xlsx',
    title: '虚构的销售数据',
    orderSheet: '订单',
    orderHeader: ['订单号', '日期', '区域', '产品', '渠道', '销量', '销售额'],
    regions: ['华北', '华南', '华东', '西南'],
    products: ['办公桌', '办公椅', '台灯', '书柜', '笔记本'],
    channels: ['网店', '门店', '经销商'],
    budgetSheet: '部门预算',
    budgetHeader: ['部门', '预算', '支出'],
    departments: ['市场部', '物流部', '设计部', '客服部', '财务部'],
  },
];

/** A seeded source of whole numbers below a limit (Lehmer's generator). @returns {(limit: number) => number} */
function seededDice() {
  let state = 2025;
  return (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
}

/** @param {(typeof WORKBOOKS)[number]} words @returns {unknown[][]} */
function orders({ regions, products, channels }) {
  const roll = seededDice();
  // A date is written as Excel's day number, which no time zone can shift.
  const firstOfJanuary2025 = 45_658;
  return Array.from({ length: ORDER_COUNT }, (_, index) => {
    const product = roll(products.length);
    const quantity = 1 + roll(20);
    return [
      `SAMPLE-${1001 + index}`,
      { t: 'n', v: firstOfJanuary2025 + Math.floor((index * 365) / ORDER_COUNT), z: 'yyyy-mm-dd' },
      regions[roll(regions.length)],
      products[product],
      channels[roll(channels.length)],
      quantity,
      money(Math.round(quantity * UNIT_PRICES[product] * 100) / 100),
    ];
  });
}

/** @param {number} amount @returns {XLSX.CellObject} */
function money(amount) {
  return { t: 'n', v: amount, z: '#,##0.00' };
}

/** @param {string[]} header @param {unknown[][]} rows @returns {XLSX.WorkSheet} */
function sheet(header, rows) {
  return { ...XLSX.utils.aoa_to_sheet([header, ...rows]), '!cols': header.map(() => ({ wch: 14 })) };
}

for (const words of WORKBOOKS) {
  const budgets = words.departments.map((department, index) => [department, ...BUDGETS[index].map(money)]);
  const workbook = { ...XLSX.utils.book_new(), Props: { Title: words.title } };
  XLSX.utils.book_append_sheet(workbook, sheet(words.orderHeader, orders(words)), words.orderSheet);
  XLSX.utils.book_append_sheet(workbook, sheet(words.budgetHeader, budgets), words.budgetSheet);
  writeFileSync(
    new URL(`../samples/${words.file}`, import.meta.url),
    XLSX.write(workbook, { type: 'buffer', bookType: 'xlsx', compression: true }),
  );
}
