import type { Cell } from '@app/figures';
import {
  DuckDBDateValue,
  DuckDBDecimalValue,
  DuckDBTimestampMillisecondsValue,
  DuckDBTimestampNanosecondsValue,
  DuckDBTimestampSecondsValue,
  DuckDBTimestampValue,
  DuckDBTimeValue,
  type DuckDBValue,
} from '@duckdb/node-api';

/** A value as it is written, with how a spreadsheet should take it. */
export type FileCell = {
  kind: 'text' | 'integer' | 'decimal' | 'float' | 'boolean' | 'date' | 'datetime' | 'time';
  text: string;
} | null;

export type Batches = AsyncIterable<FileCell[][]> | Iterable<FileCell[][]>;

/** What a spreadsheet keeps of a number. */
const EXACT_DIGITS = 15;
const TIMESTAMPS = [
  DuckDBTimestampValue,
  DuckDBTimestampSecondsValue,
  DuckDBTimestampMillisecondsValue,
  DuckDBTimestampNanosecondsValue,
];

export function fromEngine(value: DuckDBValue): FileCell {
  if (value === null) return null;
  const text = String(value);
  if (typeof value === 'string') return { kind: 'text', text };
  if (typeof value === 'boolean') return { kind: 'boolean', text: text.toUpperCase() };
  if (typeof value === 'number')
    return {
      kind: !Number.isFinite(value) ? 'text' : Number.isSafeInteger(value) ? 'integer' : 'float',
      text,
    };
  if (typeof value === 'bigint' || value instanceof DuckDBDecimalValue) return exactNumber(text);
  if (value instanceof DuckDBDateValue) return { kind: 'date', text };
  if (value instanceof DuckDBTimeValue) return { kind: 'time', text };
  return { kind: TIMESTAMPS.some((type) => value instanceof type) ? 'datetime' : 'text', text };
}

/** Plain cells hold exact decimals and dates as strings. A column is taken for those only if all of it looks so. */
export function fromPlain(rows: Cell[][]): FileCell[][] {
  const readers = (rows[0] ?? []).map((_, column): ((text: string) => FileCell) => {
    const texts = rows.map((row) => row[column]).filter((cell) => typeof cell === 'string');
    const all = (pattern: RegExp): boolean => texts.every((text) => pattern.test(text));
    if (all(/^-?(?:0|[1-9]\d*)\.\d+$/)) return exactNumber;
    if (!all(/^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d:\d\d(?:\.\d+)?)?$/)) return (text) => ({ kind: 'text', text });
    return (text) => ({ kind: text.includes(':') ? 'datetime' : 'date', text });
  });
  return rows.map((row) =>
    row.map((cell, at) => (typeof cell === 'string' ? readers[at]!(cell) : fromEngine(cell))),
  );
}

/** A number that would lose a whole digit or a cent, such as an 18-digit id, is kept as text. */
function exactNumber(text: string): FileCell {
  const [whole = '', fraction = ''] = text.replace('-', '').split('.');
  if (whole.length + fraction.slice(0, 2).replace(/0+$/, '').length > EXACT_DIGITS)
    return { kind: 'text', text };
  return { kind: fraction ? 'decimal' : 'integer', text };
}
