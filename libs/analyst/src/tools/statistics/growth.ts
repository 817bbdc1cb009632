import type { Language, Phrase } from '@app/core';
import { withUnit } from '../../analyst.contract.js';
import { formatPercent } from '../../markdown.js';
import type { StatisticsInput } from '../../tools.contract.js';
import type { Workbench } from '../../workbench.js';
import type { Measure } from './measure.js';
import {
  type Amount,
  compose,
  cutNote,
  filledTable,
  groupText,
  labelText,
  percentCell,
  SHOWN_ROWS,
  signed,
} from './reply.js';
import { REMARK, remarksSql, selectList } from './select-list.js';
import { PERIOD, REMARKS, Series } from './series.js';

const BASE_PERIOD: Phrase = { en: 'Base period', zh: '基期' };
const BASE: Phrase = { en: 'Base', zh: '基期值' };
const CHANGE: Phrase = { en: 'Change', zh: '变动额' };
const MATCHED_RATE: Phrase = { en: 'Like for like', zh: '同口径增长率' };
const BASE_REMARKS = {
  missing: { en: 'no data for the base', zh: '基期无数据' },
  zero: { en: 'the base is zero', zh: '基期为零' },
  negative: { en: 'the base is negative', zh: '基期为负' },
  unfinished: { en: 'unfinished base', zh: '基期不完整' },
  gaps: { en: 'some months of the base have no data', zh: '基期有月份无数据' },
} satisfies Record<string, Phrase>;

type Row = [
  period: string,
  value: Amount | null,
  basePeriod: string,
  base: Amount | null,
  change: Amount | null,
  rate: number | null,
  matchedRate: number | null,
  remark: string | null,
];

/** Year on year, or each period on the one before it. */
export async function growth(input: StatisticsInput, bench: Workbench): Promise<string> {
  const series = new Series(input, bench);
  const { language, measure, by, period } = series;
  const isYearly = input.kind === 'year_on_year' || period === 'year';
  const name = isYearly
    ? { en: 'Year on year', zh: '同比' }
    : { en: `On the previous ${period}`, zh: '环比' };

  const title = { en: `${name.en}: ${series.title.en}`, zh: `${series.title.zh}${name.zh}` }[language];
  const result = await bench.query(growthSql(series, isYearly ? 'year' : period, name), { title });
  const coverage = await series.coverage(result);

  const shown = result.rows.slice(0, SHOWN_ROWS);
  const groups = shown.map((cells) => (by ? [labelText(cells[1]!, language)] : []));
  const rows = shown.map((cells) => (by ? cells.toSpliced(1, 1) : cells) as Row);
  const lead = leadOf(rows[0]!, by ? groupText(by, groups[0]![0]!) : '', measure, language);
  const isRanked = by && rows[0]![5] !== null && rows[1]?.[0] === rows[0]![0] && rows[1][5] !== null;
  const isPartial = rows.some((row) => isUnfinished(row, language));

  return compose(
    language,
    [...lead, !!isRanked && !isUnfinished(rows[0]!, language) && HIGHEST],
    growthTable(rows, groups, series, name),
    [cutNote(result), isPartial && LIKE_FOR_LIKE, ...coverage],
  );
}

const HIGHEST: Phrase = {
  en: 'No group has a higher rate in that period.',
  zh: '该期各组中，这一增长率最高。',
};
const LIKE_FOR_LIKE: Phrase = {
  en: 'The data covers only part of an unfinished period, so its plain rate compares unequal stretches of time. “Like for like” compares only the days that both periods cover.',
  zh: '不完整的期间只有部分日期在数据范围内，直接比较时两期长短不一；“同口径增长率”只比较两期都覆盖的日期。',
};

/** The newest period comes first, so that it is among the rows that a long result keeps. */
function growthSql(series: Series, lag: string, name: Phrase): string {
  const { language, measure, by } = series;
  const back = `INTERVAL 1 ${lag}`;
  const list = selectList(
    language,
    [series.labelSql('cur.start'), PERIOD],
    ...series.groupItems('cur.part'),
    ['cur.value', measure.title],
    [series.labelSql(`(cur.start - ${back})`), BASE_PERIOD],
    ['base.value', BASE],
    ['cur.value - base.value', CHANGE],
    ['CASE WHEN base.value > 0 THEN (cur.value - base.value) / base.value END', name],
    [
      'CASE WHEN (cur.unfinished OR base.unfinished) AND base.as_base > 0 THEN (cur.as_current - base.as_base) / base.as_base END',
      MATCHED_RATE,
    ],
    [
      remarksSql(
        language,
        ['cur.value IS NULL', REMARKS.missing],
        ['cur.unfinished', REMARKS.unfinished],
        ['cur.has_gaps', REMARKS.gaps],
        ['base.value IS NULL', BASE_REMARKS.missing],
        ['base.value = 0', BASE_REMARKS.zero],
        ['base.value < 0', BASE_REMARKS.negative],
        ['base.unfinished', BASE_REMARKS.unfinished],
        ['base.has_gaps', BASE_REMARKS.gaps],
      ),
      REMARK,
    ],
  );
  return `${series.withSql({ as_current: `day - ${back} >= first_day`, as_base: `day + ${back} <= last_day` })}
SELECT ${list}
FROM picked AS cur
LEFT JOIN series AS base ON base.start = cur.start - ${back} AND base.part IS NOT DISTINCT FROM cur.part${by ? '\nWHERE cur.value IS NOT NULL OR base.value IS NOT NULL' : ''}
ORDER BY cur.start DESC, ${by ? '7 DESC NULLS LAST, ' : ''}cur.value DESC NULLS LAST, cur.part`;
}

function isUnfinished(row: Row, language: Language): boolean {
  return [REMARKS, BASE_REMARKS].some(({ unfinished }) => row[7]?.includes(unfinished[language]));
}

function leadOf(row: Row, who: string, measure: Measure, language: Language): (Phrase | false)[] {
  const [period, value, basePeriod, base, change, rate, matchedRate, remark] = row;
  const { en, zh } = measure.markdownTitle;
  const subject = {
    en: `${en}${who && ` for ${who}`} in ${period}`,
    zh: `${inChinese(period)}${who && `${who}的`}${zh}`,
  };
  if (value === null) return [{ en: `${subject.en} has no data.`, zh: `${subject.zh}没有数据。` }];

  const level = {
    en: `${subject.en} was **${measure.amount(value)}**`,
    zh: `${subject.zh}为 **${measure.amount(value)}**`,
  };
  const against = inChinese(basePeriod);
  if (base === null) {
    return [
      {
        en: `${level.en}. There is no data for ${basePeriod} to compare it with.`,
        zh: `${level.zh}；${against}没有数据，无法比较。`,
      },
    ];
  }
  if (isUnfinished(row, language)) {
    const matched = matchedRate !== null && movement(matchedRate);
    return [
      {
        en: `${level.en}, but it cannot be compared directly (${remark}).`,
        zh: `${level.zh}，但${remark}，不能直接比较。`,
      },
      matched && {
        en: `Like for like, ${period} is ${matched.en} on ${basePeriod}.`,
        zh: `按同口径，${inChinese(period)}较 ${against}${matched.zh}。`,
      },
    ];
  }
  const difference = measure.change(change!);
  if (rate === null) {
    return [
      {
        en: `${level.en}, a change of ${difference} on ${basePeriod}. A rate would mean nothing: ${remark}.`,
        zh: `${level.zh}，较 ${against}变动 ${difference}；${remark}，增长率没有意义。`,
      },
    ];
  }
  const moved = movement(rate);
  return [
    {
      en: `${level.en}, ${moved.en} (${difference}) on ${basePeriod}.`,
      zh: `${level.zh}，较 ${against}${moved.zh}（${difference}）。`,
    },
    remark !== null && { en: `Take care: ${remark}.`, zh: `请注意：${remark}。` },
  ];
}

const inChinese = (period: string): string => (/^\d{4}$/.test(period) ? `${period} 年` : `${period} `);

function movement(rate: number): Phrase {
  const size = `**${formatPercent(Math.abs(rate))}**`;
  if (rate === 0) return { en: 'unchanged', zh: '持平' };
  return rate > 0 ? { en: `up ${size}`, zh: `增长 ${size}` } : { en: `down ${size}`, zh: `下降 ${size}` };
}

function growthTable(
  rows: Row[],
  groups: string[][],
  { language, measure, by }: Series,
  name: Phrase,
): string {
  const header = [
    PERIOD[language],
    ...(by ? [by.name] : []),
    measure.title[language],
    withUnit(BASE[language], measure.unit),
    withUnit(CHANGE[language], measure.unit),
    ...[name, MATCHED_RATE, REMARK].map((heading) => heading[language]),
  ];
  const body = rows.map(([period, value, , base, change, rate, matchedRate, remark], at) => [
    period,
    ...groups[at]!,
    measure.cell(value),
    measure.cell(base),
    measure.changeCell(change),
    ...[percentCell(rate), percentCell(matchedRate)].map(signed),
    remark ?? '',
  ]);
  return filledTable(header, body);
}
