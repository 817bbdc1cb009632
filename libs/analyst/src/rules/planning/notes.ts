import type { Phrase } from '@app/core';
import type { CatalogColumn } from '../../catalog.js';
import { isFlow, isRate } from '../../column-roles.js';
import { quoted } from '../../wording.js';
import { lacksYear, yearColumnOf } from '../calendar.js';
import type { Group, Subject } from '../plan.js';
import type { Parse } from '../reading/parse.js';
import { isAssumed } from './measures.js';

const COUNTED_ONCE: Phrase = {
  en: 'A value that repeats is counted once. To count every row, ask for the number of rows.',
  zh: '重复的值只计一次。如需统计每一行，请询问记录数。',
};
const LEFT_OPEN: Phrase = {
  en: 'The question left the calculation open. For another, put “total”, “average”, “maximum” or “minimum” before the column.',
  zh: '问题未指明计算方式。如需其他算法，请在列名前加上“总”“平均”“最高”或“最低”。',
};
const OF_TOTALS: Phrase = {
  en: 'This is the average of the totals. Only those with data count, and a period that is partly covered counts as one.',
  zh: '这是各项合计的平均值：只计有数据的项，不完整的期间也按一期计。',
};
const OF_ROWS: Phrase = {
  en: 'This is the average row in each group. For the average of the groups’ totals, ask for the “average total”.',
  zh: '这是每组内各行的平均值。如需各组合计的平均值，请写成“平均每个……的……”。',
};
const UNWEIGHTED: Phrase = {
  en: 'Every row’s rate has the same weight in this average, so it is not the rate of the totals.',
  zh: '这是各行比率的简单平均，没有加权，不等于按合计算出的比率。',
};

/** What was decided on the user's behalf. */
export function notesOn(subject: Subject, parse: Parse): Phrase[] {
  const { measures, groups } = subject;
  const averaged = measures.flatMap(({ aggregate, column }) => (aggregate === 'mean' ? column : []));
  const isPlainTotal = measures.every(({ aggregate, column }) => aggregate === 'sum' && isFlow(column));
  const isOpen = isAssumed(parse, measures) && !isPlainTotal && !parse.per;
  const saysPer = parse.all.some(({ text }) => /^(per|每个?)$/i.test(text));
  // A long table's row is one cell of the sheet, which few would think of averaging.
  const isPerGroup = groups.length > 0 && (saysPer || 'sources' in subject.table);
  return [
    ...groups.flatMap((group) => mergedYearNote(group, subject) ?? []),
    ...(isOpen
      ? [measures.some(({ aggregate }) => aggregate === 'distinct') ? COUNTED_ONCE : LEFT_OPEN]
      : []),
    ...(parse.per ? [OF_TOTALS] : []),
    ...(isPerGroup && averaged.some(isFlow) ? [OF_ROWS] : []),
    ...(averaged.some((column) => column.isPercentage ?? isRate(column)) ? [UNWEIGHTED] : []),
    ...unlabelledNotes(subject),
  ];
}

/** The column of years, if each of the group's months takes in several of them. */
export function mergedYears(
  { column }: Group,
  { table, groups, conditions }: Subject,
): CatalogColumn | undefined {
  const years = yearColumnOf(table);
  const isTold =
    groups.some((group) => group.column === years) ||
    conditions.some((one) => one.column === years && one.op === '=' && one.values.length === 1);
  return lacksYear(column) && years && years.distinct > 1 && !isTold ? years : undefined;
}

function mergedYearNote(group: Group, subject: Subject): Phrase | undefined {
  const years = mergedYears(group, subject);
  if (!years) return undefined;
  const [name, year] = [quoted(group.column.name), quoted(years.name)];
  return {
    en: `Each ${name} takes in all years. To keep them apart, also group by ${year}.`,
    zh: `每个${name}包含所有年份。如需分开，请同时按${year}分组。`,
  };
}

function unlabelledNotes({ groups, ranking, tests, measures }: Subject): Phrase[] {
  const named = [...(ranking?.places || tests ? groups : []), ...measures.flatMap(({ per }) => per ?? [])];
  return named
    .filter(({ column }) => column.nulls > 0)
    .map(({ column: { name } }) => ({
      en: `Rows with no ${quoted(name)} are left out.`,
      zh: `${quoted(name)}为空的行未计入。`,
    }));
}
