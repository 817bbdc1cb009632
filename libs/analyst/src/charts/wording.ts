import { AppError, type Language, type Phrase } from '@app/core';
import type { Aggregate, ChartType, Period } from '../tools.contract.js';

export const OTHER: Phrase = { en: 'Other', zh: '其他' };
/** Stands in for `OTHER` where the data has a group of that very name. */
export const THE_REST: Phrase = { en: 'Other (all the rest)', zh: '其他（其余各项）' };
export const BLANK: Phrase = { en: '(blank)', zh: '（空白）' };

export const TYPE_NAMES: Record<ChartType, Phrase> = {
  line: { en: 'Line chart', zh: '折线图' },
  bar: { en: 'Bar chart', zh: '柱状图' },
  pie: { en: 'Pie chart', zh: '饼图' },
  scatter: { en: 'Scatter plot', zh: '散点图' },
  heatmap: { en: 'Heatmap', zh: '热力图' },
  waterfall: { en: 'Waterfall chart', zh: '瀑布图' },
};

export const PERIOD_NAMES: Record<Period, Phrase> = {
  day: { en: 'day', zh: '按日' },
  month: { en: 'month', zh: '按月' },
  quarter: { en: 'quarter', zh: '按季度' },
  year: { en: 'year', zh: '按年' },
};

export function measureName(aggregate: Aggregate, column: string | undefined, language: Language): string {
  if (column === undefined) return { en: 'Rows', zh: '行数' }[language];
  return {
    sum: { en: `Sum of ${column}`, zh: `${column}合计` },
    mean: { en: `Mean of ${column}`, zh: `${column}平均值` },
    count: { en: `Count of ${column}`, zh: `${column}计数` },
    max: { en: `Maximum of ${column}`, zh: `${column}最大值` },
    min: { en: `Minimum of ${column}`, zh: `${column}最小值` },
  }[aggregate][language];
}

export const listOf = (names: string[], language: Language): string =>
  names.join(language === 'zh' ? '、' : ', ');

export function chartTitle(measures: string[], groups: string[], language: Language): string {
  const [what, by] = [listOf(measures, language), listOf(groups, language)];
  return language === 'zh' ? `各${by}的${what}` : `${what} by ${by}`;
}

export const scatterTitle = (x: string, y: string, language: Language): string =>
  language === 'zh' ? `${x}与${y}` : `${y} against ${x}`;

export const unsuitable = (text: Phrase): AppError => new AppError('bad_input', 'UNSUITABLE_CHART', text);
