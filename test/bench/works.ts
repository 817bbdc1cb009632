import { portalScan } from './college.js';
import type { Cost } from './measure.js';
import { inspect, openpyxl, polars, question, readCsv, type Reader } from './readers.js';
import type { Orders } from './scratch.js';

export interface Entry {
  reader: Reader;
  /** The file to read. A reader that needs none checks its own result. */
  orders?: Orders;
}

/** A figure that is worked out from the costs of its entries, and its target if it has one. */
export interface Figure {
  title: string;
  entries: Entry[];
  value: (...costs: Cost[]) => number;
  unit: string;
  atLeast?: number;
  atMost?: number;
}

/** As many rows as make a file of 50 MB. */
const LARGE_XLSX_ROWS = 610_000;
const PLAIN_CSV_ROWS = 372_000;
const FORMATTED_CSV_ROWS = 345_000;

function ratio(title: string, entries: [Entry, Entry], target: Partial<Figure> = {}): Figure {
  return { title, entries, value: (first, second) => first.wall / second.wall, unit: 'x', ...target };
}

/** By the names that choose them on the command line. */
export function works(rows: number): Record<string, Figure[]> {
  const file = (form: Orders['form'], rows: number) => (reader: Reader) => ({
    reader,
    orders: { form, rows },
  });
  const [xlsx, inline] = [file('excel.xlsx', rows), file('inline.xlsx', rows)];
  const [large, tenth] = [file('excel.xlsx', LARGE_XLSX_ROWS), file('excel.xlsx', LARGE_XLSX_ROWS / 10)];
  const [csv, formatted] = [file('plain.csv', PLAIN_CSV_ROWS), file('formatted.csv', FORMATTED_CSV_ROWS)];
  return {
    xlsx: [
      ratio('.xlsx: times faster than pandas + openpyxl', [xlsx(openpyxl), xlsx(inspect)], { atLeast: 6 }),
      ratio('.xlsx: time against polars + fastexcel', [xlsx(inspect), xlsx(polars)], { atMost: 1.5 }),
    ],
    csv: [ratio('50 MB CSV: time against pandas.read_csv', [csv(inspect), csv(readCsv)], { atMost: 1 })],
    large: [
      {
        title: '50 MB .xlsx: peak memory',
        entries: [large(inspect)],
        value: ({ peakMb }) => peakMb!,
        unit: ' MB',
        atMost: 600,
      },
      ratio('50 MB .xlsx: time against a tenth of its rows', [large(inspect), tenth(inspect)], {
        atMost: 12,
      }),
    ],
    question: [
      ratio('A further question: times faster than pandas + openpyxl', [xlsx(openpyxl), xlsx(question)], {
        atLeast: 50,
      }),
    ],
    college: [
      ratio(
        'A scan of 3,000 portal rows: times faster than one page at a time',
        [
          { reader: portalScan('one page at a time', { BIP_CONCURRENCY: '1' }) },
          { reader: portalScan('by default') },
        ],
        { atLeast: 3 },
      ),
    ],
    awkward: [
      ratio('Inline strings: time against polars + fastexcel', [inline(inspect), inline(polars)]),
      ratio('Formatted CSV: time against pandas.read_csv', [formatted(inspect), formatted(readCsv)]),
    ],
  };
}
