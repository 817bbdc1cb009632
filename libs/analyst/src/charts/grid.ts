import type { Language, Phrase } from '@app/core';
import { Decimal } from 'decimal.js';
import { headersOf, type Result } from '../analyst.contract.js';
import type { ChartLayout } from '../charts.contract.js';
import { MAX_COLORS, MAX_HEATMAP_SIDE, MAX_SLICES, TOP_BARS } from './limits.js';
import { wholeTimeline } from './timeline.js';
import { BLANK, OTHER, THE_REST, unsuitable } from './wording.js';

export type Value = number | null;

/** A result's values, one for each label in each series. */
export interface Grid {
  labels: string[];
  series: { name: string; values: Value[] }[];
  notes: Phrase[];
}

const TIMESTAMP = /^\d{4}-\d\d-\d\d \d\d:/;

const MERGED: Phrase = {
  en: `The smaller groups are shown together as “${OTHER.en}”.`,
  zh: `较小的分组合并为“${OTHER.zh}”。`,
};
const CUT: Phrase = { en: 'Only the largest groups are drawn.', zh: '仅绘制最大的若干组，其余未画出。' };
const GAPS: Phrase = { en: 'Periods with no data are left as gaps.', zh: '没有数据的期间留空。' };

export function toValue(cell: Result['rows'][number][number] | undefined): Value {
  return cell !== null && cell !== '' && Number.isFinite(Number(cell)) ? Number(cell) : null;
}

export const isOther = (label: string, labels: string[], language: Language): boolean =>
  label === (labels.includes(THE_REST[language]) ? THE_REST : OTHER)[language];

export const sumOf = (values: Value[]): number =>
  values.reduce((sum: Decimal, value) => sum.plus(value ?? 0), new Decimal(0)).toNumber();

export function gridOf(result: Result, layout: ChartLayout, language: Language): Grid {
  const { type, x } = layout;
  const pivoted = pivot(result, layout, language);
  const grid = type === 'line' ? select(pivoted, leftToRight(pivoted.labels)) : pivoted;
  const names = grid.series.map(({ name }) => name);
  const wasMerged = (labels: string[], least: number): boolean =>
    labels.length >= least && labels.some((label) => isOther(label, labels, language));
  const most = { pie: MAX_SLICES, heatmap: MAX_HEATMAP_SIDE }[type as string] ?? TOP_BARS + 1;
  if (wasMerged(grid.labels, most) || wasMerged(names, MAX_COLORS)) grid.notes.push(MERGED);

  if (!layout.timeline || type === 'pie' || (type === 'waterfall' && !layout.changes)) return grid;

  const dated = grid.labels.filter((label) => label !== BLANK[language]);
  const labels = wholeTimeline(dated);
  if (labels.length > dated.length) grid.notes.push(GAPS);
  if (dated.length === grid.labels.length) return select(grid, labels);
  if (type !== 'line' && type !== 'waterfall') return select(grid, [...labels, BLANK[language]]);
  const column = result.columns[x]!;
  grid.notes.push({ en: `Rows with no ${column} are not drawn.`, zh: `“${column}”为空的行未画出。` });
  return select(grid, labels);
}

/** For a result that was not made for a chart. Its values may be means, so the rest cannot be added up. */
export function largestOnly(grid: Grid, { type, timeline }: ChartLayout): Grid {
  const size = (values: Value[]): number => sumOf(values.map((value) => Math.abs(value ?? 0)));
  const isRanked = type === 'bar' && !timeline && grid.labels.length > TOP_BARS + 1;
  const hasTooManySeries = type !== 'heatmap' && grid.series.length > MAX_COLORS;
  if (!isRanked && !hasTooManySeries) return grid;

  const series = hasTooManySeries
    ? grid.series.toSorted((a, b) => size(b.values) - size(a.values)).slice(0, MAX_COLORS)
    : grid.series;
  const labels = grid.labels
    .map((label, at) => ({ label, size: size(series.map(({ values }) => values[at]!)) }))
    .sort((a, b) => b.size - a.size)
    .map(({ label }) => label);
  const cut = { ...grid, series, notes: [...grid.notes, CUT] };
  return isRanked ? select(cut, labels.slice(0, TOP_BARS)) : cut;
}

/** Slices are parts of a whole, so the smallest can be added up. */
export function fewSlices(grid: Grid, language: Language): Grid {
  if (grid.labels.length <= MAX_SLICES) return grid;
  const { name, values } = grid.series[0]!;
  const slices = grid.labels
    .map((label, at) => ({ label, value: values[at] ?? 0 }))
    .sort((a, b) => b.value - a.value);
  const labels = slices.slice(0, MAX_SLICES - 1).map(({ label }) => label);
  const sizes = slices.map(({ value }) => value);
  return {
    labels: [...labels, (labels.includes(OTHER[language]) ? THE_REST : OTHER)[language]],
    series: [{ name, values: [...sizes.slice(0, labels.length), sumOf(sizes.slice(labels.length))] }],
    notes: [MERGED],
  };
}

/** Years and quarters in their own order, and "Other" last. Other names keep their places. */
export function inLegendOrder(names: string[], language: Language): string[] {
  const named = names.filter((name) => !isOther(name, names, language));
  if (named.every((name) => /\d/.test(name))) named.sort(new Intl.Collator('en', { numeric: true }).compare);
  return [...named, ...names.filter((name) => !named.includes(name))];
}

function pivot(result: Result, { x, y, color }: ChartLayout, language: Language): Grid {
  const headers = headersOf(result);
  const cells = new Map<string, Map<string, Value>>();
  const labels = new Set<string>();
  for (const row of result.rows) {
    const label = String(row[x] ?? BLANK[language]);
    labels.add(label);
    for (const column of y) {
      const name = color === undefined ? headers[column]! : String(row[color] ?? BLANK[language]);
      const values = cells.get(name) ?? new Map<string, Value>();
      if (values.has(label)) throw repeated(result.columns[x]!, label);
      cells.set(name, values.set(label, toValue(row[column])));
    }
  }
  const names = color === undefined ? [...cells.keys()] : inLegendOrder([...cells.keys()], language);
  const series = names.map((name) => ({
    name,
    values: [...labels].map((label) => cells.get(name)!.get(label) ?? null),
  }));
  return { labels: [...labels], series, notes: [] };
}

/** A query with no ORDER BY gives its rows in any order, and a line through them would show a false course. */
function leftToRight(labels: string[]): string[] {
  if (labels.every((label) => toValue(label) !== null))
    return labels.toSorted((a, b) => Number(a) - Number(b));
  return labels.every((label) => TIMESTAMP.test(label)) ? labels.toSorted() : labels;
}

function select(grid: Grid, labels: string[]): Grid {
  const places = new Map(grid.labels.map((label, at) => [label, at]));
  const series = grid.series.map(({ name, values }) => ({
    name,
    values: labels.map((label) => values[places.get(label) ?? -1] ?? null),
  }));
  return { ...grid, labels, series };
}

function repeated(column: string, label: string): Error {
  return unsuitable({
    en: `${column} = ${label} stands in several rows. Give an aggregate, or a color column that tells them apart.`,
    zh: `${column} = ${label} 出现在多行中。请指定汇总方式（aggregate），或能区分这些行的分组列（color）。`,
  });
}
