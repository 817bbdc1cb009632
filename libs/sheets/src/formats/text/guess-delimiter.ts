import { note } from '../../notes.js';
import type { ReadingNote } from '../../reading.contract.js';
import { FieldScanner, NO_DELIMITER, Quoting } from './field-scanner.js';
import { usualWidth } from './ragged-rows.js';

// A tie goes to the earlier one: commas are the likeliest to stand inside values, as in 1,5;2,5.
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_LENGTH = 262_144;
const SAMPLE_ROWS = 2000;

const NUMBER_WITH_COMMAS =
  /^\D{0,4}(\d{1,3}(,\d{2,3})*,\d{3}(\.\d+)?|(\d+|\d{1,3}([. ]\d{3})+),\d{1,2})[^\d,]{0,4}$/;
/** A comma or semicolon that is not punctuation, which a space and a word would follow. */
const BARE_SEPARATOR = /[,;](?! \p{L})/u;
const PUNCTUATION_WEIGHT = 0.05;

/** A row that is not blank, as one delimiter reads it. */
interface Row {
  offset: number;
  text: string;
  width: number;
}

interface Split {
  delimiter: string;
  rows: Row[];
  /** The rows that have the usual number of fields, by offset. */
  regular: Map<number, Row>;
}

export function guessDelimiter(utf8: Buffer): { delimiter: number; notes: ReadingNote[] } {
  const sample = utf8.subarray(0, SAMPLE_LENGTH);
  // Lines inside a field that one delimiter finds properly quoted are not split by the others.
  const isQuoted = new Uint8Array(sample.length);
  const splits = DELIMITERS.filter((delimiter) => sample.includes(delimiter))
    .map((delimiter) => ({ delimiter, rows: rowsBy(delimiter, sample, isQuoted) }))
    .map(({ delimiter, rows }) =>
      splitOf(
        delimiter,
        rows.map((row) => (isQuoted[row.offset] ? { ...row, width: 1 } : row)),
      ),
    )
    .filter(({ regular }) => regular.size > 0);
  const tables = splits.filter(isTable);
  if (tables.length === 0)
    return { delimiter: NO_DELIMITER, notes: splits.length > 0 ? [oneColumnNote()] : [] };
  const best = tables.reduce((best, split) => (beats(split, best) ? split : best));
  return { delimiter: best.delimiter.charCodeAt(0), notes: [] };
}

/** Also marks the bytes of quoted fields with several lines in `isQuoted`, until a quote does not fit. */
function rowsBy(delimiter: string, sample: Buffer, isQuoted: Uint8Array): Row[] {
  const others = `[${DELIMITERS.filter((other) => other !== delimiter).join('')}]`;
  const quotedForAnother = new RegExp(`${others}"[^"]*[${delimiter}][^"]*"(${others}|$)`);
  const fields = new FieldScanner(sample, delimiter.charCodeAt(0));
  const rows: Row[] = [];
  let hasStrays = false;
  for (let offset = 0, width = 1; rows.length < SAMPLE_ROWS && fields.next(); width++) {
    hasStrays ||= fields.quoting === Quoting.Stray;
    if (fields.lineBreaks > 0 && !hasStrays) isQuoted.fill(1, fields.start, fields.end + 1);
    if (!fields.endsRow) continue;
    const text = sample.toString('utf8', offset, fields.position).trim();
    if (text) rows.push({ offset, text, width: quotedForAnother.test(text) ? 1 : width });
    [offset, width] = [fields.position, 0];
  }
  return rows;
}

function splitOf(delimiter: string, rows: Row[]): Split {
  const usual = usualWidth(rows.map(({ width }) => width));
  const regular = rows.filter(({ width }) => width > 1 && width === usual);
  return { delimiter, rows, regular: new Map(regular.map((row) => [row.offset, row])) };
}

/** Whether the delimiter parts columns, or only stands inside some values of a single column. */
function isTable({ delimiter, rows }: Split): boolean {
  const first = rows.findIndex(({ width }) => width > 1);
  const split = rows.filter(({ width }) => width > 1);
  if (split.length === rows.length) return true;
  if (delimiter === ',' && split.every(({ text }) => NUMBER_WITH_COMMAS.test(text))) return false;
  if (split.every(({ text }) => isProse(text, delimiter))) return false;
  const hasRun = rows.some(({ width }, index) => width > 1 && width === rows[index + 1]?.width);
  return first === 0 || hasRun || split.length * 2 > rows.length;
}

function isProse(text: string, delimiter: string): boolean {
  return ',;'.includes(delimiter) && !BARE_SEPARATOR.test(text);
}

function beats(challenger: Split, holder: Split): boolean {
  const [ours, theirs] = [challenger.regular, holder.regular];
  const shared = [...ours.keys()].filter((offset) => theirs.has(offset));
  // They split different lines, so one of them has found a preamble or footnotes.
  if (shared.length * 2 < Math.min(ours.size, theirs.size)) return weight(challenger) > weight(holder);
  // They split the same lines, so one of them stands inside values. It will be missing from the header.
  const [ourHeader, theirHeader] = [challenger, holder].map((split) => splitsRowAbove(split, shared[0]!));
  return ourHeader === theirHeader ? ours.size > theirs.size : ourHeader!;
}

function weight({ delimiter, regular }: Split): number {
  return [...regular.values()].reduce(
    (sum, { text, width }) => sum + width * (isProse(text, delimiter) ? PUNCTUATION_WEIGHT : 1),
    0,
  );
}

/** A header may differ from its rows by a trailing delimiter. */
function splitsRowAbove({ rows }: Split, offset: number): boolean {
  const index = rows.findIndex((row) => row.offset === offset);
  const width = rows[index - 1]?.width ?? 1;
  return width > 1 && Math.abs(width - rows[index]!.width) <= 1;
}

function oneColumnNote(): ReadingNote {
  return note(
    'one_column',
    'The file was read as one column: its commas or other separators seem to belong to the values.',
    '文件已按单列读取：其中的逗号等分隔符看起来是值的一部分。',
  );
}
