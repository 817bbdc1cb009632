import type { Catalog } from '../catalog.js';

/** What its reader calls a table: its sheet, unless other tables share that name. */
export function sourceName(tableName: string, { tables }: Catalog): string {
  const sheet = tables.find(({ name }) => name === tableName)?.sheet;
  return sheet && tables.filter((table) => table.sheet === sheet).length === 1 ? sheet : tableName;
}
