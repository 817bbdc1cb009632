import type { ChartType, ProfilerInput, StatisticsInput, TableChoice } from '@app/analyst/tools.contract.js';

export type ToolName = 'profiler' | 'statistics' | 'chart';
export type Kind = ProfilerInput['check'] | StatisticsInput['kind'] | ChartType;
export type Table = TableChoice['tables'][number];
export type Column = Table['columns'][number];

/** A field of a tool's input that names columns. */
export interface ColumnField {
  key: 'columns' | 'value' | 'date' | 'by' | 'x' | 'y' | 'color';
  label: 'columns' | 'value' | 'values' | 'date' | 'by' | 'x' | 'y' | 'series' | 'rows';
  /** The types that suit it, the best first. */
  types: Column['type'][];
  isSeveral?: boolean;
  isOptional?: boolean;
}

export interface KindForm {
  kind: Kind;
  fields: ColumnField[];
  aggregates?: boolean;
}

/** The columns that each field has been given. */
export type Picks = Partial<Record<ColumnField['key'], string[]>>;

const NUMBERS: Column['type'][] = ['number'];
const DATES: Column['type'][] = ['date', 'datetime'];
const GROUPS: Column['type'][] = ['text', 'boolean', ...DATES, 'number', 'time'];
const TIME_FIRST: Column['type'][] = [...DATES, 'text', 'number', 'time'];

const CHECKED: ColumnField = {
  key: 'columns',
  label: 'columns',
  types: GROUPS,
  isSeveral: true,
  isOptional: true,
};
const VALUE: ColumnField = { key: 'value', label: 'value', types: NUMBERS };
const BY: ColumnField = { key: 'by', label: 'by', types: GROUPS };
const OVER_TIME: ColumnField[] = [
  VALUE,
  { key: 'date', label: 'date', types: DATES },
  { ...BY, isOptional: true },
];
const X: ColumnField = { key: 'x', label: 'by', types: GROUPS };
const Y: ColumnField = { key: 'y', label: 'value', types: NUMBERS };
const YS: ColumnField = { ...Y, label: 'values', isSeveral: true };
const SERIES: ColumnField = { key: 'color', label: 'series', types: GROUPS, isOptional: true };

/** `kindKey` is the field of the input that holds the kind. */
export const FORMS: Record<ToolName, { kindKey: string; kinds: KindForm[] }> = {
  profiler: {
    kindKey: 'check',
    kinds: (['all', 'overview', 'missing', 'outliers', 'duplicates'] as const).map((kind) => ({
      kind,
      fields: [kind === 'outliers' ? { ...CHECKED, types: NUMBERS } : CHECKED],
    })),
  },
  statistics: {
    kindKey: 'kind',
    kinds: [
      { kind: 'period_on_period', fields: OVER_TIME, aggregates: true },
      { kind: 'year_on_year', fields: OVER_TIME, aggregates: true },
      { kind: 'trend', fields: OVER_TIME, aggregates: true },
      { kind: 'share', fields: [VALUE, BY] },
      { kind: 'correlation', fields: [{ ...CHECKED, types: NUMBERS }] },
    ],
  },
  chart: {
    kindKey: 'type',
    kinds: [
      { kind: 'bar', fields: [X, YS, SERIES], aggregates: true },
      { kind: 'line', fields: [{ ...X, label: 'x', types: TIME_FIRST }, YS, SERIES], aggregates: true },
      { kind: 'pie', fields: [X, Y] },
      { kind: 'scatter', fields: [{ ...X, label: 'x', types: NUMBERS }, { ...Y, label: 'y' }, SERIES] },
      {
        kind: 'heatmap',
        fields: [{ ...X, label: 'x' }, { ...SERIES, label: 'rows', isOptional: false }, Y],
        aggregates: true,
      },
      { kind: 'waterfall', fields: [X, Y] },
    ],
  },
};

const IDENTIFIER = /[编序工单账]号|[编代]码|(^|[ _])(id|code|no\.?)$/i;

// The dialog opens with a sum, which means nothing for these.
const PRICE_OR_RATE = /[价率]|\b(price|rate|ratio)\b|%/i;

export function columnsFor({ types }: ColumnField, { columns }: Table): Column[] {
  return columns.filter(({ type }) => types.includes(type));
}

/** A different column for each required field, so that the dialog can be run as it opens. */
export function firstPicks(fields: ColumnField[], table: Table): Picks {
  const taken = new Set<Column>();
  const picks: Picks = {};
  for (const field of fields.filter(({ isOptional }) => !isOptional)) {
    const rank = ({ name, type }: Column): number =>
      IDENTIFIER.test(name)
        ? field.types.length
        : field.types.indexOf(type) + (PRICE_OR_RATE.test(name) ? 0.5 : 0);
    const [best] = columnsFor(field, table)
      .filter((column) => !taken.has(column))
      .sort((a, b) => rank(a) - rank(b));
    if (!best) continue;
    taken.add(best);
    picks[field.key] = [best.name];
  }
  return picks;
}

/** The date column whose periods the work goes by, if there is one. */
export function dateAmong({ date, x }: Picks, { columns }: Table): Column | undefined {
  return columns.find(({ name, type }) => name === (date ?? x)?.[0] && DATES.includes(type));
}

export function inputOf(picks: Picks): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(picks)
      .filter(([, names]) => names.length > 0)
      .map(([key, names]) => [key, key === 'y' || key === 'columns' ? names : names[0]]),
  );
}
