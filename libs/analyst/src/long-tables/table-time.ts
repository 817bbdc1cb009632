import { parse } from 'node:path';
import type { Phrase } from '@app/core';
import type { CatalogTable } from '../catalog-table.js';
import { findPeriod, type Mention } from './written-period.js';

const YEARS = /(?<![\d.,])(?:199\d|20[0-6]\d)(?![\d元人件万])/g;
/** Most likely the day on which the file was printed or exported. */
const WHOLE_DATES = /(?<!\d)\d{4}(?:[-/.年]\d\d?[-/.月]\d\d?(?![\d月])|\d{4})/g;
const FISCAL = /财年|(?<![a-z])(?:fy|fiscal)(?![a-z])|\d{4}[-/–](?:1[3-9]|[2-9]\d)(?!\d)/i;
const SIGNED_OFF =
  /(?:制表|打印|导出|编制|填报)(?:日期|时间).*|\b(?:printed|exported|prepared|generated|updated)\b.*/i;
const YEAR_HEADER = /^(?:年份?|.{0,2}年度|(?:fiscal )?year|yr|fy)$/i;

export interface StatedYear {
  year: number;
  place: Phrase;
}

/** The year of a table whose periods name none. The nearest place that speaks of years decides. */
export function statedYear(table: CatalogTable): StatedYear | undefined {
  // Then each row has a year of its own.
  if (table.columns.some(({ name }) => isYearHeader(name))) return undefined;
  const places: [string, Phrase][] = [
    // A CSV's sheet is named after the file.
    [
      table.sheet === parse(table.fileName).name ? '' : table.sheet,
      { en: "the sheet's name", zh: '工作表名' },
    ],
    [titleOf(table), { en: 'the title', zh: '表格标题' }],
    [table.fileName, { en: "the file's name", zh: '文件名' }],
  ];
  for (const [written, place] of places) {
    const text = written.normalize('NFKC').replace(WHOLE_DATES, ' ');
    const years = new Set(text.match(YEARS));
    if (FISCAL.test(text) || years.size > 1) return undefined;
    if (years.size === 1) return { year: Number([...years][0]), place };
  }
  return undefined;
}

export function isYearHeader(name: string): boolean {
  return YEAR_HEADER.test(name);
}

/** The period that a whole table is about. `rest` is what else its sheet is called. */
export function periodOfTable(table: CatalogTable): Mention | undefined {
  const ofSheet = findPeriod(table.sheet);
  if (ofSheet) return ofSheet === 'unclear' ? undefined : ofSheet;

  const mentions = [parse(table.fileName).name, titleOf(table)].map(findPeriod);
  if (mentions[0] === 'unclear') return undefined;
  const periods = mentions.flatMap((mention) => (typeof mention === 'object' ? mention.period : []));
  const period = ['month', 'quarter', 'day', 'year']
    .map((grain) => periods.find((candidate) => candidate.grain === grain))
    .find(Boolean);
  return period && { period, rest: table.sheet };
}

function titleOf({ notes }: CatalogTable): string {
  const above = notes.find(({ kind }) => kind === 'text_above')?.text.en ?? '';
  const lines = [...above.matchAll(/"([^"]*)"/g)].map(([, line]) => line!.replace(SIGNED_OFF, ''));
  return lines.join(' | ').replace(WHOLE_DATES, ' ');
}
