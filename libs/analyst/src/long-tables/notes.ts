import { examples, note, quoted } from '@app/sheets';
import type { ReadingNote } from '@app/sheets/reading.contract.js';
import type { CatalogColumn, CatalogTable } from '../catalog-table.js';
import type { Slice } from './series.js';

export const LONG_TABLE_NOTE = 'long_table';

const said = (en: string, zh: string): ReadingNote => note(LONG_TABLE_NOTE, en, zh);
const listed = (items: { name: string }[]): string => examples(items, ({ name }) => quoted(name));

export function sameData(name: string, sources: CatalogTable[], period: CatalogColumn): ReadingNote {
  const from = examples(sources, (source) => source.name);
  const { distinct, min, max } = period;
  const [first, last] = [min, max].map((end) => end!.slice(0, period.grain === 'month' ? 7 : undefined));
  return said(
    `${name} is the data of ${from} in another shape, with ${distinct} periods (${first} to ${last}) in the column "${period.name}".`,
    `${name} 是 ${from} 的另一种排列，${distinct} 个期间（${first} 至 ${last}）放在 "${period.name}" 列。`,
  );
}

export function yearNote({ type }: CatalogColumn, slices: Slice[]): ReadingNote[] {
  if (type === 'text') {
    const en = 'The year of these periods is unknown, so they are ordered text and not dates.';
    return [said(en, '这些期间的年份未知，因此按有序的文本处理，而不是日期。')];
  }
  const guessed = slices.filter(({ yearFrom }) => yearFrom);
  if (guessed.length === 0) return [];
  const years = examples(guessed, ({ period }) => String(period.year));
  const place = (language: 'en' | 'zh'): string => examples(guessed, ({ yearFrom }) => yearFrom![language]);
  return [said(`The year (${years}) is taken from ${place('en')}.`, `年份（${years}）取自${place('zh')}。`)];
}

export function columnsLeftOut(columns: CatalogColumn[]): ReadingNote[] {
  if (columns.length === 0) return [];
  const en = `Left out, as they do not belong to one of these periods: ${listed(columns)}.`;
  return [said(en, `以下列不属于其中某一个期间，未纳入：${listed(columns)}。`)];
}

export function emptyPeriods(columns: CatalogColumn[]): ReadingNote[] {
  if (columns.length === 0) return [];
  return [
    said(
      `Left out, as they are empty: ${listed(columns)}.`,
      `以下期间没有数据，未纳入：${listed(columns)}。`,
    ),
  ];
}

export function partialMeasures(names: string[]): ReadingNote[] {
  if (names.length === 0) return [];
  const list = examples(names, quoted);
  return [said(`Only some of the periods have ${list}.`, `只有部分期间有 ${list}。`)];
}

export function tablesLeftOut(tables: CatalogTable[]): ReadingNote[] {
  if (tables.length === 0) return [];
  const list = examples(tables, ({ name }) => name);
  return [
    said(
      `Not included, as their names, columns, types, units or years do not fit the others: ${list}.`,
      `以下表的名称、列、类型、单位或年份与其他表不一致，未纳入：${list}。`,
    ),
  ];
}

export function overlappingDates(column: string, a: CatalogTable, b: CatalogTable): ReadingNote {
  return said(
    `The dates in "${column}" of ${a.name} and ${b.name} overlap. A row that is in both counts twice.`,
    `${a.name} 与 ${b.name} 的 "${column}" 日期范围有重叠，两表都有的行会被重复计算。`,
  );
}

export function moreNotes(count: number): ReadingNote[] {
  if (count <= 0) return [];
  return [
    said(`Further notes on its sources are not shown: ${count}.`, `来源表另有 ${count} 条说明未显示。`),
  ];
}

export function overlappingPeriods(a: CatalogTable, b: CatalogTable): ReadingNote {
  return said(
    `${a.name} and ${b.name} cover the same period, so they are not stacked: that could count it twice.`,
    `${a.name} 与 ${b.name} 含有相同的期间，合并可能重复计算，因此未合并。`,
  );
}

export function unlikeTables(tables: CatalogTable[]): ReadingNote {
  const list = examples(tables, ({ name }) => name);
  return said(
    `Not stacked, as their columns differ in unit or type: ${list}.`,
    `以下表的列单位或类型不同，因此未合并：${list}。`,
  );
}

export function unclearHeaders({ name }: CatalogTable): ReadingNote {
  return said(
    `${name} has no long table: a period comes twice in its headers, or only some of them have a year.`,
    `${name} 未生成长表：表头中有重复的期间，或只有部分期间带年份。`,
  );
}

export function unlikeColumns({ name }: CatalogTable, a: CatalogColumn, b: CatalogColumn): ReadingNote {
  const [first, second] = [a, b].map((column) => `"${column.name}" (${column.unit ?? column.type})`);
  return said(
    `In ${name}, ${first} and ${second} differ in unit or type, so that run of columns is not stacked.`,
    `${name} 中 ${first} 与 ${second} 的单位或类型不同，这一组列未合并。`,
  );
}

export function tooLarge(names: string[]): ReadingNote[] {
  if (names.length === 0) return [];
  const list = examples(names);
  return [
    said(
      `Over the limits for long tables, and not made: ${list}.`,
      `超出长表的数量或大小上限，未生成：${list}。`,
    ),
  ];
}
