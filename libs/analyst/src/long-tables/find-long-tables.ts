import { tableName } from '@app/sheets';
import type { ReadingNote } from '@app/sheets/reading.contract.js';
import type { CatalogTable, LongTable } from '../catalog-table.js';
import { acrossColumns } from './across-columns.js';
import { acrossTables, namedPeriods } from './across-tables.js';
import { memoised } from './collections.js';
import { longTable } from './long-table.js';
import { tooLarge } from './notes.js';
import { findPeriod } from './written-period.js';

// Each period is one branch of a UNION ALL, for which every query reads the schema of a whole stored table.
const MOST_PERIODS = 400;
const MOST_PERIODS_TIMES_COLUMNS = 20_000;
const MOST_TABLES = 50;
const MOST_NOTES = 10;

/** Works from the readings alone, and opens no file. `notes` say what was not stacked, and why. */
export function findLongTables(
  stored: CatalogTable[],
  freeName: (wanted: string) => string,
): { tables: LongTable[]; notes: ReadingNote[] } {
  const filled = stored.filter(({ rows }) => rows > 0);
  const readHeader = memoised(findPeriod);
  const headed = filled.flatMap((table) => acrossColumns(table, readHeader) ?? []);
  const wide = headed.filter(({ slices }) => slices.length > 1);
  const hasPeriodHeaders = new Set(
    headed.filter(({ slices, notes }) => slices.length + notes.length > 0).map(({ table }) => table),
  );
  const { stacks, notes } = acrossTables([
    ...headed.filter(({ slices }) => slices.length > 0),
    ...namedPeriods(filled.filter((table) => !hasPeriodHeaders.has(table))),
  ]);

  const wanted = [
    ...stacks.map(({ nameParts, ...stack }) => {
      const { grain } = stack.members[0]!.slices[0]!.period;
      return { ...stack, name: tableName(...nameParts.filter(Boolean), `all_${grain}s`) };
    }),
    ...wide.map((series) => ({ name: `${series.table.name}_long`, members: [series], notes: () => [] })),
  ];
  const tables: LongTable[] = [];
  const refused: string[] = [];
  for (const { name, members, notes: own } of wanted) {
    const slices = members.flatMap((series) => series.slices);
    const fits =
      tables.length < MOST_TABLES &&
      slices.length <= MOST_PERIODS &&
      slices.reduce((sum, { table }) => sum + table.columns.length, 0) <= MOST_PERIODS_TIMES_COLUMNS;
    if (fits) tables.push(longTable(freeName(name), members, own()));
    else refused.push(name);
  }

  const unstackable = headed.filter(({ slices }) => slices.length === 0).flatMap((series) => series.notes);
  return { tables, notes: [...tooLarge(refused), ...notes, ...unstackable].slice(0, MOST_NOTES) };
}
