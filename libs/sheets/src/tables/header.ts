import { isDateText } from '../columns/date-text.js';
import { isNumeric } from '../columns/number-text.js';
import { type Cell, columnLetters, filledCount, type Grid, isFilled } from '../grid.js';
import { uniqueName } from '../names.js';
import { examples, note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';

const SAMPLE_ROWS = 100;
const MAX_NAME_LENGTH = 200;

/** The table's first row, below any titles, and that row's cells unless they are already data. */
export function findHeader(grid: Grid, filled: number[]): { top: number; header?: Cell[] } {
  const sample = filled.slice(0, SAMPLE_ROWS).map((row) => grid.rows[row]!);
  const widths = sample.map((cells) => filledCount(cells));
  const usualWidth = widths.toSorted((a, b) => a - b)[Math.floor(widths.length * 0.8)]!;
  const first = widths.findIndex((width) => width > usualWidth / 2);
  const top = filled[first]!;
  if (!isData(sample[first]!, sample.slice(first + 1))) return { top, header: sample[first] };

  // A header with many blank names is as narrow as a title, but no other header follows it.
  const above = grid.rows[top - 1];
  return above && !isData(above, sample.slice(first)) ? { top: top - 1, header: above } : { top };
}

/** Data has numbers and dates where the rows below have them. A header has names there, or a run of periods. */
function isData(cells: Cell[], below: Cell[][]): boolean {
  const overTypedColumns = cells.flatMap((cell, column) => {
    const kind = kindOf(below.find((row) => isFilled(row[column]))?.[column]);
    return isFilled(cell) && kind !== 'text' ? [{ cell, fits: kindOf(cell) === kind }] : [];
  });
  if (overTypedColumns.length === 0 || overTypedColumns.some(({ fits }) => !fits)) return false;

  const numbers = overTypedColumns.map(({ cell }) => Number(cell));
  const areYears = numbers.every((year) => Number.isInteger(year) && year >= 1900 && year <= 2100);
  const countUp = numbers.length > 2 && numbers.every((number, at) => number === numbers[0]! + at);
  return !areYears && !countUp;
}

function kindOf(cell: Cell): 'number' | 'date' | 'text' {
  if (isNumeric(cell)) return 'number';
  return typeof cell === 'string' && isDateText(cell) ? 'date' : 'text';
}

export function nameColumns(
  grid: Grid,
  headerRow: number | undefined,
  indexes: number[],
): { columns: { name: string; index: number }[]; notes: ReadingNote[] } {
  const header = headerRow === undefined ? [] : grid.rows[headerRow]!;
  const merges = grid.merges.filter(({ top }) => top === headerRow);
  const written = indexes.map((index) => {
    const merge = merges.find(({ left, right }) => left <= index && index <= right);
    return cleanName(header[merge?.left ?? index]);
  });

  // A name that the file itself gives is never handed to another column.
  const taken = new Set(written);
  const seen = new Set(['']);
  const columns = indexes.map((index, at) => {
    const name = written[at]!;
    const isFirst = !seen.has(name.toLowerCase());
    seen.add(name.toLowerCase());
    return { index, name: isFirst ? name : uniqueName(name || `column_${columnLetters(index)}`, taken) };
  });
  if (headerRow === undefined) return { columns, notes: [NO_HEADER] };

  const renamed = columns.filter(({ name }, at) => name !== written[at]);
  const notes = renamed.length > 0 ? [renamedNote(renamed)] : [];
  if (merges.length > 0 || header.some(isNumeric)) notes.push(doubtfulHeaderNote(headerRow));
  return { columns, notes };
}

function cleanName(cell: Cell): string {
  const name = String(cell ?? '').replace(/[\s\p{Cc}]+/gu, ' ');
  return [...name].slice(0, MAX_NAME_LENGTH).join('').trim();
}

const NO_HEADER = note(
  'no_header',
  'The first row looks like data, so it is counted, and the columns are named after their letters.',
  '第一行看起来是数据而不是表头，已计入数据，各列按列字母命名。',
);

function renamedNote(columns: { name: string; index: number }[]): ReadingNote {
  const list = examples(columns, ({ name, index }) => `${columnLetters(index)} → ${name}`);
  return note(
    'renamed_columns',
    `Columns with a blank or repeated header are given names: ${list}.`,
    `表头为空或重复的列已重新命名：${list}。`,
  );
}

function doubtfulHeaderNote(row: number): ReadingNote {
  return note(
    'doubtful_header',
    `Row ${row + 1} alone is taken as the header, though it holds numbers or merged cells. Check the column names and the first rows.`,
    `仅将第 ${row + 1} 行作为表头，但该行含有数字或合并单元格，请核对列名和前几行数据。`,
  );
}
