import type { Column } from '@app/sheets/reading.contract.js';
import type { CatalogTable } from '../catalog.js';
import { withoutUnit, wordsOf } from '../column-roles.js';
import type { Aggregate } from './plan.js';

/** The smallest piece of a text that a name can start or end at: a word, a number, a Han character or a sign. */
export interface Atom {
  text: string;
  start: number;
  end: number;
}

// Spaces, quotes and the marks that end a sentence only separate. Any other sign, such as > or %, means something.
const ATOM =
  /\p{Script=Han}|\d+(?:[.,]\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+|!(?==)|[^\s_\-.。?!:'"`‘’“”「」《》]/gu;

export function atomsOf(text: string): Atom[] {
  return [...text.matchAll(ATOM)].map(({ 0: found, index }) => ({
    text: found.toLowerCase(),
    start: index,
    end: index + found.length,
  }));
}

/** The same for "Unit Price", "unit_price", "unitPrice" and their full-width forms. */
export function keyOf(name: string): string {
  return atomsOf(name.normalize('NFKC'))
    .map(({ text }) => text)
    .join('');
}

/** What else a column may be called: with or without its unit, in the singular or the plural. */
export function columnAliases({ name, unit }: Column): string[] {
  const withUnit = unit ? [`${name}(${unit})`] : [];
  return [...withUnit, `column ${name}`, ...inflections(withoutUnit(name).replaceAll(' / ', ' '))];
}

const SYNONYMS = [
  '区域|地区',
  '产品|商品',
  '价格|单价',
  '销量|销售量|销售数量',
  '销售额|销售金额',
  '收入|营收|营业收入|销售收入',
  '工资|薪资|薪水',
  '本期|本期金额|本期数',
  '上期|上期金额|上期数',
  'price|unit price',
  'quantity|qty|quantity sold',
  'department|dept',
].map((names) => names.split('|'));
const IDENTIFIER = /(?<=\S)(?: (?:id|no|number|name)|编号|名称|姓名|(?<=单)号)$/;

/** What a column is called when no column has that name: 地区 for 区域, or "customer" for Customer Name. */
export function columnSynonyms({ name }: Column): string[] {
  const words = wordsOf(name);
  const stem = IDENTIFIER.test(words) ? [words.replace(IDENTIFIER, '')] : [];
  return [...stem, ...(SYNONYMS.find((names) => names.includes(words)) ?? [])].flatMap(inflections);
}

/** What one row is. With a different Order ID in each, it is an order. */
export function rowNouns({ columns, rows }: CatalogTable): string[] {
  return columns
    .filter(({ distinct }) => distinct === rows)
    .map(({ name }) => wordsOf(name))
    .flatMap((words) => [
      ...(IDENTIFIER.test(words) ? inflections(words.replace(IDENTIFIER, '')) : []),
      ...(/^(员工)?(姓名|工号)$|^员工(编号)?$/.test(words) ? ['人', '员工'] : []),
      ...(/^订单(号|编号)$/.test(words) ? ['单'] : []),
    ]);
}

export function tableNames({ name, sheet, fileName, parts }: CatalogTable): string[] {
  // Several sheets in one table do not go by the name of the first.
  if (parts.some((part) => part.sheet !== sheet || part.fileName !== fileName)) return [name];
  return [name, fileName, ...inflections(sheet), ...inflections(fileName.replace(/\.\w+$/, ''))];
}

/** Chinese puts 总 inside a name: 销售总额 is the total of 销售额, unless something has that very name. */
export function withTotalsInFront(question: string, table: CatalogTable): string {
  const columns = table.columns.map(({ name }) => withoutUnit(name));
  const names = [...columns, ...tableNames(table)];
  return columns
    .filter((column) => /.[额量]$/.test(column))
    .reduce((text, column) => {
      const split = column.replace(/.$/, '总$&');
      return names.some((name) => name.includes(split)) ? text : text.split(split).join(`总${column}`);
    }, question);
}

export function inflections(name: string): string[] {
  const word = name.toLowerCase();
  if (!/[a-z]{2}$/.test(word)) return [word];
  const plural = word.replace(/(?<![aeiou])y$/, 'ie').replace(/(s|x|ch|sh)$/, '$1e') + 's';
  return [word, plural, word.replace(/ies$/, 'y').replace(/(?<=[a-z]{2}[^su])s$/, '')];
}

const NAMED_AGGREGATES: [Aggregate, RegExp][] = [
  ['sum', /^(total|sum) |^总|(合计|总额)$/],
  ['mean', /^(average|avg|mean) |^平均/],
  ['max', /^(max|maximum|highest) |^最[高大]/],
  ['min', /^(min|minimum|lowest) |^最[低小]/],
];

/** The calculation that a column's own name speaks of, as in "Total Sales" or "平均分". */
export function aggregateInName({ name }: Column): Aggregate | undefined {
  return NAMED_AGGREGATES.find(([, pattern]) => pattern.test(wordsOf(name)))?.[0];
}
