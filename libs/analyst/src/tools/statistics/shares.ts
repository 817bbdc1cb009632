import { type Language, type Phrase, sqlName } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import { isDate } from '../../column-roles.js';
import { formatPercent } from '../../markdown.js';
import { type Condition, conditionSql, whereSql } from '../../selection/filters.js';
import { parseSpan } from '../../selection/periods.js';
import { aggregateSql, findColumn, type Rows, selectRows } from '../../selection/select.js';
import type { StatisticsInput } from '../../tools.contract.js';
import { quoted } from '../../wording.js';
import type { Workbench } from '../../workbench.js';
import { usualPeriod } from './calendar.js';
import { chooseMeasure, type Measure } from './measure.js';
import {
  type Amount,
  amountCell,
  compose,
  conditionsText,
  cutNote,
  filledTable,
  groupText,
  labelText,
  noRows,
  percentCell,
  scopeText,
  SHOWN_ROWS,
  unsuitable,
} from './reply.js';
import { REMARK, remarksSql, ROWS, selectList } from './select-list.js';
import { checkPeriod, chooseTimeline, labelSql } from './timeline.js';
import { plainPeriod } from './written-periods.js';

const SHARE: Phrase = { en: 'Share', zh: '占比' };
// Costs that are all booked as negatives have shares. Gains and losses that net to zero or less have none.
const HAS_SHARES = '(total > 0 OR (total < 0 AND largest <= 0))';

/** How the whole is split. `picks` choose the parts to report, and leave the whole as it is. */
interface Split {
  column: Column;
  sql: string;
  picks: Condition[];
}

type Part = [
  label: string | number | boolean | null,
  value: Amount | null,
  share: number | null,
  remark: string | null,
];
type Whole = [
  total: Amount | null,
  picked: Amount | null,
  share: number | null,
  negatives: number,
  rows: number,
  empty: number,
];

export async function shares(input: StatisticsInput, bench: Workbench): Promise<string> {
  const { language } = bench.task;
  if (input.aggregate !== 'sum' && input.aggregate !== 'count') {
    throw unsuitable({
      en: `Shares need parts that add up to a whole: a sum or a count, not a ${input.aggregate}.`,
      zh: `占比要求各部分可以相加，只能用 sum 或 count，不能用 ${input.aggregate}。`,
    });
  }
  const { table, conditions } = selectRows(input, bench.catalog);
  const measure = chooseMeasure(input, table.columns);
  const split = splitOf(input, { table, conditions }, language);
  const base = { table, conditions: conditions.filter((condition) => !split.picks.includes(condition)) };

  const [partsSql, wholeSql] = sharesSql(base, measure, split, language);
  const { name } = split.column;
  const title = { en: `${measure.title.en}: shares by ${name}`, zh: `各${name}的${measure.title.zh}占比` };
  const parts = await bench.query(partsSql, { title: title[language] });
  if (parts.row_count === 0) throw noRows(conditions, parts);
  const totals = await bench.query(wholeSql, {
    title: { en: 'The base of the shares', zh: '占比的基数' }[language],
  });

  const shown = parts.rows.slice(0, SHOWN_ROWS) as Part[];
  const whole = totals.rows[0] as Whole;
  const [total, , share, negatives, count, empty] = whole;
  if (total === null) throw noRows(base.conditions, totals);
  const scope = scopeText(base, count);
  return compose(
    language,
    [
      leadOf(shown, whole, measure, split, language),
      share !== null &&
        negatives > 0 &&
        Number(total) > 0 && {
          en: 'Some parts are negative, so these are shares of a net total, and the positive ones add up to more than the whole.',
          zh: '部分分组为负值，占比按相抵后的净额计算，正值分组的占比之和会大于整体。',
        },
    ],
    filledTable(
      [name, ...[measure.title, SHARE, REMARK].map((heading) => heading[language])],
      shown.map(([label, value, share, remark]) => [
        labelText(label, language),
        amountCell(value),
        percentCell(share),
        remark ?? '',
      ]),
    ),
    [
      cutNote(parts),
      {
        en: `Split by ${quoted(name)}, out of ${scope.en}.`,
        zh: `按${quoted(name)}分组，基数为${scope.zh}。`,
      },
      measure.emptyNote(empty),
    ],
  );
}

function splitOf(
  { by, date, period }: StatisticsInput,
  { table, conditions }: Rows,
  language: Language,
): Split {
  const wanted = by ?? date ?? (period ? chooseTimeline(undefined, table.columns).column.name : undefined);
  if (!wanted) {
    throw unsuitable({
      en: 'Name the column that splits the whole in "by".',
      zh: '请用 by 指明按哪一列计算占比。',
    });
  }
  const column = findColumn(wanted, table.columns);
  const own = conditions.filter((condition) => condition.column === column);
  if (!isDate(column) && !period) return { column, sql: sqlName(column.name), picks: own };

  const timeline = chooseTimeline(column.name, table.columns);
  const length = period ?? usualPeriod(timeline, 'share');
  checkPeriod(length, timeline);
  // In "the share of each month in 2025" the year is the whole, while 2025-03 would be a part.
  const picks = own.filter(
    ({ op, values }) =>
      op === '=' && values.every((value) => parseSpan(plainPeriod(String(value)))?.period === length),
  );
  return { column, sql: labelSql(timeline.daySql, length, timeline, language), picks };
}

function sharesSql(
  { table, conditions }: Rows,
  measure: Measure,
  split: Split,
  language: Language,
): [parts: string, whole: string] {
  const isPicked =
    split.picks.length > 0 ? `bool_or(${split.picks.map(conditionSql).join(' AND ')})` : 'true';
  const common = `WITH parts AS (
  SELECT ${split.sql} AS part, ${aggregateSql(measure.aggregate, measure.column)} AS value, ${isPicked} AS picked,
    count(*) AS row_count, count(*) - count(${measure.cellSql}) AS empty
  FROM ${sqlName(table.name)}${whereSql(conditions)}
  GROUP BY 1),
whole AS (
  SELECT sum(value) AS total, max(value) AS largest, sum(value) FILTER (WHERE picked) AS reported,
    count(*) FILTER (WHERE value < 0) AS negatives, sum(row_count) AS all_rows, sum(empty) AS all_empty
  FROM parts)`;
  const remarks = remarksSql(
    language,
    ['parts.value IS NULL', { en: 'no data', zh: '无数据' }],
    ['total = 0', { en: 'the total is zero', zh: '总额为零' }],
    ['total < 0 AND largest > 0', { en: 'the total is negative', zh: '总额为负' }],
    ['parts.value < 0 AND largest > 0', { en: 'negative part', zh: '负值' }],
  );
  const parts = selectList(
    language,
    ['parts.part', split.column.name],
    ['parts.value', measure.title],
    [`CASE WHEN ${HAS_SHARES} THEN parts.value / total END`, SHARE],
    [remarks, REMARK],
  );
  const whole = selectList(
    language,
    ['total', { en: 'Whole', zh: '总额' }],
    ['reported', { en: 'Parts reported', zh: '所列部分' }],
    [`CASE WHEN ${HAS_SHARES} THEN reported / total END`, SHARE],
    ['negatives', { en: 'Negative parts', zh: '负值分组数' }],
    ['all_rows', ROWS],
    ['all_empty', { en: 'Empty values', zh: '空值个数' }],
  );
  return [
    `${common}\nSELECT ${parts}\nFROM parts, whole\nWHERE parts.picked\nORDER BY 3 DESC NULLS LAST, 2 DESC NULLS LAST, 1`,
    `${common}\nSELECT ${whole}\nFROM whole`,
  ];
}

function leadOf(
  parts: Part[],
  [total, picked, pickedShare]: Whole,
  measure: Measure,
  { column, picks }: Split,
  language: Language,
): Phrase {
  const { en, zh } = measure.markdownTitle;
  const all = measure.amount(total!);
  const base = { en: `${en} is ${all} in all.`, zh: `全部${zh}为 ${all}` };
  if (picked === null)
    return { en: `${base.en} The chosen parts have no data.`, zh: `${base.zh}，所选部分没有数据。` };
  if (pickedShare === null) {
    return {
      en: `${base.en} **There are no shares** of a total that nets to zero or less.`,
      zh: `${base.zh}。总额为零或正负相抵后为负，**无法计算占比**。`,
    };
  }
  const [label, value, share] = parts[0]!;
  const name = groupText(column, labelText(label, language));
  if (picks.length > 0 && parts.length > 1) {
    const which = conditionsText(picks);
    const [percent, amount] = [formatPercent(pickedShare), measure.amount(picked)];
    return {
      en: `Together, the parts where ${which.en} make up **${percent}** (${amount}). ${base.en}`,
      zh: `满足 ${which.zh} 的部分合计占 **${percent}**（${amount}）。${base.zh}。`,
    };
  }
  const [percent, amount] = [formatPercent(share!), measure.amount(value!)];
  const isLargest = picks.length === 0 && parts.length > 1 && parts[1]![2] !== share;
  return isLargest
    ? {
        en: `${name} has the largest share, **${percent}** (${amount}). ${base.en}`,
        zh: `${name}占比最高，为 **${percent}**（${amount}）。${base.zh}。`,
      }
    : {
        en: `${name} makes up **${percent}** (${amount}). ${base.en}`,
        zh: `${name}占 **${percent}**（${amount}）。${base.zh}。`,
      };
}
