import { type Language, type Phrase, sqlName, sqlString } from '@app/core';
import type { ColumnType } from '@app/sheets/reading.contract.js';
import { type Result, withUnit } from '../../analyst.contract.js';
import { formatNumber, formatPercent, markdownTable } from '../../markdown.js';
import { quoted } from '../../wording.js';
import { compose, counted, cutNote } from '../statistics/reply.js';
import { COLUMN, listSql, ROWS, selectList } from '../statistics/select-list.js';
import { SHOWN_COLUMNS, type Subject } from './subject.js';

const TYPES_IN_CHINESE: Record<ColumnType, string> = {
  text: '文本',
  number: '数值',
  date: '日期',
  datetime: '日期时间',
  time: '时间',
  boolean: '是否',
};

type Counts = [name: string, rows: number, missing: number, share: number, distinct?: number];

/**
 * One row for each column, in the table's order. The cells are stacked, as hashes, because a count of
 * different values for each of 500 columns side by side needs more memory than a query has.
 */
export function countCells({ bench, columns, from }: Subject, withDistinct: boolean): Promise<Result> {
  const { language } = bench.task;
  const hashes = columns.map(({ name }) => `if(${sqlName(name)} IS NULL, NULL, hash(${sqlName(name)}))`);
  const items: [string, Phrase][] = [
    [`[${columns.map(({ name }) => sqlString(name)).join(', ')}][place + 1]`, COLUMN],
    ['count(*)', ROWS],
    ['count(*) - count(cell)', { en: 'Missing', zh: '缺失数' }],
    ['(count(*) - count(cell)) / count(*)', { en: 'Missing share', zh: '缺失率' }],
  ];
  if (withDistinct) items.push(['count(DISTINCT cell)', { en: 'Different values', zh: '不同值个数' }]);
  const sql = `WITH cells AS (
  SELECT unnest(range(${columns.length})) AS place, ${listSql(hashes)} AS cell
  ${from})
SELECT ${selectList(language, ...items)}
FROM cells
GROUP BY place
ORDER BY place`;
  return bench.query(sql, { title: { en: 'Cells of each column', zh: '各列的单元格统计' }[language] });
}

export function rowCountIn(counts: Result): number {
  return (counts.rows[0] as Counts)[1];
}

export function overview(counts: Result, { bench, columns }: Subject): string {
  const { language } = bench.task;
  const rows = rowCountIn(counts);
  const width = columns.length;
  const size = {
    en: `**${counted(rows, 'row')}** and ${width === 1 ? 'a single column' : `**${width} columns**`}.`,
    zh: `共 **${formatNumber(rows)} 行**、${width === 1 ? '单列' : `**${width} 列**`}。`,
  };
  const body = (counts.rows.slice(0, SHOWN_COLUMNS) as Counts[]).map(([name, , missing, , distinct], at) => {
    const { type, unit } = columns[at]!;
    const kind = language === 'zh' ? TYPES_IN_CHINESE[type] : type;
    return [withUnit(name, unit), kind, formatNumber(missing), formatNumber(distinct!)];
  });
  const [column, , missing, , distinct] = counts.columns as [string, string, string, string, string];
  const header = [column, { en: 'Type', zh: '类型' }[language], missing, distinct];
  return compose(language, [size], markdownTable(header, body), [cutNote(counts, SHOWN_COLUMNS)]);
}

export function missingValues(counts: Result, language: Language): string {
  const lacking = (counts.rows as Counts[])
    .filter(([, , missing]) => missing > 0)
    .sort((a, b) => b[2] - a[2]);
  if (!lacking[0]) return { en: '**No values are missing.**', zh: '**没有缺失值**。' }[language];

  const [name, , missing, share] = lacking[0];
  const lead = {
    en: `${quoted(name)} has **${counted(missing, 'missing value')}** (${formatPercent(share)})${lacking.length > 1 ? ', and no column has more' : ''}.`,
    zh: `${quoted(name)}有 **${formatNumber(missing)} 个缺失值**（${formatPercent(share)}）${lacking.length > 1 ? '，为各列中最多' : ''}。`,
  };
  const body = lacking
    .slice(0, SHOWN_COLUMNS)
    .map(([name, , missing, share]) => [name, formatNumber(missing), formatPercent(share)]);
  return compose(language, [lead], markdownTable(counts.columns.slice(0, 4).toSpliced(1, 1), body), [
    lacking.length > SHOWN_COLUMNS && cutNote(counts, SHOWN_COLUMNS),
  ]);
}
