import { type Language, type Phrase, sqlName, sqlString } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Result } from '../../analyst.contract.js';
import { formatNumber, markdownTable } from '../../markdown.js';
import { whereSql } from '../../selection/filters.js';
import { selectRows } from '../../selection/select.js';
import type { StatisticsInput } from '../../tools.contract.js';
import { quoted } from '../../wording.js';
import type { Workbench } from '../../workbench.js';
import { numberColumn, quantities } from './measure.js';
import { compose, cutNote, filledTable, noRows, scopeText, unsuitable } from './reply.js';
import { COLUMN, listSql, REMARK, ROWS, selectList } from './select-list.js';

const MOST_COLUMNS = 30;
const WIDEST_MATRIX = 8;
const SHOWN_PAIRS = 10;
// A line passes through any two points.
const FEWEST_ROWS = 3;

type Pair = [
  one: string,
  other: string,
  r: number | null,
  rows: number,
  remark: string | null,
  allRows: number,
];

export async function correlation(input: StatisticsInput, bench: Workbench): Promise<string> {
  const { language } = bench.task;
  const rows = selectRows(input, bench.catalog);
  const candidates = columnsOf(input, rows.table.columns);
  const columns = candidates.slice(0, MOST_COLUMNS);
  const from = `FROM ${sqlName(rows.table.name)}${whereSql(rows.conditions)}`;

  const result = await bench.query(pairsSql(columns, from, language), {
    title: { en: 'Correlation of each pair of columns', zh: '各列两两之间的相关系数' }[language],
  });
  const pairs = result.rows as Pair[];
  const count = pairs[0]![5];
  if (count === 0) throw noRows(rows.conditions, result);
  const matrix =
    columns.length > 2 &&
    (await bench.query(matrixSql(columns, from, language), {
      title: { en: 'Correlation matrix', zh: '相关矩阵' }[language],
    }));

  const reasons = [...new Set(pairs.flatMap(([, , , , remark]) => remark ?? []))]
    .slice(0, SHOWN_PAIRS)
    .map(quoted);
  const scope = scopeText(rows, count);
  return compose(
    language,
    [
      leadOf(pairs),
      reasons.length > 0 && {
        en: `Where there is no coefficient, the reason is ${reasons.join(' or ')}.`,
        zh: `没有相关系数的原因：${reasons.join('、')}。`,
      },
    ],
    matrix && columns.length <= WIDEST_MATRIX && matrixTable(matrix),
    matrix && pairsTable(result),
    [
      cutNote(result, SHOWN_PAIRS),
      candidates.length > MOST_COLUMNS && {
        en: `Number columns after ${quoted(columns.at(-1)!.name)} are left out. Name them to include them.`,
        zh: `${quoted(columns.at(-1)!.name)}之后的数值列未参与计算，如有需要请指明列名。`,
      },
      {
        en: `Pearson’s coefficient, over ${scope.en}. Each pair uses the rows where both have a value. Correlation does not show cause.`,
        zh: `采用皮尔逊相关系数，基于${scope.zh}，每一对只使用两列都有值的行。相关不代表因果。`,
      },
    ],
  );
}

function columnsOf({ columns: named, value, by }: StatisticsInput, all: Column[]): Column[] {
  if (by) {
    throw unsuitable({
      en: 'A correlation takes no "by". Filter for one group at a time.',
      zh: '相关分析不支持 by，请用筛选条件逐组计算。',
    });
  }
  const chosen = [...(value ? [value] : []), ...(named ?? [])].map((name) => numberColumn(name, all));
  // One name alone asks what goes with that column.
  const columns = [...new Set(chosen.length > 1 ? chosen : [...chosen, ...quantities(all)])];
  if (columns.length > 1) return columns;
  throw unsuitable({
    en: 'A correlation needs two different number columns.',
    zh: '相关分析至少需要两个不同的数值列。',
  });
}

function coefficientSql(one: Column, other: Column): string {
  const both = `${sqlName(one.name)}, ${sqlName(other.name)}`;
  return `CASE WHEN regr_count(${both}) >= ${FEWEST_ROWS} THEN nullif(corr(${both}), 'NaN') END`;
}

/** The strongest pair comes first. */
function pairsSql(columns: Column[], from: string, language: Language): string {
  const pairs = columns.flatMap((one, at) => columns.slice(at + 1).map((other) => [one, other] as const));
  const each = (sql: (one: string, other: string) => string): string =>
    listSql(pairs.map(([one, other]) => sql(sqlName(one.name), sqlName(other.name))));
  const constant = sqlString({ en: ' is constant', zh: '的值没有变化' }[language]);
  const tooFew = sqlString({ en: 'too few rows with both values', zh: '两列都有值的行太少' }[language]);
  const list = selectList(
    language,
    ['one', COLUMN],
    ['other', { en: 'With', zh: '另一列' }],
    ['r', { en: 'Correlation', zh: '相关系数' }],
    ['n', { en: 'Rows with both', zh: '有效行数' }],
    [
      `CASE WHEN n < ${FEWEST_ROWS} THEN ${tooFew} WHEN r IS NULL THEN if(spread = 0, one, other) || ${constant} END`,
      REMARK,
    ],
    ['all_rows', ROWS],
  );
  return `WITH pairs AS (
  SELECT ${listSql(pairs.map(([one]) => sqlString(one.name)))} AS one,
    ${listSql(pairs.map(([, other]) => sqlString(other.name)))} AS other,
    ${listSql(pairs.map((pair) => coefficientSql(...pair)))} AS r,
    ${each((one, other) => `regr_count(${one}, ${other})`)} AS n,
    ${each((one, other) => `regr_syy(${one}, ${other})`)} AS spread,
    count(*) AS all_rows
  ${from})
SELECT ${list}
FROM pairs
ORDER BY abs(r) DESC NULLS LAST, one, other`;
}

function matrixSql(columns: Column[], from: string, language: Language): string {
  const list = selectList(
    language,
    [listSql(columns.map(({ name }) => sqlString(name))), COLUMN],
    ...columns.map((other): [string, string] => [
      listSql(columns.map((one) => coefficientSql(one, other))),
      other.name,
    ]),
  );
  return `SELECT ${list}\n${from}`;
}

const coefficientCell = (r: unknown): string =>
  typeof r === 'number' ? r.toFixed(3).replace('-0.000', '0.000') : '';

function leadOf(pairs: Pair[]): Phrase {
  const [one, other, r, rows] = pairs[0]!;
  if (r === null) return { en: '**No correlation can be computed.**', zh: '**无法计算相关系数**。' };
  const size = Math.abs(r);
  const strength =
    size >= 0.7
      ? { en: 'strong', zh: '强' }
      : size >= 0.4
        ? { en: 'moderate', zh: '中等程度的' }
        : { en: 'weak', zh: '弱' };
  const sign = r > 0 ? { en: 'positive', zh: '正' } : { en: 'negative', zh: '负' };
  const verdict =
    size < 0.1
      ? { en: 'next to no linear relation', zh: '几乎没有线性关系' }
      : { en: `a ${strength.en} ${sign.en} relation`, zh: `呈${strength.zh}${sign.zh}相关` };
  const pair = { en: `between ${quoted(one)} and ${quoted(other)}`, zh: `${quoted(one)}与${quoted(other)}` };
  const subject =
    pairs.length > 1
      ? { en: `The strongest correlation is ${pair.en}, at`, zh: `相关性最强的是${pair.zh}，` }
      : { en: `The correlation ${pair.en} is`, zh: `${pair.zh}的` };
  const figure = `**${coefficientCell(r)}**`;
  return {
    en: `${subject.en} ${figure} over ${formatNumber(rows)} rows: ${verdict.en}.`,
    zh: `${subject.zh}相关系数为 ${figure}（${formatNumber(rows)} 行），${verdict.zh}。`,
  };
}

function matrixTable({ columns, rows }: Result): string {
  return markdownTable(
    columns,
    rows.map(([name, ...cells]) => [String(name), ...cells.map(coefficientCell)]),
  );
}

function pairsTable({ columns, rows }: Result): string {
  const shown = rows.slice(0, SHOWN_PAIRS) as Pair[];
  return filledTable(
    columns.slice(0, 5),
    shown.map(([one, other, r, count, remark]) => [
      one,
      other,
      coefficientCell(r),
      formatNumber(count),
      remark ?? '',
    ]),
  );
}
