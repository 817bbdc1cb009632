import type { Phrase } from '@app/core';
import { addsUp, isAmount, isDate } from '../../column-roles.js';
import { type Group, type Measure, Refusal } from '../plan.js';
import { reasons } from '../reasons.js';
import type { Planning } from './planning.js';

const ROWS: Measure = { aggregate: 'rows' };
const MOST_GROUPS = 50;
const WHICH_GROUPS: Phrase = { en: 'What is it to be divided by?', zh: '要按什么划分？' };

const asksForSpread = ({ parse }: Planning): boolean =>
  parse.requests.some(({ text }) => /^(分布|distribution)$/i.test(text));

/** 各区域占比 does not say of what. */
export async function chooseMeasure(planning: Planning): Promise<Measure> {
  const {
    chooser,
    parse: { table },
  } = planning;
  if (asksForSpread(planning)) return ROWS;
  const amounts = table.columns.filter((column) => isAmount(column) && addsUp(column));
  // The rows of a long table are only the cells of its sheet.
  if ('sources' in table && amounts.length === 1) return { aggregate: 'sum', column: amounts[0]! };
  return chooser.choose<Measure>('column', { en: 'What is to be measured?', zh: '要按什么计算？' }, [
    ...amounts.map((column) => ({ item: { aggregate: 'sum' as const, column }, value: column.name })),
    { item: ROWS, value: 'count(*)', label: { en: 'Number of rows', zh: '记录数' }[chooser.language] },
  ]);
}

/** 画个图 does not say by what. The spread of an amount would be a histogram, which the tools do not draw. */
export async function chooseGroup(planning: Planning): Promise<Group> {
  const columns = planning.parse.table.columns.filter(
    (column) =>
      isDate(column) || (!isAmount(column) && column.distinct > 1 && column.distinct <= MOST_GROUPS),
  );
  if (columns.length === 0 || asksForSpread(planning)) throw new Refusal(reasons.noParts());
  const column = await planning.chooser.column(WHICH_GROUPS, columns);
  return isDate(column) ? { column, period: column.grain ?? 'month' } : { column };
}
