import type { Phrase } from '@app/core';
import type {
  Aggregate,
  ChartInput,
  ChartType,
  ProfilerInput,
  StatisticsInput,
  ToolCall,
} from '../../tools.contract.js';
import type { Measure, Subject, ToolPlan } from '../plan.js';
import { CHARTS } from '../reading/grammar.js';
import { is, type Token } from '../reading/tokens.js';

type Inputs = { profiler: ProfilerInput; statistics: StatisticsInput; chart: ChartInput };

export interface Step {
  call: ToolCall;
  purpose: Phrase;
}

const PURPOSES: Record<ChartType | StatisticsInput['kind'] | ProfilerInput['check'], Phrase> = {
  line: { en: 'a line chart', zh: '折线图' },
  bar: { en: 'a bar chart', zh: '柱状图' },
  pie: { en: 'a pie chart', zh: '饼图' },
  scatter: { en: 'a scatter chart', zh: '散点图' },
  heatmap: { en: 'a heatmap', zh: '热力图' },
  waterfall: { en: 'a waterfall chart', zh: '瀑布图' },
  year_on_year: { en: 'growth on the year before', zh: '同比' },
  period_on_period: { en: 'growth on the period before', zh: '环比' },
  trend: { en: 'the trend', zh: '趋势' },
  share: { en: 'shares', zh: '占比' },
  correlation: { en: 'correlation', zh: '相关性' },
  all: { en: 'a check of data quality', zh: '数据质量检查' },
  overview: { en: 'an overview', zh: '数据概览' },
  missing: { en: 'a check for missing values', zh: '缺失值检查' },
  outliers: { en: 'a check for outliers', zh: '异常值检查' },
  duplicates: { en: 'a check for duplicates', zh: '重复检查' },
};

/** A call of a tool on the subject's rows. */
export function step<Name extends keyof Inputs>(
  name: Name,
  purpose: keyof typeof PURPOSES,
  { table, conditions }: Subject,
  input: Partial<Inputs[Name]>,
): Step {
  const filters = conditions.map(({ column, op, values }) => ({ column: column.name, op, values }));
  return { call: { name, input: { table: table.name, filters, ...input } }, purpose: PURPOSES[purpose] };
}

export function toolPlan(subject: Subject, steps: Step[]): ToolPlan {
  const purposes = steps.map(({ purpose }) => purpose);
  const purpose = {
    en: [...new Set(purposes.map(({ en }) => en))].join(' and '),
    zh: [...new Set(purposes.map(({ zh }) => zh))].join('和'),
  };
  return { kind: 'tools', ...subject, calls: steps.map(({ call }) => call), purpose };
}

/** Undefined for a calculation that the tools do not have. */
export function toolAggregate({ aggregate }: Measure): Aggregate | undefined {
  if (aggregate === 'rows') return 'count';
  if (aggregate === 'only') return 'sum';
  return (['sum', 'mean', 'max', 'min'] as const).find((one) => one === aggregate);
}

/** The kinds of chart that a question names. A bare "chart" names none. */
export function namedCharts(requests: Token[]): Pick<ChartInput, 'type' | 'horizontal'>[] {
  const roles = CHARTS.filter((role) => requests.some((token) => is(token, role)));
  return roles.flatMap((role) => {
    if (role === 'chart') return [];
    return role === 'horizontalBar' ? { type: 'bar', horizontal: true } : { type: role };
  });
}
