import { type Language, type Phrase, sqlName } from '@app/core';
import type { Result } from '../analyst.contract.js';
import { isDate } from '../column-roles.js';
import { escapeMarkdown, formatChange, formatPercent, markdownTable } from '../markdown.js';
import { type Condition, conditionSql, describeConditions } from '../selection/filters.js';
import { extentSql } from '../tools/statistics/extent.js';
import { signed } from '../tools/statistics/reply.js';
import { REMARK, remarksSql, selectList } from '../tools/statistics/select-list.js';
import type { ComparisonPlan } from './plan.js';
import { MOST_ROWS, valueText, withNotes } from './report.js';
import { expression, fromSql, groupingSql, labelsSql } from './sql.js';
import { measureTitle } from './wording.js';

const BASE: Phrase = { en: 'Base', zh: '对比值' };
const CHANGE: Phrase = { en: 'Difference', zh: '差额' };
const RATE: Phrase = { en: 'Relative to the base', zh: '增减幅度' };
const NO_RATE: Phrase = {
  en: 'the base is not above zero, so there is no rate',
  zh: '对比值不大于零，增减幅度没有意义',
};
const UNFINISHED: Phrase = {
  en: 'the data starts or ends inside one of the periods, so they are not fully comparable',
  zh: '数据的起点或终点落在所比较的期间之内，两期不完全可比',
};

type Amount = number | string | null;
type Figures = [value: Amount, base: Amount, change: Amount, rate: number | null, remark: string | null];

/** Gives the groups, then the figures. */
export function comparisonSql(plan: ComparisonPlan, language: Language): string {
  const measure = plan.measures[0]!;
  const [value, base] = [expression(measure, plan.current), expression(measure, plan.base)];
  const figures = selectList(
    language,
    [value, measureTitle(measure)],
    [base, BASE],
    [`${value} - ${base}`, CHANGE],
    [`CASE WHEN ${base} > 0 THEN (${value} - ${base}) / ${base} END`, RATE],
    [remarksSql(language, [`${base} <= 0`, NO_RATE], [unfinishedSql(plan), UNFINISHED]), REMARK],
  );
  return `SELECT ${[...labelsSql(plan.groups, language), figures].join(', ')}\n${fromSql(plan)}${groupingSql(plan.groups)}`;
}

/** Whether either period holds the day before the data, or the day after it. */
function unfinishedSql({ table, current, base, measures: [measure] }: ComparisonPlan): string {
  const { column } = current[0]!;
  if (!isDate(column)) return 'false';
  const name = sqlName(column.name);
  const timeline = { grain: column.grain ?? 'day', daySql: `${name}::DATE` };
  const extent = extentSql(
    sqlName(table.name),
    timeline,
    measure!.column ? sqlName(measure!.column.name) : '1',
  );
  const sides = [current, base].map((side) => `(${side.map(conditionSql).join(' AND ')})`);
  return `EXISTS (WITH ${extent}
  SELECT 1 FROM (SELECT unnest([first_day - 1, last_day + 1]) AS ${name} FROM extent) WHERE ${sides.join(' OR ')})`;
}

export function comparisonText(plan: ComparisonPlan, result: Result, language: Language): string {
  const { groups, measures } = plan;
  const measure = measures[0]!;
  const body = result.rows.slice(0, MOST_ROWS).map((row) => {
    const [value, base, change, rate] = row.slice(groups.length) as Figures;
    return [
      ...row.slice(0, groups.length).map((cell) => valueText(cell, undefined, language)),
      valueText(value, measure, language),
      valueText(base, measure, language),
      change === null
        ? ''
        : signed(formatChange(change, measure.aggregate === 'distinct' ? undefined : measure.column)),
      rate === null ? '' : signed(formatPercent(rate)),
    ];
  });
  const side = (conditions: Condition[]): string => sideText(conditions, language);
  const header = [
    ...result.columns.slice(0, groups.length),
    side(plan.current),
    side(plan.base),
    CHANGE[language],
    RATE[language],
  ];
  const title = escapeMarkdown(measureTitle(measure)[language]);
  const remarks = [...new Set(result.rows.flatMap((row) => row.at(-1) ?? []))].map(
    (remark) => ({ en: `**Take care**: ${remark}.`, zh: `**请注意**：${remark}。` })[language],
  );
  const blocks = [{ en: `${title}:`, zh: `${title}：` }[language], markdownTable(header, body), ...remarks];
  return withNotes(blocks.join('\n\n'), plan, result, language);
}

/** 华东 or 2025-03 says enough without its column's name. */
function sideText(conditions: Condition[], language: Language): string {
  const [first, second] = conditions as [Condition, Condition?];
  if (first.op === '>=' && second) return `${first.values[0]} – ${second.values[0]}`;
  return second ? describeConditions(conditions, language) : first.values.join(' + ');
}
