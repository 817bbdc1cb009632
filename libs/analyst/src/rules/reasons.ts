import type { Language, Phrase } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import { withUnit } from '../analyst.contract.js';
import type { CatalogTable } from '../catalog.js';
import { escapeMarkdown } from '../markdown.js';
import { listed, quoted, tableTitle } from '../wording.js';
import type { Value } from './reading/values.js';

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
  unknownWords: (words: string[], table: CatalogTable): Phrase => ({
    en: `I did not understand ${all(words, 'en')}: I know no such calculation, and ${tableTitle(table).en} has no such column or value. An answer that ignored this could be wrong.`,
    zh: `无法理解${all(words, 'zh')}：这不是已支持的计算，也不是${tableTitle(table).zh}中的列名或取值。忽略它可能得出错误的结果。`,
  }),
  nearColumns: (columns: Column[]): Phrase => ({
    en: `Columns with a similar name: ${names(columns, 'en')}.`,
    zh: `名称相近的列有：${names(columns, 'zh')}。`,
  }),
  nearValues: (values: Value[]): Phrase => {
    const cells = values.map(({ cell }) => cell);
    return { en: `Similar values: ${all(cells, 'en')}.`, zh: `相近的取值有：${all(cells, 'zh')}。` };
  },
  unknownShape: (): Phrase => ({
    en: 'I could not read this as one calculation or chart over clearly chosen rows. Ask for one thing at a time, and name its columns and periods.',
    zh: '无法把这个问题理解为对明确范围的一项计算或一张图表。请一次只问一件事，并写明列名和期间。',
  }),
  /** Both are Markdown in the reader's language. */
  notChosen: (question: string, choices: string): Phrase => ({
    en: `${question} The choices are: ${choices}. None was chosen, so ask again and name one.`,
    zh: `${question}可选：${choices}。由于没有选择，请写明其中之一后再问。`,
  }),
  nameIsValue: ({ cell, column }: Value): Phrase => ({
    en: `${quoted(cell)} names the table, but is also a value in some of its rows. Leave it out, or write ${quoted(`where ${column.name} is ${cell}`)}.`,
    zh: `${quoted(cell)}既是表名，也是部分行中的取值。请去掉它，或写成${quoted(`${column.name}为${cell}`)}。`,
  }),
  otherUnit: (amount: string, column: Column | undefined): Phrase => {
    const name = column && quoted(withUnit(column.name, column.unit));
    return {
      en: `${quoted(amount)} cannot be put in the unit of ${name ?? 'any column'}. Write it as the column does, with no unit.`,
      zh: `无法把${quoted(amount)}换算成${name ?? '任何一列'}的单位。请按该列的写法给出数字，不带单位。`,
    };
  },
  backwards: (): Phrase => ({
    en: 'The range ends before it starts. If it crosses a new year, give both years.',
    zh: '范围的终点早于起点。如果跨年，请写明两个年份。',
  }),
  noDates: (): Phrase => ({
    en: 'The table has no column of dates that tells such periods apart.',
    zh: '表中没有能区分这种期间的日期列。',
  }),
  otherDates: ({ name }: Column): Phrase => ({
    en: `The only dates are those in ${quoted(name)}, which do not say what was so at a given time. If you mean them, name that column.`,
    zh: `表中只有${quoted(name)}，它不能说明某一时期的情况。如果要按它筛选或分组，请写明该列。`,
  }),
  sumOfRates: ({ name }: Column): Phrase => ({
    en: `${quoted(name)} holds rates, which do not add up. Ask for their average, or for the totals that they come from.`,
    zh: `${quoted(name)}是比率，不能相加。请改问它的平均值，或分别询问分子和分母的合计。`,
  }),
  absence: ({ name }: Column): Phrase => ({
    en: `This may ask for each ${quoted(name)} that has no such row at all, which the rules cannot find.`,
    zh: `这可能是在问完全没有这类记录的${quoted(name)}，规则无法判断。`,
  }),
  noYears: ({ name }: Column): Phrase => ({
    en: `${quoted(name)} does not say its year, so this period cannot be picked out.`,
    zh: `${quoted(name)}不含年份，无法筛选出这一期间。`,
  }),
  noSuchDay: (): Phrase => ({ en: 'The calendar has no such day.', zh: '日历上没有这一天。' }),
  notInData: (wanted: string, { name, min, max }: Column): Phrase => ({
    en: `No row has ${quoted(wanted)}. ${quoted(name)} runs from ${quoted(min ?? '')} to ${quoted(max ?? '')}.`,
    zh: `数据中没有${quoted(wanted)}。${quoted(name)}的范围是${quoted(min ?? '')}至${quoted(max ?? '')}。`,
  }),
  noRows: (conditions: string): Phrase => ({
    en: `No row meets ${escapeMarkdown(conditions)}.`,
    zh: `没有满足 ${escapeMarkdown(conditions)} 的行。`,
  }),
  testOfTotals: ({ name }: Column): Phrase => ({
    en: `The comparison could be of single rows, or of the total for each ${quoted(name)}. Ask for the number of rows, or for those totals.`,
    zh: `这个比较可能针对单行，也可能针对每个${quoted(name)}的合计。请改问记录数，或各${quoted(name)}的合计。`,
  }),
  unclearAverage: (): Phrase => ({
    en: 'This could be the average of the totals, or the average row in each. For the second, ask for the average “by” month or other group.',
    zh: '这可能指各期合计的平均值，也可能指每期内各行的平均值。如需后者，请写成“按月统计平均……”。',
  }),
  statement: (): Phrase => ({
    en: 'This is a financial statement, whose lines are of different kinds and do not add up. Ask for a line by its name.',
    zh: '这是一张财务报表，各行性质不同，不能相加。请直接询问某个项目。',
  }),
  noParts: (): Phrase => ({
    en: 'The question does not say what the parts are. Name a column to group by.',
    zh: '问题没有说明按什么划分。请写明分组的列。',
  }),
  unclearWhole: (): Phrase => ({
    en: 'It is not clear which filter is the part, and which bounds the whole. Ask for the shares by a column, with any filter at the end.',
    zh: '无法确定哪个条件是部分、哪个条件限定整体。请按某一列询问占比，并把筛选条件放在句首。',
  }),
  noWhole: (): Phrase => ({
    en: 'The whole is not above zero, so a share of it would mean nothing.',
    zh: '整体不大于零，占比没有意义。',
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
  noValues: (table: CatalogTable): Phrase => ({
    en: `There are no values to calculate this from in ${tableTitle(table).en}.`,
    zh: `${tableTitle(table).zh}中没有可用于这项计算的值。`,
  }),
};
