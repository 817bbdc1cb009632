import { parse } from 'node:path';
import type { QueryTable, TablePart } from '@app/compute';
import { AppError } from '@app/core';
import type { OpenFile, OpenTable } from '@app/files';
import { scaleOfHeader } from '@app/language';
import { tableName, uniqueName } from '@app/sheets';
import type { Column, ReadingNote, TableContent } from '@app/sheets/reading.contract.js';
import type { Period } from './tools.contract.js';

export interface CatalogColumn extends Column {
  /** In a long table's date column: each date is the first day of such a period, and stands for all of it. */
  grain?: Period;
  /** Stacked columns may share values unseen, and `distinct` is then the fewest that there can be. */
  distinctAtLeast?: boolean;
}

export interface CatalogPart extends TablePart {
  fileName: string;
  sheet: string;
}

export interface CatalogTable extends TableContent {
  columns: CatalogColumn[];
  fileName: string;
  sheet: string;
  notes: ReadingNote[];
  /** The stored tables whose rows it has. */
  parts: CatalogPart[];
  /** The sheet's own subtotal and total rows. */
  totals?: CatalogTable;
}

export interface LongTable extends CatalogTable {
  /** One of its columns: dates, or text that sorts by time when the year is unknown. */
  period: CatalogColumn;
  /** The tables that it shows in another shape. */
  sources: CatalogTable[];
}

/** The tables of one question, under the names that its code uses. */
export class Catalog {
  readonly tables: CatalogTable[];
  /** The same data again, with periods that lay across columns, sheets or files in one column. */
  readonly longTables: LongTable[] = [];
  /** The table that `df` stands for. Undefined when no file is chosen. */
  readonly active: CatalogTable | undefined;

  constructor(
    readonly files: OpenFile[],
    activeTable: string | null,
  ) {
    this.tables = storedTables(files);
    this.active = activeTable === null || activeTable === 'df' ? this.tables[0] : this.named(activeTable);
  }

  get queryTables(): QueryTable[] {
    return this.everyTable.map(({ name, parts, columns }) => ({
      name,
      parts,
      columns: columns.map((column) => ({ name: column.name, scale: scaleOf(column), unit: column.unit })),
    }));
  }

  /** Every name that the data goes by. */
  get names(): string[] {
    return this.tables.flatMap(({ name, sheet, fileName, columns, totals }) => [
      name,
      ...(totals ? [totals.name] : []),
      sheet,
      fileName,
      ...columns.flatMap((column) => [column.name, ...(column.unit ? [column.unit] : [])]),
    ]);
  }

  /** The years that date columns span, and those that names mention. */
  get years(): number[] {
    const spanned = this.tables
      .flatMap(({ columns }) => columns.filter(({ type }) => type === 'date' || type === 'datetime'))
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
    const names = this.tables.map(({ name }) => name).join(', ');
    throw new AppError('bad_input', 'UNKNOWN_TABLE', {
      en: `There is no table ${wanted}. The tables are: ${names || 'none'}.`,
      zh: `没有名为 ${wanted} 的表。可用的表：${names || '无'}。`,
    });
  }

  private get everyTable(): CatalogTable[] {
    const alias = this.active ? [{ ...this.active, name: 'df' }] : [];
    return [...this.tables, ...this.tables.flatMap(({ totals }) => totals ?? []), ...alias];
  }
}

function storedTables(files: OpenFile[]): CatalogTable[] {
  const stored = files.flatMap((file) => file.tables.map((table) => ({ table, fileName: file.name })));
  const clashes = ({ name }: OpenTable): boolean =>
    stored.filter(({ table }) => table.name.toLowerCase() === name.toLowerCase()).length > 1;
  const taken = new Set<string>();
  const names = stored.map(({ table, fileName }) =>
    uniqueName(
      clashes(table) ? tableName(parse(fileName).name, table.name.slice('df_'.length)) : table.name,
      taken,
    ),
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
        columns,
        fileName,
        sheet,
        notes,
        parts: [{ parquetPath, cells, fileName, sheet }],
      };
    };
    return {
      ...entry(names[at]!, table),
      totals: totals && entry(uniqueName(`${names[at]}_totals`, taken), totals),
    };
  });
}

function scaleOf({ name, unit, type, min, max }: Column): number {
  if (type !== 'number') return 1;
  const scale = scaleOfHeader(unit ? `(${unit})` : name);
  if (scale >= 1 || unit) return scale;
  // A cell written as 12% is stored as 0.12, while a 12 under the header "Rate %" stays 12.
  const holdsFractions = Math.max(Math.abs(Number(min)), Math.abs(Number(max))) <= 1;
  return holdsFractions ? 1 : scale;
}
