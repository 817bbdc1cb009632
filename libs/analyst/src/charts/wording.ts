import { AppError, type Language, type Phrase } from '@app/core';
import type { Aggregate, ChartType, Period } from '../tools.contract.js';
import { listed, PERIOD_NAMES } from '../wording.js';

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

export function measureName(aggregate: Aggregate, column: string | undefined, language: Language): string {
  if (column === undefined) return { en: 'Rows', zh: '行数' }[language];
  // 销售额合计（万元） reads better than 销售额（万元）合计.
  const [, stem, unit] = /^(.+?)(\s*[(（][^(（]*[)）]|)$/s.exec(column) ?? ['', column, ''];
  return {
    sum: { en: `Sum of ${column}`, zh: `${stem}合计${unit}` },
    mean: { en: `Mean of ${column}`, zh: `${stem}平均值${unit}` },
    count: { en: `Count of ${column}`, zh: `${stem}计数${unit}` },
    max: { en: `Maximum of ${column}`, zh: `${stem}最大值${unit}` },
    min: { en: `Minimum of ${column}`, zh: `${stem}最小值${unit}` },
  }[aggregate][language];
}

export function chartTitle(measures: string[], groups: string[], language: Language): string {
  const [what, by] = [listed(measures, language), listed(groups, language)];
  return language === 'zh' ? `各${by}的${what}` : `${what} by ${by}`;
}

export const scatterTitle = (x: string, y: string, language: Language): string =>
  language === 'zh' ? `${x}与${y}` : `${y} against ${x}`;

export const unsuitable = (text: Phrase): AppError => new AppError('bad_input', 'UNSUITABLE_CHART', text);

/** A date column that is just called "Date" needs no mention beside its period. */
export function periodName(period: Period, column: string, language: Language): string {
  const name = PERIOD_NAMES[period][language];
  if (/^(date|day|month|quarter|year|日期|时间|月份|季度|年份)$/i.test(column)) return name;
  return language === 'zh' ? `${name}（按${column}）` : `${name} of ${column}`;
}
