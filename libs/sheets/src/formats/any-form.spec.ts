import { AppError } from '@app/core';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import * as XLSX from 'xlsx';
import { workbook } from '../../../../test/support/fixtures.js';
import { encode } from '../../../../test/support/opened.js';
import { valueText } from '../columns/value-text.js';
import { readSpreadsheet } from '../read-spreadsheet.js';

type Rows = (string | null)[][];

const HEADER = ['name', 'code', 'day', 'count', 'amount', 'paid'];
const WORDS = {
  chinese: ['华东地区', '销售部', '办公用品'],
  traditional: ['營業收入', '臺北市', '辦公用品'],
  japanese: ['売上の記録', 'とうきょう', 'データ'],
  western: ['Größe', 'café crème', 'Müller'],
};
const ANY_WORDS = [...Object.values(WORDS).flat(), 'smile 😀'];
const AWKWARD = ['a, b', 'say "yes"', 'R&D <new>', 'two\nlines', 'x;y|z'];

/** Each value is spelled as it should be read back. */
function tables(words: string[]): fc.Arbitrary<Rows> {
  const sometimes = (values: fc.Arbitrary<string>) => fc.option(values, { freq: 8 });
  const name = fc.tuple(fc.constantFrom(...words), fc.constantFrom('', ...AWKWARD));
  const values = [
    name.map((parts) => parts.join(' ').trim()),
    fc.stringMatching(/^(0[0-9]{4}|[1-9][0-9]{17})$/),
    fc
      .integer({ min: -20_000, max: 40_000 })
      .map((day) => new Date(day * 86_400_000).toISOString().slice(0, 10)),
    fc.integer({ min: -999, max: 999 }).map(String),
    fc.integer({ min: -1e9, max: 1e9 }).map((units) => `${units}.25`),
    fc.boolean().map(String),
  ];
  const later = fc.tuple(...values.map((value, column) => (column < 3 ? value : sometimes(value))));
  return fc
    .tuple(fc.tuple(...values), fc.array(later, { minLength: 1, maxLength: 12 }))
    .map(([first, rest]) => [first, ...rest]);
}

function typedCells([name, code, day, count, amount, paid]: Rows[number]) {
  const date = { t: 'n', v: Date.parse(day!) / 86_400_000 + 25_569, z: 'yyyy"年"mm"月"dd"日"' };
  return [name, code, date, count && Number(count), amount && Number(amount), paid && paid === 'true'];
}

const book = (bookType: XLSX.BookType) => (rows: Rows) =>
  workbook({ Data: [HEADER, ...rows.map(typedCells)] }, bookType);

function html(rows: Rows) {
  const cell = (text: string | null) =>
    `<td>${(text ?? '').replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\n', '<br>')}</td>`;
  const body = [HEADER, ...rows].map((cells) => `<tr>${cells.map(cell).join('')}</tr>`);
  return Buffer.from(`<html><body><table>\n${body.join('\n')}\n</table></body></html>`);
}

const delimited = (between: string, lineEnd: string, toBytes: (text: string) => Buffer) => (rows: Rows) => {
  const field = (text: string | null) =>
    text && (text.includes(between) || /["\n]/.test(text)) ? `"${text.replaceAll('"', '""')}"` : text;
  return toBytes([HEADER, ...rows].map((cells) => cells.map(field).join(between)).join(lineEnd));
};
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

const FORMS: Record<string, [write: (rows: Rows) => Buffer, words?: string[]]> = {
  xlsx: [book('xlsx')],
  xlsb: [book('xlsb')],
  ods: [book('ods')],
  xls: [book('biff8')],
  'XML 2003': [book('xlml')],
  HTML: [html],
  'UTF-8': [delimited(',', '\n', (text) => Buffer.from(text))],
  'UTF-16LE': [delimited('\t', '\r\n', utf16)],
  'UTF-16BE': [delimited('|', '\r', (text) => utf16(text).swap16())],
  GB18030: [delimited(',', '\r\n', (text) => encode(text, 936)), WORDS.chinese],
  Big5: [delimited('\t', '\n', (text) => encode(text, 950)), WORDS.traditional],
  'Shift-JIS': [delimited(',', '\r\n', (text) => encode(text, 932)), WORDS.japanese],
  'Windows-1252': [delimited(';', '\r\n', (text) => encode(text, 1252)), WORDS.western],
};

async function read(bytes: Buffer) {
  const [{ columns, sheetRows }] = (await readSpreadsheet(bytes, 'data.xls')).tables;
  const rows = Array.from(sheetRows, (_, at) => columns.map(({ values }) => valueText(values, at)));
  return [columns.map(({ name }) => name), ...rows];
}

/** A reading, or `refused`. Any other failure is thrown. */
const outcomeOf = (bytes: Buffer) =>
  read(bytes).catch((error) => (error instanceof AppError ? 'refused' : Promise.reject(error as Error)));

/** The file with a few bytes changed, a stretch zeroed, or a stretch missing. */
function damage(file: Buffer) {
  const place = fc.noBias(fc.nat(file.length - 1));
  const length = fc.integer({ min: 1, max: 600 });
  return fc.oneof(
    fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 }).map((changes) => {
      const copy = Buffer.from(file);
      for (const [at, byte] of changes) copy[at] = byte;
      return copy;
    }),
    fc
      .tuple(place, length)
      .map(([at, count]) => Buffer.from(file).fill(0, at, Math.min(at + count, file.length))),
    fc
      .tuple(place, length)
      .map(([at, count]) => Buffer.concat([file.subarray(0, at), file.subarray(at + count)])),
  );
}

describe.each(Object.entries(FORMS))('a table saved as %s', (form, [write, words = ANY_WORDS]) => {
  const sample = fc.sample(tables(words), { seed: 1, numRuns: 10 }).flat();
  const whole = [HEADER, ...sample];

  it('reads back the same', async () => {
    const property = fc.asyncProperty(tables(words), async (rows) => {
      expect(await read(write(rows))).toEqual([HEADER, ...rows]);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  const hasChecksums = ['xlsx', 'xlsb', 'ods'].includes(form);
  it(`is refused or read ${hasChecksums ? 'the same' : 'somehow'} when damaged`, async () => {
    const property = fc.asyncProperty(damage(write(sample)), async (bytes) => {
      expect(['refused', hasChecksums ? whole : expect.any(Array)]).toContainEqual(await outcomeOf(bytes));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  // Delimited text has no end to miss.
  if (!hasChecksums && !['xls', 'XML 2003', 'HTML'].includes(form)) return;
  it('is refused or read in full wherever it was cut off', async () => {
    const file = write(sample);
    const property = fc.asyncProperty(fc.noBias(fc.nat(file.length - 1)), async (length) => {
      expect(['refused', whole]).toContainEqual(await outcomeOf(file.subarray(0, length)));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
