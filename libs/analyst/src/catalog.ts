import { parse } from 'node:path';
import type { QueryTable } from '@app/compute';
import { AppError, clip, groupBy } from '@app/core';
import type { OpenFile, OpenTable } from '@app/files';
import { scaleOfHeader } from '@app/language';
import { holdsPercentages, tableName } from '@app/sheets';
import type { Column, ReadingNote, TableContent } from '@app/sheets/reading.contract.js';
import type { CatalogColumn, CatalogTable, LongTable } from './catalog-table.js';
import { isDate } from './column-roles.js';
import { nameGiver } from './long-tables/collections.js';
import { findLongTables } from './long-tables/find-long-tables.js';

export type * from './catalog-table.js';

/** The tables of one question, under the names that its code uses. */
export class Catalog {
  readonly tables: CatalogTable[];
  /** The same data again, with periods that lay across columns, sheets or files in one column. */
  readonly longTables: LongTable[];
  /** Why periods that look stackable are in no long table. */
  readonly notes: ReadingNote[];
  /** The table that `df` stands for. Undefined when no file is chosen. */
  readonly active: CatalogTable | undefined;

  constructor(
    readonly files: OpenFile[],
    activeTable: string | null,
  ) {
    const freeName = nameGiver();
    this.tables = storedTables(files, freeName);
    const { tables, notes } = findLongTables(this.tables, freeName);
    this.longTables = tables;
    this.notes = notes;
    this.active = activeTable === null || activeTable === 'df' ? this.tables[0] : this.named(activeTable);
  }

  get queryTables(): QueryTable[] {
    return this.everyTable.map(({ name, parts, columns }) => ({
      name,
      parts,
      columns: columns.map((column) => ({
        name: column.name,
        scale: scaleOf(column),
        unit: column.unit,
        values: allValuesOf(column),
      })),
    }));
  }

  /** Every name that the data goes by. */
  get names(): string[] {
    const stored = this.tables.flatMap(({ name, sheet, fileName, columns, totals }) => [
      name,
      ...(totals ? [totals.name] : []),
      sheet,
      fileName,
      ...columns.flatMap((column) => [column.name, ...(column.unit ? [column.unit] : [])]),
    ]);
    return [...stored, ...this.longTables.map(({ name }) => name)];
  }

  /** The years that date columns span, and those that names mention. */
  get years(): number[] {
    const spanned = [...this.tables, ...this.longTables]
      .flatMap(({ columns }) => columns.filter(isDate))
      .flatMap(({ min, max }) => {
        const [first, last] = [parseInt(min ?? '0'), parseInt(max ?? '0')];
        return Array.from({ length: last - first + 1 }, (_, index) => first + index);
      });
    const named = this.names.flatMap((name) => name.match(/(?<!\d)\d{4}(?!\d)/g) ?? []).map(Number);
    return [...new Set([...spanned, ...named])];
  }

  /** The long tables that hold this table's data, the one with the most periods first. */
  longTablesOf(table: CatalogTable): LongTable[] {
    return this.longTables
      .filter(({ sources }) => sources.some(({ parts }) => parts === table.parts))
      .sort((a, b) => b.parts.length - a.parts.length);
  }

  named(wanted: string): CatalogTable {
    const table =
      wanted === 'df'
        ? this.active
        : this.everyTable.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    if (table) return table;
    const names = clip([...this.tables, ...this.longTables].map(({ name }) => name).join(', '), 2000);
    throw new AppError('bad_input', 'UNKNOWN_TABLE', {
      en: `There is no table ${wanted}. The tables are: ${names || 'none'}.`,
      zh: `没有名为 ${wanted} 的表。可用的表：${names || '无'}。`,
    });
  }

  private get everyTable(): CatalogTable[] {
    const alias = this.active ? [{ ...this.active, name: 'df' }] : [];
    return [
      ...this.tables,
      ...this.tables.flatMap(({ totals }) => totals ?? []),
      ...this.longTables,
      ...alias,
    ];
  }
}

function storedTables(files: OpenFile[], freeName: (wanted: string) => string): CatalogTable[] {
  const stored = files.flatMap((file) => file.tables.map((table) => ({ table, fileName: file.name })));
  const namesakes = groupBy(stored, ({ table }) => table.name.toLowerCase());
  const clashes = ({ name }: OpenTable): boolean => namesakes.get(name.toLowerCase())!.length > 1;
  const names = stored.map(({ table, fileName }) =>
    freeName(clashes(table) ? tableName(parse(fileName).name, table.name.slice('df_'.length)) : table.name),
  );

  return stored.map(({ table, fileName }, at) => {
    const { sheet, notes, totals } = table;
    const entry = (name: string, content: TableContent & { parquetPath: string }): CatalogTable => {
      const { rows, preview, columns, parquetPath } = content;
      const cells = columns.map((column) => ({ column: column.name }));
      return {
        name,
        rows,
        preview,
        columns: columns.map((column) => withPercentages(column, notes)),
        fileName,
        sheet,
        notes,
        parts: [{ parquetPath, cells, fileName, sheet }],
      };
    };
    return {
      ...entry(names[at]!, table),
      totals: totals && entry(freeName(`${names[at]}_totals`), totals),
    };
  });
}

function withPercentages(column: Column, notes: ReadingNote[]): CatalogColumn {
  return holdsPercentages(column, notes) ? { ...column, isPercentage: true } : column;
}

function allValuesOf({ samples, distinct, distinctAtLeast }: CatalogColumn): string[] | undefined {
  return samples?.length === distinct && !distinctAtLeast ? samples : undefined;
}

function scaleOf({ name, unit, type, min, max }: Column): number {
  if (type !== 'number') return 1;
  const scale = scaleOfHeader(unit ? `(${unit})` : name);
  if (scale >= 1 || unit) return scale;
  // A cell written as 12% is stored as 0.12, while a 12 under the header "Rate %" stays 12.
  const holdsFractions = Math.max(Math.abs(Number(min)), Math.abs(Number(max))) <= 1;
  return holdsFractions ? 1 : scale;
}
