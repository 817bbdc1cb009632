import type { Phrase } from '@app/core';
import { SHORT_MONTH_NAMES } from '@app/language';
import { examples } from '@app/sheets';
import type { ReadingNote } from '@app/sheets/reading.contract.js';
import type { CatalogColumn, CatalogPart, LongTable } from '../catalog-table.js';
import type { Period } from '../tools.contract.js';
import { nameGiver } from './collections.js';
import { moreNotes, sameData, yearNote } from './notes.js';
import { isChinese, isEmpty, type Series, type Slice } from './series.js';
import { stackedColumn } from './stacked-column.js';
import { firstDayOf, orderOf } from './written-period.js';

const CARRIED_NOTES = 10;

const PERIOD_NAMES: Record<Period, Phrase> = {
  day: { en: 'Day', zh: '日期' },
  month: { en: 'Month', zh: '月份' },
  quarter: { en: 'Quarter', zh: '季度' },
  year: { en: 'Year', zh: '年份' },
};
const YEAR_UNKNOWN: Phrase = { en: ' (year unknown)', zh: '（年份未知）' };

/** A view of the series' stored tables: the period comes first, and then the columns that they share. */
export function longTable(name: string, members: Series[], notes: ReadingNote[]): LongTable {
  const sources = members.map(({ table }) => table);
  const slices = members
    .flatMap((series) => series.slices)
    .sort((a, b) => orderOf(a.period) - orderOf(b.period));
  const names = [...new Set(slices.flatMap(({ columns }) => [...columns.keys()]))];
  const language = isChinese(sources[0]!) ? 'zh' : 'en';
  const values = periodValues(slices, language);
  const period = periodColumn(slices[0]!, values, names, language);

  const columns = names.map((column) => {
    const stacked = slices.flatMap((slice) => slice.columns.get(column) ?? []);
    const nulls = slices.map((slice) => slice.columns.get(column)?.nulls ?? slice.table.rows);
    return stackedColumn(column, stacked, total(nulls));
  });
  const parts = slices.map(({ table, columns: own }, at): CatalogPart => {
    const cells = columns.map((column) => {
      const stored = own.get(column.name);
      // An empty column is stored as text, and would turn the others' numbers into text.
      return stored && (!isEmpty(stored) || isEmpty(column)) ? { column: stored.name } : { text: null };
    });
    const when = period.type === 'date' ? { date: values[at]! } : { text: values[at]! };
    return { ...table.parts[0]!, cells: [when, ...cells] };
  });

  return {
    name,
    fileName: examples(sources, ({ fileName }) => fileName),
    sheet: examples(sources, ({ sheet }) => sheet),
    rows: total(slices.map(({ table }) => table.rows)),
    columns: [period, ...columns],
    preview: previewOf(slices[0]!, values[0]!, names),
    notes: [sameData(name, sources, period), ...yearNote(period, slices), ...notes, ...carriedNotes(members)],
    parts,
    period,
    sources,
  };
}

/** With no year, text that sorts by time. A run over the turn of a year is numbered. */
function periodValues(slices: Slice[], language: keyof Phrase): string[] {
  const turns = slices.some(({ period }) => period.isNextYear);
  const twoDigits = (number: number): string => String(number).padStart(2, '0');
  return slices.map(({ period }, at) => {
    const { year, grain, month } = period;
    if (year) return firstDayOf(period);
    const place = turns ? `(${twoDigits(at + 1)}) ` : '';
    if (grain === 'quarter') return `${place}Q${(month + 2) / 3}`;
    if (language === 'zh') return `${place}${twoDigits(month)}月`;
    return (place || `${twoDigits(month)} `) + SHORT_MONTH_NAMES[month - 1]!;
  });
}

function periodColumn(
  { period }: Slice,
  values: string[],
  others: string[],
  language: keyof Phrase,
): CatalogColumn {
  const freeName = nameGiver();
  for (const name of others) freeName(name);
  const { grain, year } = period;
  return {
    name: freeName(PERIOD_NAMES[grain][language] + (year ? '' : YEAR_UNKNOWN[language])),
    ...(year ? { type: 'date', grain } : { type: 'text', samples: values }),
    nulls: 0,
    distinct: values.length,
    min: values[0]!,
    max: values.at(-1)!,
  };
}

function previewOf({ table, columns }: Slice, period: string, names: string[]): LongTable['preview'] {
  const places = new Map(table.columns.map((column, at) => [column, at]));
  return table.preview.map((row) => [
    period,
    ...names.map((name) => row[places.get(columns.get(name)!) ?? -1] ?? null),
  ]);
}

/** What was left out of each series, then what the reader said of the cells that are kept. */
function carriedNotes(members: Series[]): ReadingNote[] {
  const own = new Map(members.flatMap(({ notes }) => notes).map((note) => [note.text.en, note]));
  const read = members.flatMap(({ table, slices }) =>
    table.notes.flatMap(({ kind, text, columns }): ReadingNote[] => {
      const renamed = slices
        .flatMap((slice) => (columns ? [...slice.columns] : []))
        .filter(([, stored]) => columns!.includes(stored.name))
        .map(([name]) => name);
      if (kind === 'text_above' || (columns && renamed.length === 0)) return [];
      const where = members.length > 1 ? `${table.name}: ` : '';
      return [{ kind, text: { en: where + text.en, zh: where + text.zh }, columns: columns && renamed }];
    }),
  );
  const notes = [...own.values(), ...read];
  return [...notes.slice(0, CARRIED_NOTES), ...moreNotes(notes.length - CARRIED_NOTES)];
}

function total(numbers: number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}
