import { expect, it } from '@jest/globals';
import * as XLSX from 'xlsx';
import { readSpreadsheet } from './read-spreadsheet.js';
import { describeRows } from './typed-table.js';

async function firstTable(content: string) {
  const table = (await readSpreadsheet(Buffer.from(content), 'data.csv')).tables[0]!;
  return { ...describeRows(table), kinds: table.notes.map(({ kind }) => kind) };
}

it.each([
  ['月份', ['2025.1', '2025.2', '2025.10'], 'codes'],
  ['Version', ['1.1', '1.9', '1.10'], 'codes'],
  ['身份证号', ['3.10101E+17', '3.10102E+17', '4.4E+17'], 'rounded_codes'],
])('keeps the values of %s as they are written', async (name, values, kind) => {
  const { preview, kinds } = await firstTable(`${name},n\n${values.map((value) => `${value},5\n`).join('')}`);
  expect(preview.map(([value]) => value)).toEqual(values);
  expect(kinds).toEqual([kind]);
});

it.each([
  ['1.200,50 kr.', '45,00 kr.', '1245.50'],
  ['1200円', '45円', '1245'],
])('adds %s and %s', async (one, other, sum) => {
  expect((await firstTable(`Item;Sum\nA;${one}\nB;${other}\n`)).columns[1]!.sum).toBe(sum);
});

it('notes a file that was cut off in the first field of a row', async () => {
  expect((await firstTable('id,name,sum\n101,Ann,12\n102,Bo,31\n10')).kinds).toContain('ragged_rows');
});

it('notes the zone of times that a workbook saves with one', async () => {
  const row = (type: string, value: string) =>
    `<Row><Cell><Data ss:Type="${type}">${value}</Data></Cell></Row>`;
  const { preview, kinds } = await firstTable(
    `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="S"><Table>
    ${row('String', 'At')}${row('DateTime', '2025-03-01T09:30:00+08:00')}${row('DateTime', '2025-03-01T09:30:00+01:00')}
    </Table></Worksheet></Workbook>`,
  );
  expect(preview).toEqual([['2025-03-01 01:30:00'], ['2025-03-01 08:30:00']]);
  expect(kinds).toContain('many_time_zones');
});

it('puts the data before a cover sheet', async () => {
  const book = XLSX.utils.book_new();
  const add = (name: string, ...lines: string[]) =>
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(lines.map((line) => line.split('|'))), name);
  add('Read me', 'Made by the shop', 'Ask the office for more');
  add('Sales', 'Item|Sum', 'Pen|5', 'Ink|7');
  const { tables } = await readSpreadsheet(XLSX.write(book, { type: 'buffer' }), 'sales.xlsx');
  expect(tables.map(({ sheet }) => sheet)).toEqual(['Sales', 'Read me']);
});
