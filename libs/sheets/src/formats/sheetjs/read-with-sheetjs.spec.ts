import { describe, expect, it } from '@jest/globals';
import * as XLSX from 'xlsx';
import { workbook } from '../../../../../test/support/fixtures.js';
import { encode, firstGrid, noteKinds, shown } from '../../../../../test/support/opened.js';
import { compoundFile, littleEndian, ods } from '../../../../../test/support/packages.js';
import { areaAddress } from '../../grid/area.js';
import { openWorkbook } from '../open-workbook.js';

describe.each<XLSX.BookType>(['xlsx', 'xls', 'xlsb'])('an .%s workbook', (bookType) => {
  it.each([
    [45352, 'yyyy"年"m"月"d"日"', false, '2024-03-01'],
    [43890, 'yyyy-mm-dd', true, '2024-03-01'],
    [45352.520833, 'yyyy-mm-dd hh:mm', false, '2024-03-01 12:30:00'],
    [0.75, 'h:mm', false, '18:00:00'],
    [1.5, '[h]:mm', false, '36:00:00'],
    [42, '00000', false, '00042'],
    [1.5, '0.00" days"', false, '1.5'],
  ])('reads %d formatted as %s', async (v, z, date1904, expected) => {
    const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet([[{ t: 'n', v, z }]]));
    book.Workbook = { WBProps: { date1904 } };
    expect(await shown(XLSX.write(book, { type: 'buffer', bookType }))).toBe(expected);
  });

  it('takes no error cell for a number', async () => {
    expect(await shown(workbook({ Data: [[1, { t: 'e', v: 7 }]] }, bookType))).toBe('1¦#DIV/0!');
  });

  it('has merges, and hidden columns and sheets', async () => {
    const sheet = XLSX.utils.aoa_to_sheet([
      [1, 2],
      [null, 3],
    ]);
    Object.assign(sheet, { '!merges': [XLSX.utils.decode_range('A1:A2')], '!cols': [{}, { hidden: true }] });
    const book = XLSX.utils.book_new(sheet);
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet([[4]]));
    book.Workbook = { Sheets: [{ Hidden: 1 }, { Hidden: 0 }] };
    const { grids } = await openWorkbook(XLSX.write(book, { type: 'buffer', bookType }), 'a');
    expect(grids[0].merges.map(areaAddress)).toEqual(['A1:A2']);
    expect(grids.map(noteKinds)).toEqual([['hidden_sheet', 'hidden_columns'], []]);
  });
});

describe('the records of an .xls', () => {
  const record = (type: number, ...content: Buffer[]) =>
    Buffer.concat([littleEndian([2, type], [2, Buffer.concat(content).length]), ...content]);
  /** Excel 3, as business systems still write it. */
  const oldXls = (...records: Buffer[]) =>
    Buffer.concat([record(0x209, littleEndian([2, 0], [2, 16], [2, 0])), ...records, record(0x0a)]);
  const label = (text: Buffer) => record(0x204, littleEndian([4, 0], [2, 0], [2, text.length]), text);
  const codePage = (id: number) => record(0x42, littleEndian([2, id]));

  const recordsOf = (rows: unknown[][]) => {
    const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows));
    const file = XLSX.CFB.parse(XLSX.write(book, { type: 'buffer', bookType: 'xls', bookSST: true }));
    return Buffer.from(XLSX.CFB.find(file, 'Workbook').content);
  };
  /** The content of the last record of a type. */
  const find = (records: Buffer, type: number) => {
    let found = 0;
    for (let at = 0; at < records.length; at += 4 + records.readUInt16LE(at + 2))
      if (records.readUInt16LE(at) === type) found = at + 4;
    return records.subarray(found);
  };

  it.each([
    ['华东地区', 936],
    ['營業收入', 950],
    ['売上の合計', 932],
    ['Größe €', 1252],
    ['Выручка', 1251],
  ])('hold %s in the code page %d', async (text, id) => {
    const { grids, notes } = await openWorkbook(oldXls(codePage(id), label(encode(text, id))), 'a.xls');
    expect([grids[0].text(0, 0), notes]).toEqual([text, []]);
  });

  it.each([[[]], [[codePage(1252)]]])('may hold Chinese and not say so', async (stated) => {
    const bytes = oldXls(...stated, label(encode('华东地区', 936)));
    const guessed = await openWorkbook(bytes, 'a.xls');
    expect([guessed.grids[0].text(0, 0), noteKinds(guessed)]).toEqual(['华东地区', ['encoding']]);
    expect((await openWorkbook(bytes, 'a.xls', 'windows-1252')).grids[0].text(0, 0)).toBe('»ª¶«µØÇø');
  });

  it.each([
    [31, '2024-03-01'],
    [57, '2024-03-01'],
    [58, '2024-03-01'],
    [3, '45352'],
  ])('may use the built-in format %d', async (id, expected) => {
    const records = recordsOf([[{ t: 'n', v: 45352, z: 'm/d/yy' }]]);
    find(records, 0xe0).writeUInt16LE(id, 2);
    expect(await shown(records)).toBe(expected);
  });

  it('may hide a row, or hold a formula that was never calculated', async () => {
    const hiddenRow = record(0x208, littleEndian([8, 0], [4, 0], [4, 0x20]));
    const formula = record(0x206, littleEndian([4, 0], [2, 0], [8, 0], [2, 0], [2, 3], [1, 0x1e], [2, 7]));
    const grid = await firstGrid(oldXls(hiddenRow, formula));
    expect([grid.hiddenRows, noteKinds(grid)]).toEqual([[0], ['doubtful_formulas']]);
  });

  it('may misstate the place of a sheet and the count of strings', async () => {
    const records = recordsOf([['pen', 'ink']]);
    find(records, 0x85).writeUInt32LE(7);
    find(records, 0xfc).writeUInt32LE(0, 4);
    expect(await shown(records)).toBe('pen¦ink');
  });

  it('are not taken from a workbook that is embedded in the file', async () => {
    const embedded = { 'MBD1/Workbook': recordsOf([['inner']]) };
    expect(await shown(compoundFile({ ...embedded, Workbook: recordsOf([['outer']]) }))).toBe('outer');
    await expect(shown(compoundFile({ ...embedded, WordDocument: 'x' }))).rejects.toThrow('Word');
  });

  it('are found in a file too large for its header to list its sector table', async () => {
    // Enough text to stay out of the mini stream.
    const words = Array.from({ length: 200 }, (_, at) => `word number ${at}`);
    const streams = { Other: Buffer.alloc(8_000_000), Workbook: recordsOf([words]) };
    expect(await shown(compoundFile(streams))).toBe(words.join('¦'));
  });

  it('are refused when their sectors form a loop', async () => {
    const file = workbook({ Data: [[1]] }, 'xls');
    const [table, directory] = [file.readUInt32LE(0x4c), file.readUInt32LE(0x30)];
    file.writeUInt32LE(directory, (table + 1) * 512 + directory * 4);
    await expect(shown(file)).rejects.toMatchObject({ code: 'DAMAGED_FILE' });
  });

  it('are refused when they have a password', async () => {
    const bytes = compoundFile({ Workbook: oldXls(record(0x2f, Buffer.alloc(6))) });
    await expect(shown(bytes)).rejects.toMatchObject({ code: 'PASSWORD_PROTECTED' });
  });
});

describe('an .ods workbook', () => {
  const row = (cells: string, attributes = '') => `<table:table-row ${attributes}>${cells}</table:table-row>`;
  const cell = (type: string, attributes: string, text = 'shown') =>
    `<table:table-cell office:value-type="${type}" ${attributes}><text:p>${text}</text:p></table:table-cell>`;
  const bare = '<table:table-cell office:value-type="float" office:value="5"/>';

  it.each([
    [cell('currency', 'office:value="1.5" table:number-columns-repeated="2"') + bare, '1.5¦1.5¦5'],
    [cell('string', '', '华东<text:s/><text:span>&amp;</text:span>'), '华东 &'],
    [cell('date', 'office:date-value="2024-03-01T09:30:00"'), '2024-03-01 09:30:00'],
    [cell('date', 'office:date-value="1850-03-01"', '1850-03-01'), '1850-03-01'],
    [cell('time', 'office:time-value="PT36H00M00S"'), '36:00:00'],
    [cell('time', 'office:time-value="-PT01H00M00S"', '-01:00:00'), '-01:00:00'],
    [cell('string', 'office:string-value="" calcext:value-type="error"', '#DIV/0!'), '#DIV/0!'],
  ])('reads the cells %s', async (cells, expected) => {
    expect(await shown(ods(row(cells)))).toBe(expected);
  });

  it('has hidden parts and formulas with no value, and may be formatted to its last cell', async () => {
    const rows = [
      '<table:table-column table:visibility="collapse"/><table:table-row table:number-rows-repeated="2"/>',
      row(`${bare}<table:table-cell table:formula="of:=[.A3]"/>`, 'table:visibility="filter"'),
      row(
        '<table:table-cell table:number-columns-repeated="16384"/>',
        'table:number-rows-repeated="1048573"',
      ),
    ];
    const style =
      '<style:style style:name="sheet"><style:table-properties table:display="false"/></style:style>';
    const grid = await firstGrid(ods(rows.join(''), style));
    expect(grid).toMatchObject({ rowCount: 3, hiddenRows: [2], unsavedFormulas: [{ row: 2, column: 1 }] });
    expect(noteKinds(grid)).toEqual(['hidden_sheet', 'hidden_columns']);
  });
});
