import type { Language, Phrase } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { RuleTable } from './plan.js';
import { listed, quoted, tableTitle } from './wording.js';

const CONTENTS: Record<Column['type'], Phrase> = {
  text: { en: 'text', zh: '文本' },
  number: { en: 'numbers', zh: '数值' },
  date: { en: 'dates', zh: '日期' },
  datetime: { en: 'dates and times', zh: '日期时间' },
  time: { en: 'times of day', zh: '时间' },
  boolean: { en: 'yes/no values', zh: '是/否' },
};

const all = (texts: string[], language: Language): string => listed(texts.map(quoted), language);
const names = (columns: Column[], language: Language): string =>
  all(
    columns.map(({ name }) => name),
    language,
  );

/** Why a question gets no answer, as Markdown. */
export const reasons = {
  unknownWords: (words: string[], table: RuleTable): Phrase => ({
    en: `I did not understand ${all(words, 'en')}: I know no such calculation, and ${tableTitle(table).en} has no such column. An answer that ignored this could be wrong.`,
    zh: `无法理解${all(words, 'zh')}：这不是已支持的计算，也不是${tableTitle(table).zh}中的列名。忽略它可能得出错误的结果。`,
  }),
  nearColumns: (columns: Column[]): Phrase => ({
    en: `Columns with a similar name: ${names(columns, 'en')}.`,
    zh: `名称相近的列有：${names(columns, 'zh')}。`,
  }),
  unknownShape: (): Phrase => ({
    en: 'I could not read this as a total, average, count, minimum or maximum of a column, grouped or ranked. Filters, and one calculation on top of another, are beyond the rules.',
    zh: '无法把这个问题理解为对某一列求合计、平均值、个数、最小值或最大值（可分组或排名）。规则不支持筛选，也不支持在一次计算的结果上再计算。',
  }),
  severalColumns: (text: string, columns: Column[]): Phrase => ({
    en: `${quoted(text)} fits more than one column: ${names(columns, 'en')}. Write the full name of the one you mean.`,
    zh: `${quoted(text)}对应多个列：${names(columns, 'zh')}。请写出完整的列名。`,
  }),
  severalTables: (tables: RuleTable[]): Phrase => {
    const titles = (language: Language): string =>
      listed(
        tables.map((table) => tableTitle(table)[language]),
        language,
      );
    return {
      en: `The question fits more than one table: ${titles('en')}. Choose one, or name it in the question.`,
      zh: `这个问题适用于多张表：${titles('zh')}。请选择一张表，或在问题中写明。`,
    };
  },
  nameIsValue: (words: string[]): Phrase => ({
    en: `${all(words, 'en')} names the table, but is also a value in some of its rows, and the rules cannot filter by a value.`,
    zh: `${all(words, 'zh')}既是表名，也是部分行中的取值，而规则不支持按取值筛选。`,
  }),
  notNumbers: ({ name, type }: Column): Phrase => ({
    en: `${quoted(name)} holds ${CONTENTS[type].en}, and this calculation needs numbers.`,
    zh: `${quoted(name)}列的内容是${CONTENTS[type].zh}，而这项计算需要数值。`,
  }),
  noTime: (): Phrase => ({
    en: '“Earliest” and “latest” work only on a column of dates or times.',
    zh: '“最早”“最晚”“最新”只能用于日期或时间列。',
  }),
  noCalculation: ({ name }: Column): Phrase => ({
    en: `The question does not say what to calculate from ${quoted(name)}. Put “total”, “average”, “maximum” or “minimum” before it.`,
    zh: `问题没有说明对${quoted(name)}做哪种计算。请在它前面加上“总”“平均”“最高”或“最低”。`,
  }),
  unclearCount: ({ name }: Column): Phrase => ({
    en: `Counting ${quoted(name)} could mean its total, its different values, or the rows with one of those values.`,
    zh: `${quoted(name)}的个数可能指它的合计、不同取值的个数，或某个取值的记录数。`,
  }),
  ranksAmounts: ({ name }: Column): Phrase => ({
    en: `${quoted(name)} holds amounts, not things to rank. Name what to rank, and then what to rank it by.`,
    zh: `${quoted(name)}是数值，不是可以排名的对象。请写明给什么排名、按什么排名。`,
  }),
  unclearOrder: (word: string): Phrase => ({
    en: `${quoted(word)} could be the order of the ranking, or a value to take from each group. Say “top” or “bottom” for the order, and “total” or “average” for the value.`,
    zh: `${quoted(word)}可能指排名的顺序，也可能指每组中要取的值。请写明“从高到低”或“从低到高”。`,
  }),
  noValues: (table: RuleTable): Phrase => ({
    en: `There are no values to calculate this from in ${tableTitle(table).en}.`,
    zh: `${tableTitle(table).zh}中没有可用于这项计算的值。`,
  }),
};
