import type { Column } from '@app/sheets/reading.contract.js';
import type { CatalogColumn } from '../catalog.js';
import { addsUp, isDate, isLabel } from '../column-roles.js';
import { findColumn } from '../selection/select.js';
import type { Aggregate, ChartInput, ChartType, Period } from '../tools.contract.js';
import { MAX_COLORS, MAX_HEATMAP_SIDE } from './limits.js';
import { TYPE_NAMES, unsuitable } from './wording.js';

/** The columns of a chart. With no `y`, rows are counted. */
export interface Axes {
  x: Column;
  y: Column[];
  color?: Column;
}

const TIME_NAME =
  /(\b|_)(year|quarter|month|week|day|date|period)s?$|(年|月|季度|周|年份|年度|月份|月度|年月|期间|日期|时间)$/i;
const DAY_MS = 86_400_000;

/** Also a column of 1月, 2月 or of 2024, 2025, which is text or a number. */
export const isTime = (column: Column): boolean =>
  isDate(column) ||
  (TIME_NAME.test(column.name.replace(/\s*[(（].*/, '')) && (column.type === 'text' || isLabel(column)));
export const isMeasure = (column: Column): boolean => column.type === 'number' && !isLabel(column);

/** Takes the columns that the input names, and picks the others by their types. */
export function pickAxes(input: ChartInput, columns: Column[]): Axes {
  const { type, aggregate } = input;
  const find = (name: string | undefined): Column | undefined =>
    name ? findColumn(name, columns) : undefined;
  let [x, color] = [find(input.x), find(input.color)];
  let y = [...new Set((input.y ?? []).map((name) => findColumn(name, columns)))];
  const free = (): Column[] => columns.filter((column) => ![x, color, ...y].includes(column));

  x ??= type === 'scatter' ? free().find(isMeasure) : groupColumn(type, free());
  if (type === 'heatmap' && y.length < 2) color ??= groupColumn(type, free());
  if (y.length === 0 && (aggregate !== 'count' || type === 'scatter'))
    y = free().filter(isMeasure).slice(0, 1);

  if (aggregate !== 'count' || type === 'scatter') y.forEach(requireNumbers);
  if (type === 'scatter' && x && !isDate(x)) requireNumbers(x);
  const canCount = type !== 'scatter' && (aggregate ?? 'count') === 'count';
  if (!x || (y.length === 0 && !canCount)) throw tooFewColumns(type);
  const axes = { x, y, color: color === x ? undefined : color };
  checkSeries(type, axes);
  return axes;
}

/** The columns of a correlation heatmap, or undefined when the input asks for a heatmap of categories. */
export function correlated({ type, x, y, color }: ChartInput, columns: Column[]): Column[] | undefined {
  if (type !== 'heatmap' || x || color || y?.length === 1) return undefined;
  const named = [...new Set(y?.map((name) => findColumn(name, columns)))];
  named.forEach(requireNumbers);
  const chosen = named.length > 0 ? named : columns.filter(isMeasure);
  if (chosen.length > MAX_HEATMAP_SIDE) {
    throw unsuitable({
      en: `A correlation heatmap takes at most ${MAX_HEATMAP_SIDE} columns. Name the ones to compare.`,
      zh: `相关系数热力图最多包含 ${MAX_HEATMAP_SIDE} 列，请指明要比较的列。`,
    });
  }
  return chosen.length > 1 ? chosen : undefined;
}

/** Prices and rates are averaged, since their total means nothing. */
export function naturalAggregate(type: ChartType, y: CatalogColumn[]): Aggregate {
  if (y.length === 0) return 'count';
  const hasAmount = y.some((column) => addsUp(column) && !column.isPercentage);
  return type === 'pie' || type === 'waterfall' || hasAmount ? 'sum' : 'mean';
}

/** The finest period that the dates call for and that still gives a readable axis. */
export function naturalPeriod({ min, max, distinct, grain }: CatalogColumn): Period {
  if (grain) return grain;
  const days = (Date.parse(max ?? '') - Date.parse(min ?? '')) / DAY_MS;
  if (days > 3660 || (distinct > 1 && days / (distinct - 1) >= 365)) return 'year';
  if (distinct > 1 && days / (distinct - 1) >= 28) return 'month';
  return days > 62 ? 'month' : 'day';
}

function groupColumn(type: ChartType, columns: Column[]): Column | undefined {
  const time = columns.find(isDate) ?? columns.find(isTime);
  const texts = columns.filter((column) => ['text', 'boolean'].includes(column.type) && !isTime(column));
  // Order numbers and the like make a group of each row.
  const category = texts.find((column) => column.distinct > 1 && !isLabel(column)) ?? texts[0];
  return (type === 'line' ? (time ?? category) : (category ?? time)) ?? columns.find(isLabel);
}

function checkSeries(type: ChartType, { y, color }: Axes): void {
  const name = TYPE_NAMES[type];
  const takesColor = type !== 'pie' && type !== 'waterfall';
  if (color && !takesColor) {
    throw unsuitable({
      en: `${name.en}: it cannot be split by ${color.name}. Grouped bars can.`,
      zh: `${name.zh}无法再按“${color.name}”分组，请改用分组柱状图。`,
    });
  }
  const most =
    color || !takesColor || type === 'scatter' ? 1 : type === 'heatmap' ? MAX_HEATMAP_SIDE : MAX_COLORS;
  if (y.length > most) {
    throw unsuitable({
      en: `${name.en}: ${y.length} columns of values were given, and this chart takes ${most}.`,
      zh: `这张${name.zh}最多使用 ${most} 个数值列，但给出了 ${y.length} 个。`,
    });
  }
}

function requireNumbers({ name, type }: Column): void {
  if (type === 'number') return;
  throw unsuitable({
    en: `${name} is a ${type} column, so it has no numbers to draw. Choose a number column, or count the rows for each ${name}.`,
    zh: `“${name}”是${type === 'text' ? '文本' : '非数值'}列，没有可绘制的数值。请选择数值列，或按“${name}”统计行数。`,
  });
}

function tooFewColumns(type: ChartType): Error {
  const { en, zh } = TYPE_NAMES[type];
  return unsuitable(
    type === 'scatter'
      ? { en: `${en}: it needs two number columns.`, zh: `${zh}需要两个数值列。` }
      : {
          en: `${en}: it needs a column to group by and a number column.`,
          zh: `${zh}需要一个分组列和一个数值列。`,
        },
  );
}
