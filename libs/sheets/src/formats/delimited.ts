import { CsvError, type Options, parse } from 'csv-parse/sync';
import { type Cell, type Grid, gridRow, textCell, type Workbook } from '../grid.js';
import { checkLimit } from '../limits.js';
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
};

export function readDelimited(bytes: Buffer, name: string): Workbook {
  const { text, notes } = decodeText(bytes);
  checkIsTable(text);
  const [hint = '', stated] = /^"?sep=(.)"?(?:\r\n|\n|\r)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  const rows = parseRows(body, stated ?? guessDelimiter(body));
  return { format: 'csv', reader: 'csv-parse', grids: [{ name, rows, merges: [], notes: [] }], notes };
}

function checkIsTable(text: string): void {
  if (/^\s*(<(!doctype|\?xml|!--|html|head|meta|body|table|div)|mime-version:)/i.test(text)) {
    throw unsupportedContent({ en: 'a web page or XML', zh: '网页或 XML' });
  }
  if (/^\s*(\[\s*)?\{\s*"/.test(text)) throw unsupportedContent({ en: 'JSON', zh: ' JSON' });
}

function parseRows(text: string, delimiter: string): Grid['rows'] {
  const rows: Grid['rows'] = [];
  let cells = 0;
  const keep = (record: string[]): null => {
    checkLimit('rows', rows.push(gridRow(record.map(toCell))));
    checkLimit('cells', (cells += record.length));
    return null;
  };
  try {
    parse(text, { ...LENIENT, delimiter, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw error.code === 'CSV_QUOTE_NOT_CLOSED' ? unclosedQuote(rows.length + 1) : damaged(error);
  }
  return rows;
}

/** Exports write `="007"` to stop Excel from dropping the zeros. */
function toCell(field: string): Cell {
  return textCell(field.startsWith('="') && field.endsWith('"') ? field.slice(2, -1) : field);
}

function guessDelimiter(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const scores = DELIMITERS.map((delimiter) => evenRows(sample, delimiter));
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)]! : ',';
}

/** How many rows the delimiter splits into the same number of fields. */
function evenRows(sample: string, delimiter: string): number {
  const records = parse(sample, { ...LENIENT, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true });
  const rowsByWidth = new Map<number, number>();
  for (const { length } of records)
    if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
  return Math.max(0, ...rowsByWidth.values());
}
