import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import * as XLSX from 'xlsx';
import { readSpreadsheet } from './read-spreadsheet.js';

function workbook(
  sheets: Record<string, unknown[][]>,
  { bookType = 'xlsx', merges = [], date1904 = false }: any = {},
) {
  const book = XLSX.utils.book_new();
  book.Workbook = { WBProps: { date1904 } };
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet = XLSX.utils.aoa_to_sheet(rows);
    sheet['!merges'] = merges.map((range) => XLSX.utils.decode_range(range));
    XLSX.utils.book_append_sheet(book, sheet, name);
  }
  return XLSX.write(book, { type: 'buffer', bookType, bookSST: true });
}

function zip(parts: Record<string, string>) {
  const archive = XLSX.CFB.utils.cfb_new();
  for (const [name, text] of Object.entries(parts)) XLSX.CFB.utils.cfb_add(archive, name, Buffer.from(text));
  return XLSX.CFB.write(archive, { type: 'buffer', fileType: 'zip' });
}

async function read(content, name = 'data.csv') {
  const { range, columns, notes } = (await readSpreadsheet(Buffer.from(content), name)).tables[0];
  const values = Object.fromEntries(columns.map((column) => [column.name, column.values]));
  return { range, values, notes: notes.map(({ kind }) => kind) };
}

describe('delimited text', () => {
  const text = '地区,金额\r\n华东,1.5\r\n';

  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['GB18030', Buffer.from('b5d8c7f82cbdf0b6ee0abbaab6ab2c312e35', 'hex')],
  ])('reads %s', async (_, bytes) => {
    expect((await read(bytes)).values).toEqual({ 地区: ['华东'], 金额: ['1.5'] });
  });

  it.each(['Müller', 'Größe', '5 °C'])('does not take the Windows-1252 of %s for Chinese', async (name) => {
    expect((await read(Buffer.from(`name\n${name}\n`, 'latin1'))).values).toEqual({ name: [name] });
  });

  it('reads the euro sign of Windows-1252', async () => {
    expect((await read(Buffer.from('sign\n\x80\n', 'latin1'))).values).toEqual({ sign: ['€'] });
  });

  it.each([
    'a;b\nx, y;1,5',
    'a\tb\rx, y\t1.5',
    'a|b\nx, y|1.5',
    'sep=;\na;b\nx, y;1.5',
    'a,b\n"x, y",="1.5"',
  ])('finds the delimiter of %j', async (content) => {
    expect((await read(content)).values).toEqual({ a: ['x, y'], b: ['1.5'] });
  });

  it('reads quoted fields that follow a space', async () => {
    expect((await read('a, b\n1, "x, y"\n2, 5" nail')).values).toEqual({
      a: ['1', '2'],
      b: ['x, y', '5" nail'],
    });
  });

  it('keeps an empty field between tabs', async () => {
    expect((await read('a\tb\tc\n\t\t1')).values).toEqual({ a: [null], b: [null], c: ['1'] });
  });

  it('keeps a single column whole when a few values hold a delimiter', async () => {
    expect((await read('name\nx\ny; z\nw')).values).toEqual({ name: ['x', 'y; z', 'w'] });
  });

  it('warns of a row that was cut short', async () => {
    expect((await read('a,b,c\nx,1,2\ny,3,4\nz,5')).notes).toEqual(['ragged_rows']);
  });
});

describe('the table in a sheet', () => {
  it('names blank and repeated columns without taking a name that the file uses', async () => {
    const { values, notes } = await read(',Amount,amount,amount_2\nx,1,2,3');
    expect(values).toEqual({ column_A: ['x'], Amount: ['1'], amount_3: ['2'], amount_2: ['3'] });
    expect(notes).toEqual(['renamed_columns']);
  });

  it('sets titles and footnotes aside', async () => {
    const sheet = [['Budget'], [], ['Team', 'Sum'], ['A', 1], ['B', 2], ['Source: made up']];
    expect(await read(workbook({ sheet }), 'a.xlsx')).toEqual({
      range: 'A3:B5',
      values: { Team: ['A', 'B'], Sum: ['1', '2'] },
      notes: ['outside_rows'],
    });
  });

  it('counts a first row that is data', async () => {
    expect(await read('x,10\ny,20')).toMatchObject({
      values: { column_B: ['10', '20'] },
      notes: ['no_header'],
    });
  });

  it('takes years for a header', async () => {
    expect((await read('Team,2024,2025\nA,1,2')).values).toEqual({ Team: ['A'], 2024: ['1'], 2025: ['2'] });
  });

  it('skips empty rows and a repeated header', async () => {
    expect(await read('a,b\nx,1\n\na,b\ny,2')).toMatchObject({
      values: { b: ['1', '2'] },
      notes: ['repeated_header', 'empty_rows'],
    });
  });

  it('leaves out totals that add up', async () => {
    expect(await read('项目,金额\n甲,1\n乙,2\n小计,3\n丙,4\n小计,4\n合计,7')).toMatchObject({
      values: { 金额: ['1', '2', '4'] },
      notes: ['total_rows'],
    });
  });

  it.each(['Total Energy,9', 'Total,9', ',7'])('keeps %j, with a warning', async (last) => {
    const { values, notes } = await read(`name,spend\nx,1\ny,2\nz,4\n${last}`);
    expect(values.spend).toHaveLength(4);
    expect(notes).toEqual(['possible_total_rows']);
  });
});

describe.each(['xlsx', 'xls'])('an .%s workbook', (bookType) => {
  const name = `book.${bookType}`;

  it('has a table for each sheet with data, whatever the file is called', async () => {
    const bytes = workbook({ 'Q 1': [['a'], [1]], Empty: [], 'q-1': [['b'], [2]] }, { bookType });
    expect(await readSpreadsheet(bytes, 'misnamed.CSV')).toMatchObject({
      format: bookType,
      notes: [{ kind: 'empty_sheets' }],
      tables: [
        { name: 'df_Q_1', sheet: 'Q 1' },
        { name: 'df_q_1_2', sheet: 'q-1' },
      ],
    });
  });

  it('fills merged labels and counts a merged amount once', async () => {
    const sheet = [
      ['Year', 'Order', 'Item', 'Freight'],
      [2025, 'A', 'pen', 9],
      [null, null, 'ink', 9],
    ];
    const bytes = workbook({ sheet }, { bookType, merges: ['A2:A3', 'B2:B3', 'D2:D3'] });
    expect(await read(bytes, name)).toMatchObject({
      values: { Year: ['2025', '2025'], Order: ['A', 'A'], Freight: ['9', null] },
      notes: ['merged_cells'],
    });
    expect((await readSpreadsheet(bytes, name)).mergeCount).toBe(3);
  });

  it.each([
    [45352, 'yyyy"年"m"月"d"日"', false, '2024-03-01'],
    [43890, 'yyyy-mm-dd', true, '2024-03-01'],
    [45352.520833, 'yyyy-mm-dd hh:mm', false, '2024-03-01 12:30:00'],
    [59, 'yyyy-mm-dd', false, '1900-02-28'],
    [0.75, 'h:mm', false, '18:00:00'],
    [1.5, '[h]:mm', false, '36:00:00'],
    [42, '00000', false, '00042'],
    [1.5, '0.00" days"', false, '1.5'],
  ])('reads %d formatted as %s', async (v, z, date1904, expected) => {
    const bytes = workbook({ sheet: [['value'], [{ t: 'n', v, z }]] }, { bookType, date1904 });
    expect((await read(bytes, name)).values).toEqual({ value: [expected] });
  });

  it('takes no error cell for a number', async () => {
    const bytes = workbook({ sheet: [['value'], [1], [{ t: 'e', v: 7 }]] }, { bookType });
    expect(await read(bytes, name)).toMatchObject({ values: { value: ['1', null] }, notes: ['error_cells'] });
  });

  it('is refused or read in full wherever it was cut off', async () => {
    const sheet = [['name', 'value'], ...Array.from({ length: 300 }, (_, row) => [`row ${row}`, row + 1])];
    const bytes = workbook({ sheet }, { bookType });
    const whole = await read(bytes, name);
    const property = fc.asyncProperty(fc.integer({ min: 8, max: bytes.length - 1 }), async (length) => {
      const outcome = await read(bytes.subarray(0, length), name).catch((error) => error.code);
      expect([whole, 'DAMAGED_FILE']).toContainEqual(outcome);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

it.each([31, 57])('knows the built-in Chinese date format %d', async (id) => {
  const bytes = workbook({ sheet: [['day'], [{ t: 'n', v: 45352, z: 'm/d/yy' }]] });
  const archive = XLSX.CFB.read(bytes, { type: 'buffer' });
  const styles = XLSX.CFB.find(archive, '/xl/styles.xml');
  styles.content = Buffer.from(
    Buffer.from(styles.content)
      .toString()
      .replace(/numFmtId="\d\d"(?= fontId)/, `numFmtId="${id}"`),
  );
  const patched = XLSX.CFB.write(archive, { type: 'buffer', fileType: 'zip' });
  expect(patched.includes(`numFmtId="${id}"`)).toBe(true);
  expect((await read(patched, 'a.xlsx')).values).toEqual({ day: ['2024-03-01'] });
});

it('notes a formula that was saved without its value', async () => {
  const bytes = workbook({
    sheet: [
      ['a', 'b'],
      [1, { t: 'n', f: 'A2*2' }],
    ],
  });
  expect(await read(bytes, 'a.xlsx')).toMatchObject({ values: { b: [null] }, notes: ['unsaved_formulas'] });
});

describe('refusals', () => {
  const noise = Buffer.from(fc.sample(fc.nat(255), { seed: 1, numRuns: 4000, unbiased: true }));
  const altered = workbook({ sheet: [['a'], [12345]] });
  altered.write('9', altered.indexOf('<v>12345') + 3);
  const encrypted = XLSX.CFB.utils.cfb_new();
  XLSX.CFB.utils.cfb_add(encrypted, 'EncryptedPackage', noise);

  it.each([
    ['notes.txt', 'a,b\n1,2', 'UNSUPPORTED_FILE', '.txt'],
    ['report.csv', '%PDF-1.7\n', 'UNSUPPORTED_FILE', 'PDF'],
    ['photo.xlsx', Buffer.from('89504e470d0a1a0a', 'hex'), 'UNSUPPORTED_FILE', 'image'],
    ['letter.xlsx', zip({ 'word/document.xml': '<w/>' }), 'UNSUPPORTED_FILE', 'Word'],
    ['page.csv', '<!DOCTYPE html>\n<p>Sign in', 'UNSUPPORTED_FILE', 'web page'],
    ['noise.csv', noise, 'UNSUPPORTED_FILE', 'binary'],
    ['words.xlsx', 'This is not\na workbook', 'UNSUPPORTED_FILE', 'plain text'],
    ['nothing.csv', '', 'EMPTY_FILE', '0 bytes'],
    ['header.csv', 'a,b\n', 'EMPTY_FILE', 'no sheet'],
    ['blank.xlsx', workbook({ sheet: [] }), 'EMPTY_FILE', 'no sheet'],
    ['quote.csv', 'a,b\n1,"x\n2,y', 'DAMAGED_FILE', 'row 2'],
    ['altered.xlsx', altered, 'DAMAGED_FILE', 'damaged'],
    ['locked.xlsx', XLSX.CFB.write(encrypted, { type: 'buffer' }), 'PASSWORD_PROTECTED', 'password'],
    ['wide.csv', `${'a,'.repeat(2001)}\n${'1,'.repeat(2001)}`, 'TOO_MUCH_DATA', '2,000 columns'],
  ])('names what is wrong with %s', async (name, content, code, cause) => {
    await expect(read(content, name)).rejects.toMatchObject({
      kind: 'bad_input',
      code,
      message: expect.stringContaining(cause),
    });
  });
});
