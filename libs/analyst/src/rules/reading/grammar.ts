import type { Period } from '../../tools.contract.js';

export const CHARTS = [
  'line',
  'bar',
  'horizontalBar',
  'pie',
  'scatter',
  'heatmap',
  'waterfall',
  'chart',
] as const;
export const CHECKS = ['quality', 'overview', 'missing', 'outliers', 'duplicates'] as const;
export const GROWTHS = ['yearOnYear', 'periodOnPeriod', 'growth'] as const;
/** Words that ask for a tool. They may stand anywhere, and are taken out before a shape is matched. */
export const REQUESTS = [...CHARTS, ...CHECKS, ...GROWTHS, 'trend', 'share', 'correlation'] as const;

const ROLES = [
  // From the data and the question. `number` is a number of places, and `periodic` a word such as "monthly".
  'column',
  'table',
  'value',
  'number',
  'amount',
  'period',
  'periodic',
  // 月均, and words such as "who" and "hired" that point at a column without naming it.
  'perPeriod',
  'who',
  'dated',
  // Calculations.
  'sum',
  'average',
  'median',
  'deviation',
  'populationDeviation',
  'max',
  'min',
  'latest',
  'earliest',
  'count',
  'howMany',
  'distinct',
  'rows',
  // Grouping and ranking.
  'by',
  'each',
  'and',
  'which',
  'with',
  'top',
  'bottom',
  'rank',
  'descending',
  'ascending',
  // Filters, which are taken out before a shape is matched. `kind` is a word such as 地区 after a value.
  'where',
  'is',
  'isNot',
  'not',
  'besides',
  'kind',
  'or',
  'versus',
  'over',
  'atLeast',
  'under',
  'atMost',
  'orMore',
  'orLess',
  'between',
  'to',
  'rangeEnd',
  'after',
  'before',
  'since',
  'until',
  'afterwards',
  'beforehand',
  'onwards',
  'empty',
  'notEmpty',
  'negative',
  'positive',
  // The 比 and the 多 of 华东比华南多多少. `test` stands for a comparison that each group has to pass.
  'than',
  'difference',
  'test',
  // The 占 of 华东占总销售额的比例.
  'outOf',
  'all',
  ...REQUESTS,
  // Left out before a shape is matched. `source` is a table's name where it only says where to look,
  // and `noun` is a word such as "values" that only goes with a column's name.
  'source',
  'noun',
  'preposition',
  'filler',
] as const;
export type Role = (typeof ROLES)[number];

/** One language's part of the rules. A question is read only if it has these words and one of these shapes. */
export interface Grammar {
  /** Phrases with `|` between them. One that is listed under several roles is tried in that order. */
  words: Partial<Record<Role, string>>;
  /** Names of the calendar's periods, as nouns and as words such as "monthly". */
  grains: Record<Period, { noun: string; periodic: string; perPeriod?: string }>;
  /** The ways to point at a sheet or file, beside its bare name. */
  sources: (name: string) => string[];
  readNumber: (text: string) => number | undefined;
  /** Each captures `measures`, and may capture `groups`, `moreGroups` and a trailing `verb` that belongs to the measures. */
  shapes: RegExp[];
}

/** Writes each role as one character, so that a place in a match is also a place among the tokens. */
export function spell(roles: Role[]): string {
  return roles.map((role) => String.fromCharCode(0xe000 + ROLES.indexOf(role))).join('');
}

/** A regular expression whose letters are roles, such as `top number? column`. */
export function rolePattern(source: string, flags: string): RegExp {
  const spelled = source.replace(/<\w+>|\w+|\s+/g, (part) => {
    const role = ROLES.find((name) => name === part);
    return role ? spell([role]) : part.trim();
  });
  return new RegExp(spelled, flags);
}

export function shapes(...sources: string[]): RegExp[] {
  return sources.map((source) => rolePattern(`^${source}$`, 'd'));
}

export const EXTREME = '[max min latest earliest]';
export const AGGREGATE = '[sum average median deviation populationDeviation max min latest earliest]';
export const ORDER = '[descending ascending]';

const AGGREGATES = `${AGGREGATE} (and ${AGGREGATE})*`;
const COLUMNS = 'column (and column)*';
const COUNTED = '(distinct? column | table? rows+ | rows* table)';
const COUNT = `(sum? [count howMany] ${COUNTED} sum? | sum? ${COUNTED}? sum? count | column sum? howMany distinct | column distinct count | count distinct column)`;

/** Calculations and the columns that they apply to: "highest and lowest Age", "销售额和成本合计". */
export const CLAUSE = `(${COUNT} | sum rows | sum ${COLUMNS} sum | ${AGGREGATES} ${COLUMNS} | ${COLUMNS} ${AGGREGATES})`;

export const MEASURES = `(?<measures> ${CLAUSE} (and ${CLAUSE})* | ${COLUMNS} | rows)`;
export const GROUPS = '(?<groups> column ((and | and? [by each]) column)*)';

// A ranking has one measure and one group. It may be made within each value of another.
export const MEASURE = `(?<measures> ${COUNT} | ${AGGREGATE} column | column ${AGGREGATE}? | rows)`;
export const GROUP = '(?<groups> column)';
export const WITHIN = 'each (?<moreGroups> column)';

/** Every phrase that one part from each list makes, as a grammar lists them. */
export function joined(...lists: string[]): string {
  return lists
    .map((list) => list.split('|'))
    .reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => `${start} ${end}`)))
    .join('|');
}
