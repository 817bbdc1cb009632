import { parse } from 'node:path';
import type { QueryTable } from '@app/compute';
import { AppError } from '@app/core';
import type { OpenFile } from '@app/files';
import { scaleOfHeader } from '@app/language';
import { tableName, uniqueName } from '@app/sheets';
import type { Column } from '@app/sheets/reading.contract.js';

export type CatalogTable = OpenFile['tables'][number] & { fileName: string };

/** The tables of one question, under the names that its code uses. */
export class Catalog {
  readonly tables: CatalogTable[];
  /** The table that `df` stands for. Undefined when no file is chosen. */
  readonly active: CatalogTable | undefined;

  constructor(
    readonly files: OpenFile[],
    activeTable: string | null,
  ) {
    const plainNames = files.flatMap(({ tables }) => tables.map(({ name }) => name.toLowerCase()));
    const clashes = (name: string): boolean =>
      plainNames.filter((other) => other === name.toLowerCase()).length > 1;
    const taken = new Set<string>();

    this.tables = files.flatMap((file) =>
      file.tables.map((table) => {
        const name = clashes(table.name)
          ? tableName(parse(file.name).name, table.name.slice('df_'.length))
          : table.name;
        return { ...table, name: uniqueName(name, taken), fileName: file.name };
      }),
    );
    for (const table of this.tables) {
      table.totals &&= { ...table.totals, name: uniqueName(`${table.name}_totals`, taken) };
    }
    this.active = activeTable === null || activeTable === 'df' ? this.tables[0] : this.named(activeTable);
  }

  get queryTables(): QueryTable[] {
    const alias = this.active ? [{ ...this.active, name: 'df' }] : [];
    const totals = this.tables.flatMap((table) => table.totals ?? []);
    return [...this.tables, ...totals, ...alias].map(({ name, parquetPath, columns }) => ({
      name,
      parquetPath,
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

  private named(wanted: string): CatalogTable {
    const table = this.tables.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    if (table) return table;
    const names = this.tables.map(({ name }) => name).join(', ');
    throw new AppError('bad_input', 'UNKNOWN_TABLE', {
      en: `active_table: there is no table ${wanted}. The tables are: ${names || 'none'}.`,
      zh: `active_table：没有名为 ${wanted} 的表。可用的表：${names || '无'}。`,
    });
  }
}

function scaleOf({ name, unit, type, min, max }: Column): number {
  if (type !== 'number') return 1;
  const scale = scaleOfHeader(unit ? `(${unit})` : name);
  if (scale >= 1 || unit) return scale;
  // A cell written as 12% is stored as 0.12, while a 12 under the header "Rate %" stays 12.
  const holdsFractions = Math.max(Math.abs(Number(min)), Math.abs(Number(max))) <= 1;
  return holdsFractions ? 1 : scale;
}
