import { createHash } from 'node:crypto';
import type { ReadResult } from '../stored-reading.contract.js';

/** Next month's sheet is 2025-04 instead of 2025-03, and its column 4月 instead of 3月. */
const withoutDigits = (name: string): string => name.replace(/\p{Nd}+/gu, '#');

/** Equal for uncorrected readings that differ only in their titles, values and numbers of rows. */
export function layoutFingerprint({ reading, grids }: ReadResult): string {
  const sheets = grids.map(({ sheet }) => sheet);
  const isNamedAfterFile = reading.encoding !== undefined && sheets.length === 1;
  const layout = [
    reading.format,
    isNamedAfterFile ? [] : sheets.map(withoutDigits),
    reading.tables.map(({ sheet, range, columns }, index, tables) => [
      sheets.indexOf(sheet),
      // A table moves down when one above it grows, so only the first on a sheet has a row of its own.
      tables[index - 1]?.sheet === sheet ? /^[A-Z]+/.exec(range)?.[0] : range.split(':')[0],
      columns.map(({ name }) => withoutDigits(name)),
    ]),
  ];
  return createHash('sha256').update(JSON.stringify(layout)).digest('hex');
}
