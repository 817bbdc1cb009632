import type { Language, Phrase } from '@app/core';
import { withUnit } from '../analyst.contract.js';
import { describeConditions } from '../selection/filters.js';
import { listed, PERIOD_NAMES } from '../wording.js';
import type { Group, Measure, Subject } from './plan.js';

/** What a result is, as plain text. */
export function resultTitle({ measures, groups, conditions }: Subject, language: Language): string {
  const what = listed(
    measures.map((measure) => measureTitle(measure)[language]),
    language,
  );
  const by = listed(
    groups.map((group) => groupTitle(group)[language]),
    language,
  );
  const where = describeConditions(conditions, language);
  return {
    en: `${what}${by && ` by ${by}`}${where && ` (${where})`}`,
    zh: `${by && `各${by}的`}${what}${where && `（${where}）`}`,
  }[language];
}

export function groupTitle({ column: { name }, period }: Group): Phrase {
  return period
    ? { en: `${name} (${period})`, zh: `${name}（${PERIOD_NAMES[period].zh}）` }
    : { en: name, zh: name };
}

/** The headings of a part, its whole and its share. */
export function partTitles(measure: Measure, language: Language): string[] {
  const title = measureTitle(measure)[language];
  return { en: [title, `${title}, whole`, 'Share'], zh: [title, `整体的${title}`, '占比'] }[language];
}

/** A measure's heading, as plain text. */
export function measureTitle(measure: Measure): Phrase {
  const { aggregate, column, per, period } = measure;
  if (per) {
    const what = column
      ? { en: withUnit(column.name, column.unit), zh: withUnit(column.name, column.unit) }
      : { en: 'number of rows', zh: '记录数' };
    const each = per.period ? PERIOD_NAMES[per.period] : { en: per.column.name, zh: `个${per.column.name}` };
    return { en: `Average ${what.en} per ${each.en}`, zh: `平均每${each.zh}的${what.zh}` };
  }
  if (period)
    return {
      en: `Number of ${period}s with data`,
      zh: `有数据的${PERIOD_NAMES[period].zh.replace('日', '天')}数`,
    };
  if (aggregate === 'rows') return { en: 'Number of rows', zh: '记录数' };
  const name = withUnit(column.name, column.unit);
  const isNumber = column.type === 'number';
  switch (aggregate) {
    case 'sum':
      return { en: `Sum of ${name}`, zh: `${name}合计` };
    case 'median':
      return { en: `Median of ${name}`, zh: `${name}的中位数` };
    case 'deviation':
      return { en: `Sample standard deviation of ${name}`, zh: `${name}的样本标准差` };
    case 'populationDeviation':
      return { en: `Population standard deviation of ${name}`, zh: `${name}的总体标准差` };
    case 'mean':
      return { en: `Average of ${name}`, zh: `${name}的平均值` };
    case 'max':
      return isNumber
        ? { en: `Highest ${name}`, zh: `${name}的最大值` }
        : { en: `Latest ${name}`, zh: `最晚的${name}` };
    case 'min':
      return isNumber
        ? { en: `Lowest ${name}`, zh: `${name}的最小值` }
        : { en: `Earliest ${name}`, zh: `最早的${name}` };
    case 'distinct':
      return { en: `Number of different ${column.name} values`, zh: `不同${column.name}的个数` };
    case 'only':
      return { en: name, zh: name };
  }
}
