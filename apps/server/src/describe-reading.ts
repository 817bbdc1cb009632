import { clip } from '@app/core';
import type { Column, Note, RawGrid, Reading, Table } from '@app/sheets/reading.contract.js';

const FIRST_ROWS = 15;
const LAST_ROWS = 5;
const GRID_COLUMNS = [...'ABCDEFGHIJ'];
const GRID_CELL_LENGTH = 16;
const TOTAL_ROWS = 10;

/** Characters that take two places in a terminal. */
const WIDE = /[\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF01-\uFF60\uFFE0-\uFFE6]/g;

/** A reading as text for a terminal: for each sheet, the ends of its raw grid and then its tables. */
export function describeReading({ name, encoding, notes, grids, tables }: Reading): string {
  const paragraphs = [
    [encoding ? `${name} (${encoding})` : name, ...notes.map(describeNote)],
    ...grids.flatMap((grid) => {
      const onSheet = tables.filter(({ sheet }) => sheet === grid.sheet);
      return [describeGrid(grid, onSheet), ...onSheet.map(describeTable)];
    }),
  ];
  return paragraphs.map((lines) => lines.join('\n')).join('\n\n');
}

function describeGrid({ sheet, row_count, column_count, rows }: RawGrid, tables: Table[]): string[] {
  const letters = GRID_COLUMNS.slice(0, column_count);
  const shown = rows.filter((_, index) => index < FIRST_ROWS || index >= rows.length - LAST_ROWS);
  const lines = shown.flatMap(({ row, cells }, index) => [
    ...(row > (shown[index - 1]?.row ?? 0) + 1 ? [['…']] : []),
    [
      String(row),
      [...new Set(tables.flatMap((table) => roleOf(row, table) ?? []))].join('/'),
      ...cells.slice(0, letters.length).map((cell) => oneLine(cell, GRID_CELL_LENGTH)),
    ],
  ]);
  const head = ['', '', ...letters, ...(column_count > letters.length ? ['…'] : [])];
  const rest = row_count > (shown.at(-1)?.row ?? 0) ? [['…']] : [];
  return [
    `Sheet ${sheet}: ${count(row_count, 'row')}, ${count(column_count, 'column')}`,
    ...aligned([head, ...lines, ...rest], '  '),
  ];
}

function roleOf(row: number, { range, header_rows, non_data_rows, totals }: Table): string | undefined {
  const [first = 0, last = 0] = range.match(/\d+/g)?.map(Number) ?? [];
  if (row < first || row > last) return undefined;
  if (row < first + header_rows) return 'header';
  if (totals?.sheet_rows.includes(row)) return 'total';
  return non_data_rows.includes(row) ? 'left out' : 'data';
}

function describeTable({ name, range, header_rows, rows, columns, totals, notes }: Table): string[] {
  return [
    `Table ${name}: ${range}, ${count(header_rows, 'header row')}, ${count(rows, 'row')} of data`,
    ...columns.map(describeColumn),
    ...(totals ? describeTotals(totals) : []),
    ...notes.map(describeNote),
  ];
}

function describeColumn({ letter, name, type, unit, nulls, distinct, min, max, sum }: Column): string {
  const facts = [
    unit ? `${type} in ${unit}` : type,
    `${distinct} distinct`,
    nulls > 0 && `${nulls} empty`,
    min !== null && `${oneLine(min)} to ${oneLine(max)}`,
    sum !== undefined && `sum ${sum}`,
  ];
  return `  ${letter}  ${name}: ${facts.filter(Boolean).join(', ')}`;
}

function describeTotals({ name, rows, preview, sheet_rows }: NonNullable<Table['totals']>): string[] {
  const lines = preview
    .slice(0, TOTAL_ROWS)
    .map((cells, index) => [
      `row ${sheet_rows[index]}`,
      ...cells.slice(0, GRID_COLUMNS.length).map((cell) => oneLine(cell)),
    ]);
  return [
    `  Totals ${name}: ${count(rows, 'row')}, kept out of the data`,
    ...aligned([...lines, ...(rows > lines.length ? [['…']] : [])], '    '),
  ];
}

const describeNote = ({ text }: Note): string => `  Note: ${text}`;

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

const oneLine = (text: string | null, length = 30): string => clip((text ?? '').replace(/\s+/g, ' '), length);

const widthOf = (text = ''): number => text.replace(WIDE, '  ').length;

function aligned(rows: string[][], indent: string): string[] {
  const padding = (cell: string, column: number): string =>
    ' '.repeat(Math.max(...rows.map((row) => widthOf(row[column]))) - widthOf(cell));
  return rows.map(
    (row) =>
      indent +
      row
        .map((cell, column) => cell + padding(cell, column))
        .join('  ')
        .trimEnd(),
  );
}
