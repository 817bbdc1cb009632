import type { CatalogColumn, CatalogTable } from '../../catalog.js';
import { isDate, wordsOf } from '../../column-roles.js';
import { inflections, keyOf } from '../names.js';
import { joined } from './grammar.js';

const SOLD = '卖得|卖的|卖了多少|selling';
/** Unlike synonyms, these hold one way: 销售额 is a 金额, but not every 金额 is one of sales. */
const LOOSE_NAMES: [column: RegExp, names: string][] = [
  [/^(销售额|销售金额|销售收入|营业额)$/, `销售额|营业额|收入|营收|金额|业绩|卖了多少钱|${SOLD}`],
  [/^(销量|销售量|销售数量)$/, `${joined('卖了|卖出|卖出了', '多少|几', '件|个|台')}|${SOLD}`],
  [/^月薪$/, '工资|薪资|薪水'],
  [/^姓名$/, '人|员工'],
  [/^(sales|revenue|sales amount)$/, `sales|revenue|turnover|how much did we sell|${SOLD}`],
  [/^(quantity|qty|quantity sold|units sold)$/, `units|units sold|how many units did we sell|${SOLD}`],
];
const PERSON =
  /姓名$|[员人]$|^客户(名称)?$|经理$|^name$|^(customer|employee|manager|sales ?(rep|person))( name)?$/;
const SUBJECT =
  /(预算|费用|支出|收入|成本|利润|销售额|销量|产量|budget|sales|revenue|expenses|costs)(?:明细)?表?[\s\d年度()_-]*$/i;

/** What people call a column in passing. A word that is part of another column's name may mean that one. */
export function looseNames(column: CatalogColumn, { columns }: CatalogTable): string[] {
  const names = LOOSE_NAMES.find(([pattern]) => pattern.test(wordsOf(column.name)))?.[1].split('|') ?? [];
  return names.filter((word) => !columns.some(({ name }) => keyOf(name).includes(keyOf(word))));
}

/** Under headers that are only months, the sheet's or the file's name is all that says what the numbers are. */
export function namesOfValues({ name }: CatalogColumn, { sheet, fileName }: CatalogTable): string[] {
  if (!/^(数值|Value)$/.test(name)) return [];
  const source = /^(sheet|工作表)? ?[\d年]*$/i.test(sheet) ? fileName.replace(/\.\w+$/, '') : sheet;
  return [sheet, ...(SUBJECT.exec(source)?.slice(1) ?? [])].flatMap(inflections);
}

/** The verb for what a column of dates records: 入职 for 入职日期, and "shipped" for Ship Date. */
export function eventNames(column: CatalogColumn): string[] {
  const stem = isDate(column) && /^(.{2,}?)(?: date|日期|时间)$/.exec(wordsOf(column.name))?.[1];
  if (!stem) return [];
  if (/\p{Script=Han}/u.test(stem)) return [stem === '订单' ? '下单' : stem];
  return [
    `${stem.replace(/ed?$/, '')}ed`,
    `${stem}${stem.at(-1)}ed`,
    ...(stem === 'order' ? ['placed'] : []),
  ];
}

export function personWords({ name, type }: CatalogColumn): string[] {
  return type === 'text' && PERSON.test(wordsOf(name)) ? ['谁', 'who'] : [];
}
