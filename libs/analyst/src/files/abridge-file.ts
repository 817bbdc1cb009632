import { abridged, clip, type Cut, dropping } from '@app/core';
import type { Table, TableContent } from '@app/sheets/reading.contract.js';
import type { FileDescription } from '../files.contract.js';

/** Rather than go below this, leave whole tables out. */
const FEWEST_COLUMNS = 10;

function inEveryTable(
  file: FileDescription,
  change: (content: TableContent) => Partial<TableContent>,
): FileDescription {
  const changed = ({ totals, ...table }: Table): Table => ({
    ...table,
    ...change(table),
    totals: totals && { ...totals, ...change(totals) },
  });
  return { ...file, tables: file.tables.map(changed) };
}

const COLUMNS: Cut<FileDescription> = {
  size: ({ cols }) => Math.max(0, cols - FEWEST_COLUMNS),
  keep: (file, more) =>
    inEveryTable(file, ({ columns }) => ({ columns: columns.slice(0, FEWEST_COLUMNS + more) })),
  note: (more, { cols }) =>
    `Only each table's first ${FEWEST_COLUMNS + more} columns are described, and the widest has ${cols}. ` +
    'For all their names, run query_data with: SELECT column_name, column_type FROM (DESCRIBE <table>)',
};

const TABLES: Cut<FileDescription> = {
  size: ({ tables }) => tables.length,
  keep: (file, size) => ({ ...file, tables: file.tables.slice(0, size) }),
  note: (kept, { tables }) => {
    const others = tables.slice(kept).map(({ name }) => name);
    return `Only ${kept} of ${tables.length} tables are described. The others can be queried too: ${clip(others.join(', '), 2000)}`;
  },
};

export function abridgeFile(file: FileDescription, maxLength: number): FileDescription {
  return abridged(file, maxLength, [
    dropping((whole) => ({ ...whole, grids: [] }), '`grids`, the raw cells, is left empty.'),
    dropping(
      (whole) => inEveryTable(whole, () => ({ preview: [] })),
      'Each `preview` is left empty. query_data shows rows.',
    ),
    COLUMNS,
    TABLES,
  ]);
}
