import type { Language } from '@app/core';
import type { Catalog, CatalogTable } from '../catalog.js';
import { LONG_TABLE_NOTE } from '../long-tables/notes.js';
import type { TableChoice } from '../tools.contract.js';

/** The tables that a tool's input can name. The first is `df`. */
export function tableChoice({ tables, longTables, notes }: Catalog, language: Language): TableChoice {
  const entry = (table: CatalogTable, sources: CatalogTable[]): TableChoice['tables'][number] => ({
    name: table.name,
    file_name: table.fileName,
    sheet: table.sheet,
    rows: table.rows,
    columns: table.columns.map(({ name, type, unit, grain }) => ({ name, type, unit, grain })),
    sources: sources.map(({ name }) => name),
    notes: table.notes.filter(({ kind }) => kind === LONG_TABLE_NOTE).map(({ text }) => text[language]),
  });
  return {
    tables: [
      ...tables.map((table) => entry(table, [])),
      ...longTables.map((table) => entry(table, table.sources)),
    ],
    notes: notes.map(({ text }) => text[language]),
  };
}
