import { AppError, sqlName } from '@app/core';
import Fuse from 'fuse.js';
import type { Catalog, CatalogColumn, CatalogTable } from '../catalog.js';
import type { Aggregate, Selection } from '../tools.contract.js';
import type { Condition } from './filters.js';

const LISTED_COLUMNS = 30;
// Two matches this close in score are a tie.
const CLEAR_LEAD = 0.1;

/** The rows that a tool's input names. */
export interface Rows {
  table: CatalogTable;
  conditions: Condition[];
}

export function selectRows({ table: name = 'df', filters }: Selection, catalog: Catalog): Rows {
  const table = catalog.named(name);
  return {
    table,
    conditions: filters.map((filter) => ({ ...filter, column: findColumn(filter.column, table.columns) })),
  };
}

/** Takes a loosely written name only when one column clearly fits best. Replies name the column that was used. */
export function findColumn(wanted: string, columns: CatalogColumn[]): CatalogColumn {
  const exact = columns.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (exact) return exact;

  const fuse = new Fuse(columns, {
    keys: ['name'],
    threshold: 0.3,
    ignoreLocation: true,
    includeScore: true,
  });
  // "Sales 2024" is no loose spelling of "Sales 2025".
  const numbers = wanted.match(/\d+/g) ?? [];
  const [best, next] = fuse
    .search(wanted)
    .filter(({ item }) => numbers.every((number) => item.name.match(/\d+/g)?.includes(number)));
  if (best && (!next || next.score! - best.score! > CLEAR_LEAD)) return best.item;

  const candidates = best && next ? [best.item, next.item] : columns.slice(0, LISTED_COLUMNS);
  const names = candidates.map(({ name }) => name).join(', ');
  throw new AppError('bad_input', 'UNKNOWN_COLUMN', {
    en: `No single column is called ${wanted}. Choose from: ${names}.`,
    zh: `找不到唯一名为 ${wanted} 的列。可选：${names}。`,
  });
}

/** With no column, the count of rows. */
export function aggregateSql(aggregate: Aggregate, column: CatalogColumn | undefined): string {
  return column ? `${aggregate === 'mean' ? 'avg' : aggregate}(${sqlName(column.name)})` : 'count(*)';
}
