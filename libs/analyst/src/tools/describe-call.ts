import { clip, type Language, type Phrase } from '@app/core';
import { describeConditions } from '../selection/filters.js';
import { filterSchema, type ToolCall } from '../tools.contract.js';
import { listed } from '../wording.js';

const MAX_LENGTH = 500;

// A tool, field or choice that is missing here is shown under its own name.
const TOOL_NAMES: Record<string, Phrase> = {
  profiler: { en: 'Data quality', zh: '数据质量' },
  statistics: { en: 'Statistics', zh: '统计' },
  chart: { en: 'Chart', zh: '图表' },
};

const FIELDS: Record<string, Phrase> = {
  table: { en: 'table', zh: '表' },
  columns: { en: 'columns', zh: '列' },
  value: { en: 'value', zh: '数值' },
  y: { en: 'value', zh: '数值' },
  x: { en: 'by', zh: '按' },
  by: { en: 'by', zh: '按' },
  date: { en: 'date', zh: '日期' },
  color: { en: 'series', zh: '系列' },
  horizontal: { en: 'horizontal', zh: '横向' },
};

/** Fields that say what kind of work it is, and fields whose choice needs no label. */
const KINDS = ['check', 'kind', 'type'];
const UNLABELLED = ['aggregate', 'period'];

const CHOICES: Record<string, Phrase> = {
  all: { en: 'all checks', zh: '全部检查' },
  overview: { en: 'overview', zh: '概览' },
  missing: { en: 'missing values', zh: '缺失值' },
  outliers: { en: 'outliers', zh: '异常值' },
  duplicates: { en: 'duplicate rows', zh: '重复行' },
  year_on_year: { en: 'year on year', zh: '同比' },
  period_on_period: { en: 'period on period', zh: '环比' },
  trend: { en: 'trend', zh: '趋势' },
  share: { en: 'shares', zh: '占比' },
  correlation: { en: 'correlation', zh: '相关性' },
  line: { en: 'line', zh: '折线图' },
  bar: { en: 'bar', zh: '柱状图' },
  pie: { en: 'pie', zh: '饼图' },
  scatter: { en: 'scatter', zh: '散点图' },
  heatmap: { en: 'heatmap', zh: '热力图' },
  waterfall: { en: 'waterfall', zh: '瀑布图' },
  sum: { en: 'sum', zh: '合计' },
  mean: { en: 'mean', zh: '平均值' },
  count: { en: 'count', zh: '计数' },
  max: { en: 'maximum', zh: '最大值' },
  min: { en: 'minimum', zh: '最小值' },
  day: { en: 'daily', zh: '按日' },
  month: { en: 'monthly', zh: '按月' },
  quarter: { en: 'quarterly', zh: '按季度' },
  year: { en: 'yearly', zh: '按年' },
};

/** The line that stands for the call in a conversation, such as `Chart: bar (by Region; value Revenue)`. */
export function describeCall({ name, input }: ToolCall, language: Language): string {
  const word = (words: Record<string, Phrase>, key: unknown): string =>
    words[String(key)]?.[language] ?? String(key);
  const detail = ([field, value]: [string, unknown]): string => {
    if (UNLABELLED.includes(field)) return word(CHOICES, value);
    if (field === 'filters') return describeConditions(namedColumns(value), language);
    if (typeof value === 'boolean') return value ? word(FIELDS, field) : '';
    const text = listed([value].flat() as string[], language);
    return text && `${word(FIELDS, field)} ${text}`;
  };

  const entries = Object.entries(input);
  const kinds = entries.filter(([field]) => KINDS.includes(field)).map(([, kind]) => word(CHOICES, kind));
  const details = entries
    .filter(([field]) => !KINDS.includes(field))
    .map(detail)
    .filter(Boolean);
  const heading = [word(TOOL_NAMES, name), ...kinds].join(language === 'zh' ? '：' : ': ');
  if (details.length === 0) return heading;
  const line =
    language === 'zh' ? `${heading}（${details.join('；')}）` : `${heading} (${details.join('; ')})`;
  return clip(line, MAX_LENGTH);
}

function namedColumns(filters: unknown): Parameters<typeof describeConditions>[0] {
  return filterSchema
    .array()
    .parse(filters)
    .map((filter) => ({ ...filter, column: { name: filter.column } }));
}
