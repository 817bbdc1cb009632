import { CsvError, type Options, parse } from 'csv-parse/sync';
import { type Cell, type Grid, gridRow, textCell, type Workbook } from '../grid.js';
import { checkLimit } from '../limits.js';
import { note, rowNumbers } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import { damaged, unclosedQuote, unsupportedContent } from '../refusals.js';
import { decodeText } from './decode-text.js';

// A tie goes to the earlier one: commas are the likeliest to stand inside values, as in 1,5;2,5.
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_LENGTH = 262_144;
const SAMPLE_ROWS = 200;

const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

interface Dialect {
  delimiter: string;
  width: number;
}

export function readDelimited(bytes: Buffer, name: string): Workbook {
  const { text, notes } = decodeText(bytes);
  checkIsTable(text);
  const [hint = '', stated] = /^"?sep=(.)"?(?:\r\n|\n|\r)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  const { rows, widths } = parseRows(body, guessDialect(body, stated ? [stated] : DELIMITERS));
  const grid = { name, rows, merges: [], notes: raggedNotes(rows, widths) };
  return { format: 'csv', reader: 'csv-parse', grids: [grid], notes };
}

function checkIsTable(text: string): void {
  if (/^\s*(<(!doctype|\?xml|!--|html|head|meta|body|table|div)|mime-version:)/i.test(text)) {
    throw unsupportedContent({ en: 'a web page or XML', zh: '网页或 XML' });
  }
  if (/^\s*(\[\s*)?\{\s*"/.test(text)) throw unsupportedContent({ en: 'JSON', zh: ' JSON' });
}

function parseRows(text: string, { delimiter, width }: Dialect): { rows: Grid['rows']; widths: number[] } {
  const rows: Grid['rows'] = [];
  const widths: number[] = [];
  let cells = 0;
  const keep = (record: string[]): null => {
    checkLimit('rows', rows.push(gridRow(record.map(toCell))));
    checkLimit('cells', (cells += record.length));
    widths.push(record.length);
    return null;
  };
  // csv-parse builds an Error for each row that is not as wide as the first, so a title must not come first.
  const ruler = `${delimiter.repeat(width - 1)}""\r\n`;
  try {
    parse(ruler + text, { ...LENIENT, delimiter, from: 2, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw error.code === 'CSV_QUOTE_NOT_CLOSED' ? unclosedQuote(rows.length + 1) : damaged(error);
  }
  return { rows, widths };
}

/** Exports write `="007"` to stop Excel from dropping the zeros. */
function toCell(field: string): Cell {
  return textCell(field.startsWith('="') && field.endsWith('"') ? field.slice(2, -1) : field);
}

/** Takes the delimiter that splits the most rows into the same number of fields. */
function guessDialect(text: string, delimiters: string[]): Dialect {
  const sample = text.slice(0, SAMPLE_LENGTH);
  // With nothing to split, a comma is the delimiter that a writer would have quoted.
  let best = { delimiter: delimiters.at(-1)!, width: 1, rows: 0 };
  for (const delimiter of delimiters) {
    const records = parse(sample, { ...LENIENT, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true });
    const usual = usualWidth(records.map(({ length }) => length));
    // A stray semicolon or two in a single column is no delimiter.
    const splitsFew = usual.width === 2 && usual.rows * 2 < records.filter(([first]) => first).length;
    if (usual.rows > best.rows && !splitsFew) best = { delimiter, ...usual };
  }
  return best;
}

/** The commonest number of fields, leaving aside lines that were not split at all. */
function usualWidth(widths: number[]): { width: number; rows: number } {
  const rowsByWidth = new Map<number, number>();
  let usual = { width: 1, rows: 0 };
  for (const width of widths) {
    const rows = (rowsByWidth.get(width) ?? 0) + 1;
    rowsByWidth.set(width, rows);
    if (width > 1 && rows > usual.rows) usual = { width, rows };
  }
  return usual;
}

/** An unquoted delimiter shifts a row's values, and a broken download cuts the last row short. */
function raggedNotes(rows: Grid['rows'], widths: number[]): ReadingNote[] {
  const { width } = usualWidth(widths);
  const first = widths.indexOf(width);
  const ragged = [...widths.keys()].filter((row) => row > first && rows[row] && widths[row] !== width);
  if (ragged.length === 0) return [];

  const list = rowNumbers(ragged);
  const en = `Rows with more or fewer fields than the usual ${width} may have shifted or missing values (${ragged.length}): ${list}.`;
  const zh = `有 ${ragged.length} 行的字段数不是通常的 ${width} 个，其中的值可能错位或缺失：第 ${list} 行。`;
  return [note('ragged_rows', en, zh)];
}
