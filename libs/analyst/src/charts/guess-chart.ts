import type { Column } from '@app/sheets/reading.contract.js';
import type { Catalog, CatalogTable } from '../catalog.js';
import { isDate } from '../column-roles.js';
import type { Aggregate, ChartInput, ChartType, Period } from '../tools.contract.js';
import { isMeasure, isTime } from './axes.js';
import { mentionsIn, normalized } from './mentions.js';

type Cues<Value> = [Value, RegExp][];

const CODE = /代码|编程|脚本|\b(code|python|matplotlib|seaborn|pandas|script)\b/;
const OTHER_TYPES =
  /箱[线形型]|盒须|直方|小提琴|雷达|漏斗|桑基|气泡|面积图|词云|地图|甘特|树状|旭日|密度|堆[叠积]|双轴|帕累托|k线|\b(box ?plot|box|histogram|violin|radar|funnel|sankey|bubble|area (chart|plot|graph)|word ?cloud|(?<!heat )map|gantt|treemap|sunburst|density|stacked|pareto|candlestick)s?\b/;
// A chart that ignored one of these would answer another question.
const CONDITIONS =
  /\d|[<>≥≤]|不[含包算要是]|除|超过|[大小高低多少]于|以[上下来]|[今去本上][年月]|最近|前[一二三四五六七八九十]|第[一二三四]|[上下]半年|同比|环比|[率净毛]|人均|累计|中位|\b(exclud\w+|except|without|not|only|above|below|than|top|last|this (year|month)|since|before|after|where|growth|rate|ratio|margin|net|cumulative|median)\b/;

/** A type that is named comes before one that the subject suggests. */
const TYPES: Cues<ChartType> = [
  ['waterfall', /瀑布|\bwaterfall/],
  ['heatmap', /热力|热图|\bheat ?map/],
  ['scatter', /散点|\bscatter/],
  ['pie', /饼|环形图|\b(pie|donut|doughnut)\b/],
  ['bar', /柱[状形]|条形|\b(bars?|column chart)\b/],
  ['line', /折线|曲线|\blines?\b/],
  ['heatmap', /相关(性|系数)?矩阵|\bcorrelation matrix/],
  ['waterfall', /增减|\b(bridge|increases? and decreases?)\b/],
  ['line', /趋势|走势|\b(trends?|over time)\b/],
  ['pie', /占比|结构|构成|比例|份额|\b(shares?|proportions?|composition|structure)\b/],
  ['scatter', /关系|相关|\b(relationship|correlation|against)\b/],
  ['bar', /对比|比较|排名|\b(compar\w+|rank\w*)\b/],
];
const AGGREGATES: Cues<Aggregate> = [
  ['mean', /平均|均值|\b(average|mean|avg)\b/],
  ['max', /最[大高]|\b(max|maximum|highest)\b/],
  ['min', /最[小低]|\b(min|minimum|lowest)\b/],
  ['count', /计数|分布|[个条行次笔人]数|订单[数量]|数量|\b(counts?|distribution|number of|how many)\b/],
  ['sum', /合计|总|求和|\b(sum|total)\b/],
];
const PERIODS: Cues<Period> = [
  ['day', /[每按逐各][日天]|\b(daily|days?)\b/],
  ['month', /月|\b(monthly|months?)\b/],
  ['quarter', /季|\b(quarterly|quarters?)\b/],
  ['year', /年度|[每按逐各历]年|\b(yearly|annual|years?)\b/],
];
const HORIZONTAL = /横向|水平|条形|\bhorizontal/;
const FILLER =
  /可视化|[图表画作绘制出请帮给我把用做生成看下一个张份的与和及各每按对这些该分组析布显展示数据性系矩阵状度变化情况]|\b(a|an|the|of|by|per|for|and|vs|me|as|in|this|please|draw|show|make|create|chart|plot|graph|visuali[sz]\w+|data|table|grouped|each|between|matrix)\b|[^\p{L}]/gu;

const cued = <Value>(cues: Cues<Value>, text: string): Value | undefined =>
  cues.find(([, cue]) => cue.test(text))?.[0];

/** The chart that a question plainly asks for. Anything less plain is left to the model. */
export function guessChart(question: string, catalog: Catalog): ChartInput | undefined {
  const table = likeliestTable(question, catalog);
  if (!table) return undefined;
  const mentions = mentionsIn(question, table.columns);
  const { columns, filters } = mentions;
  const rest = [table.name, table.fileName, table.sheet].reduce(
    (text, name) => (name.length > 1 ? text.replace(normalized(name), ' ') : text),
    mentions.rest,
  );
  if ([CODE, OTHER_TYPES, CONDITIONS].some((words) => words.test(rest))) return undefined;

  const period = cued(PERIODS, rest);
  const named = columns.filter(isMeasure);
  const groups = columns.filter((column) => !isMeasure(column));
  const type = cued(TYPES, rest) ?? (period || groups.some(isTime) ? 'line' : 'bar');
  const aggregate = cued(AGGREGATES, rest);
  // Two values of one column are named to be compared.
  const compared = table.columns.filter(({ name }) =>
    filters.some(({ column, values }) => column === name && values.length > 1),
  );
  const time = period || type === 'line' ? timeColumn(table.columns, period) : undefined;
  if (period && !time) return undefined;
  const keys = [...new Set([...(time && !groups.some(isTime) ? [time] : []), ...groups, ...compared])];
  if (type === 'line') keys.sort((a, b) => Number(isTime(b)) - Number(isTime(a)));

  // A word that is left over may name a column that the table lacks, and another must not be drawn in its place.
  const unknown = [...TYPES, ...AGGREGATES, ...PERIODS]
    .reduce((text, [, cue]) => text.replace(new RegExp(cue, 'g'), ' '), rest.replace(HORIZONTAL, ' '))
    .replace(FILLER, '');
  if (unknown && mentions.isLoose) return undefined;
  const base = { type, table: table.name, filters };
  const names = named.map(({ name }) => name);
  if (type === 'scatter') {
    const isOpen = names.length > 2 || keys.length > 1 || (names.length < 2 && unknown);
    return isOpen
      ? undefined
      : { ...base, x: names[0], y: names.slice(1), color: keys[0]?.name, ...yFirst(rest, names) };
  }
  if (type === 'heatmap' && keys.length === 0) return { ...base, y: names.length > 1 ? names : undefined };
  const isComplete = keys.length > 0 && (names.length > 0 || aggregate === 'count');
  // Of two text columns with no number, one was probably meant as the value.
  const isDoubtful = unknown || keys.length > 1 || aggregate === 'count';
  if (keys.length > 2 || (!isComplete && isDoubtful)) return undefined;
  return {
    ...base,
    x: keys[0]?.name,
    color: keys[1]?.name,
    y: names.length > 0 ? names : undefined,
    // 各区域销售额分布 asks for the amounts, and not for how many there are.
    aggregate: aggregate === 'count' && names.length > 0 ? undefined : aggregate,
    period: keys.some(isDate) ? period : undefined,
    horizontal: HORIZONTAL.test(rest) || undefined,
  };
}

/** "Sales against price" puts sales on the upright axis. */
function yFirst(text: string, [first, second]: string[]): Partial<ChartInput> {
  return first && second && /\bagainst\b/.test(text) ? { x: second, y: [first] } : {};
}

function timeColumn(columns: Column[], period: Period | undefined): Column | undefined {
  const word = { day: /日|day|date/i, month: /月|month/i, quarter: /季|quarter/i, year: /年|year/i };
  return (
    columns.find(isDate) ??
    columns.find((column) => isTime(column) && (!period || word[period].test(column.name)))
  );
}

/** The table of which the question names most. By time, periods across columns or sheets are read as one long table. */
function likeliestTable(question: string, catalog: Catalog): CatalogTable | undefined {
  if (!catalog.active) return undefined;
  const fit = (table: CatalogTable): number => {
    const { columns, filters } = mentionsIn(question, table.columns);
    return 2 * columns.length + filters.length + Number(question.includes(table.sheet));
  };
  const table = catalog.tables.reduce((best, next) => (fit(next) > fit(best) ? next : best), catalog.active);
  const [long] = catalog.longTablesOf(table);
  const { rest } = mentionsIn(question, table.columns);
  const isByTime = cued(PERIODS, rest) !== undefined || cued(TYPES, rest) === 'line';
  const addsPeriods =
    long && (!table.columns.some(isDate) || (long.sources.length > 1 && !question.includes(table.sheet)));
  return isByTime && addsPeriods ? long : table;
}
