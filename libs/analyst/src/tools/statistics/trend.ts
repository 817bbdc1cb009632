import type { Phrase } from '@app/core';
import type { Result } from '../../analyst.contract.js';
import type { StatisticsInput } from '../../tools.contract.js';
import { PERIOD_NAMES } from '../../wording.js';
import type { Workbench } from '../../workbench.js';
import {
  type Amount,
  compose,
  cutNote,
  filledTable,
  labelText,
  percentCell,
  SHOWN_ROWS,
  signed,
} from './reply.js';
import { REMARK, remarksSql, selectList } from './select-list.js';
import { PERIOD, REMARKS, Series } from './series.js';

const DIRECTIONS = {
  tooFew: { en: 'too few whole periods for a trend', zh: '完整期间太少，无法判断趋势' },
  flat: { en: 'flat', zh: '保持不变' },
  unclear: { en: 'no steady direction', zh: '有波动，无明显趋势' },
  rising: { en: 'rising', zh: '总体上升' },
  falling: { en: 'falling', zh: '总体下降' },
} satisfies Record<string, Phrase>;

const METHOD: Phrase = {
  en: 'The slope is that of a least-squares line, and a direction is named when the line explains at least half of the variation. Periods that are unfinished or have no data are left out of it.',
  zh: '斜率取自最小二乘直线，直线能解释过半波动时才判定方向；不完整或无数据的期间不参与趋势计算。',
};

/** Its amounts and periods are null when no whole period has data. */
type Summary = [
  direction: string,
  slope: number | null,
  firstPeriod: string | null,
  first: Amount,
  lastPeriod: string,
  last: Amount,
  rate: number | null,
  peakPeriod: string,
  peak: Amount,
  lowPeriod: string,
  low: Amount,
  remark: string | null,
];

export async function trend(input: StatisticsInput, bench: Workbench): Promise<string> {
  const series = new Series(input, bench);
  const { language, title, by } = series;
  const periods = await bench.query(periodsSql(series), { title: title[language] });
  const coverage = await series.coverage(periods);
  const summary = await bench.query(summarySql(series), {
    title: { en: `Trend: ${title.en}`, zh: `${title.zh}的趋势` }[language],
  });

  const body = by
    ? [[groupsLead(series)], groupsTable(summary, series)]
    : [leadOf(summary.rows[0] as Summary, series), periodsTable(periods, series)];
  return compose(language, ...body, [cutNote(by ? summary : periods), METHOD, ...coverage]);
}

/** The newest period comes first, so that it is among the rows that a long result keeps. */
function periodsSql(series: Series): string {
  const { language, measure } = series;
  const remarks = remarksSql(
    language,
    ['picked.value IS NULL', REMARKS.missing],
    ['unfinished', REMARKS.unfinished],
    ['has_gaps', REMARKS.gaps],
  );
  const list = selectList(
    language,
    [series.labelSql('start'), PERIOD],
    ...series.groupItems('picked.part'),
    ['picked.value', measure.title],
    [remarks, REMARK],
  );
  return `${series.withSql()}\nSELECT ${list}\nFROM picked\nORDER BY picked.start DESC, picked.part`;
}

function summarySql(series: Series): string {
  const { language } = series;
  const said = (direction: keyof typeof DIRECTIONS): string => `'${DIRECTIONS[direction][language]}'`;
  const direction = `CASE WHEN periods < 3 THEN ${said('tooFew')} WHEN peak = low THEN ${said('flat')}
    WHEN fit < 0.5 THEN ${said('unclear')} WHEN slope > 0 THEN ${said('rising')} ELSE ${said('falling')} END`;
  const remarks = remarksSql(
    language,
    ['lacks_periods', { en: 'some periods have no data', zh: '部分期间无数据' }],
    ['lacks_months', { en: 'some months have no data', zh: '部分月份无数据' }],
    ['has_unfinished', { en: 'an unfinished period is left out', zh: '不完整的期间未计入' }],
  );
  const list = selectList(
    language,
    ...series.groupItems('lines.part'),
    [direction, { en: 'Trend', zh: '趋势' }],
    ['CASE WHEN periods >= 3 THEN lines.slope END', { en: `Slope per ${series.period}`, zh: '每期斜率' }],
    [series.labelSql('first_start'), { en: 'First period', zh: '首期' }],
    ['opening', { en: 'First value', zh: '首期值' }],
    [series.labelSql('last_start'), { en: 'Last period', zh: '末期' }],
    ['closing', { en: 'Last value', zh: '末期值' }],
    [
      'CASE WHEN opening > 0 AND periods > 1 THEN (closing - opening) / opening END',
      { en: 'First to last', zh: '首末变动率' },
    ],
    [series.labelSql('peak_start'), { en: 'Highest in', zh: '最高期' }],
    ['lines.peak', { en: 'Highest', zh: '最高值' }],
    [series.labelSql('low_start'), { en: 'Lowest in', zh: '最低期' }],
    ['lines.low', { en: 'Lowest', zh: '最低值' }],
    [remarks, REMARK],
  );
  return `${series.withSql()},
points AS (
  SELECT *, CASE WHEN NOT unfinished THEN value END AS y, CASE WHEN y IS NOT NULL THEN start END AS x FROM picked),
lines AS (
  SELECT part, count(y) AS periods, regr_slope(y, place) AS slope, regr_r2(y, place) AS fit,
    min(x) AS first_start, arg_min(y, x) AS opening, max(x) AS last_start, arg_max(y, x) AS closing,
    first(x ORDER BY y DESC NULLS LAST, x) AS peak_start, max(y) AS peak,
    first(x ORDER BY y NULLS LAST, x) AS low_start, min(y) AS low,
    bool_or(value IS NULL) AS lacks_periods, bool_or(has_gaps) AS lacks_months, bool_or(unfinished) AS has_unfinished
  FROM points GROUP BY part)
SELECT ${list}
FROM lines
ORDER BY lines.closing DESC NULLS LAST, lines.part`;
}

function leadOf(summary: Summary, { measure, period }: Series): (Phrase | false)[] {
  const [
    direction,
    slope,
    firstPeriod,
    first,
    lastPeriod,
    last,
    rate,
    peakPeriod,
    peak,
    lowPeriod,
    low,
    remark,
  ] = summary;
  const { en, zh } = measure.markdownTitle;
  const verdict = {
    en: `${en} by ${period}: **${direction}**.`,
    zh: `${zh}（按${PERIOD_NAMES[period].zh}）：**${direction}**。`,
  };
  const warning = remark !== null && { en: `Take care: ${remark}.`, zh: `请注意：${remark}。` };
  if (firstPeriod === null || firstPeriod === lastPeriod) return [verdict, warning];

  const at = (amount: Amount, when: string): Phrase => ({
    en: `${measure.amount(amount)} in ${when}`,
    zh: `${when} 的 ${measure.amount(amount)}`,
  });
  const [from, to, top, bottom] = [
    at(first, firstPeriod),
    at(last, lastPeriod),
    at(peak, peakPeriod),
    at(low, lowPeriod),
  ];
  const moved = signed(percentCell(rate));
  const step = slope !== null && measure.change(slope);
  return [
    verdict,
    {
      en: `It went from ${from.en} to ${to.en}${moved && ` (${moved})`}.`,
      zh: `从 ${from.zh}，到 ${to.zh}${moved && `（${moved}）`}。`,
    },
    step !== false && {
      en: `The slope is ${step} a ${period}.`,
      zh: `斜率为每${PERIOD_NAMES[period].zh} ${step}。`,
    },
    step !== false &&
      peak !== low && {
        en: `The peak was ${top.en}, and the trough ${bottom.en}.`,
        zh: `最高为 ${top.zh}，最低为 ${bottom.zh}。`,
      },
    warning,
  ];
}

function periodsTable({ rows }: Result, { language, measure }: Series): string {
  const latest = rows.slice(0, SHOWN_ROWS).toReversed() as [string, Amount | null, string | null][];
  return filledTable(
    [PERIOD, measure.title, REMARK].map((heading) => heading[language]),
    latest.map(([period, value, remark]) => [period, measure.cell(value), remark ?? '']),
  );
}

function groupsLead({ measure, period }: Series): Phrase {
  const { en, zh } = measure.markdownTitle;
  return {
    en: `${en} by ${period}, with the trend of each group:`,
    zh: `各组${zh}（按${PERIOD_NAMES[period].zh}）的趋势：`,
  };
}

function groupsTable({ columns, rows }: Result, { measure, language }: Series): string {
  const body = rows.slice(0, SHOWN_ROWS).map(([group, ...summary]) => {
    const [direction, slope, firstPeriod, first, lastPeriod, last, rate, , , , , remark] = summary as Summary;
    return [
      labelText(group!, language),
      direction,
      measure.changeCell(slope),
      ...(firstPeriod === null
        ? ['', '', '', '']
        : [firstPeriod, measure.cell(first), lastPeriod, measure.cell(last)]),
      signed(percentCell(rate)),
      remark ?? '',
    ];
  });
  return filledTable([...columns.slice(0, 8), REMARK[language]], body);
}
