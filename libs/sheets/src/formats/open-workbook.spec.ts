import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { workbook } from '../../../../test/support/fixtures.js';
import { compoundFile, ods, xlsxParts, xml2003, zip } from '../../../../test/support/packages.js';
import { readSpreadsheet } from '../read-spreadsheet.js';

const read = (content: Buffer | string, name: string) => readSpreadsheet(Buffer.from(content), name);

describe('a file is told by its content', () => {
  it.each([
    ['xlsx', 'xlsx'],
    ['xlsm', 'xlsx'],
    ['xlsb', 'xlsb'],
    ['biff8', 'xls'],
    ['biff5', 'xls'],
    ['ods', 'ods'],
    ['xlml', 'xml'],
  ] as const)('as %s, with a table for each sheet that has data', async (bookType, format) => {
    const bytes = workbook({ 'Q 1': [['a'], [1]], Empty: [], 'q-1': [['b'], [2]] }, bookType);
    expect(await read(bytes, 'misnamed.CSV')).toMatchObject({
      format,
      notes: [{ kind: 'empty_sheets' }],
      tables: [
        { name: 'df_Q_1', sheet: 'Q 1' },
        { name: 'df_q_1_2', sheet: 'q-1' },
      ],
    });
  });

  it.each([
    ['item\tamount\npen\t2\n', 'csv'],
    ['<TICKER>,<CLOSE>\nABC,2\n', 'csv'],
    ['PK,amount\npen,2\n', 'csv'],
    ['\n<table><tr><td>item<td>amount<tr><td>pen<td>2</table>', 'html'],
    ['Stock list<br><table><tr><td>item<td>amount<tr><td>pen<td>2</table>', 'html'],
    [`<!--${' '.repeat(20_000)}--><table><tr><td>item<td>amount<tr><td>pen<td>2</table>`, 'html'],
    ['id,body\n1,<table><tr><td>x</td></tr></table>\n2,<table><tr><td>y</td></tr></table>', 'csv'],
  ])('when text is named .xls (%#)', async (content, format) => {
    expect(await read(content, 'export.xls')).toMatchObject({ format });
  });
});

describe('refusals', () => {
  const noise = Buffer.from(fc.sample(fc.nat(255), { seed: 1, numRuns: 4000, unbiased: true }));
  const parts = xlsxParts('<row><c><v>12345</v></c></row>');
  const altered = zip(parts, { stored: true });
  altered.write('9', altered.indexOf('12345'));
  const manySheets = `<workbook><sheets>${'<sheet name="a" r:id="r0"/>'.repeat(2001)}</sheets></workbook>`;
  const lastRow = `<row r="1048576">${'<c><v>1</v></c>'.repeat(60)}</row>`;
  const repeated = ods(
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" ' +
      'office:value="1" table:number-columns-repeated="1000"/></table:table-row>',
  );
  const lockedOds = { 'content.xml': noise, 'META-INF/manifest.xml': '<m><manifest:encryption-data/></m>' };

  it.each([
    ['report.csv', '%PDF-1.7\n', 'UNSUPPORTED_FILE', 'PDF'],
    ['photo.xlsx', Buffer.from('89504e470d0a1a0a', 'hex'), 'UNSUPPORTED_FILE', 'image'],
    ['letter.xlsx', zip({ 'word/document.xml': '<w/>' }), 'UNSUPPORTED_FILE', 'Word'],
    ['slides.xls', compoundFile({ 'PowerPoint Document': 'x' }), 'UNSUPPORTED_FILE', 'PowerPoint'],
    ['letter.ods', zip({ 'content.xml': '<office:text/>' }), 'UNSUPPORTED_FILE', 'OpenDocument text'],
    ['folder.xlsx', zip({ 'a.csv': 'a,b\n1,2' }), 'UNSUPPORTED_FILE', 'zip archive'],
    ['page.csv', '<!DOCTYPE html>\n<p>Sign in', 'UNSUPPORTED_FILE', 'web page'],
    ['feed.xls', '<?xml version="1.0"?><feed/>', 'UNSUPPORTED_FILE', 'XML'],
    ['reply.csv', '{"error": "Sign in"}', 'UNSUPPORTED_FILE', 'JSON'],
    ['noise.csv', noise, 'UNSUPPORTED_FILE', 'binary'],
    ['words.xlsx', 'This is not\na workbook', 'UNSUPPORTED_FILE', 'plain text'],
    ['script.txt', 'import os\nprint(1, 2)\nprint(3, 4)\n', 'UNSUPPORTED_FILE', 'source code'],
    ['nothing.csv', '', 'EMPTY_FILE', '0 bytes'],
    ['blank.xlsx', workbook({ sheet: [] }), 'EMPTY_FILE', 'no sheet'],
    ['quote.csv', 'a,b\n1,"x\n2,y', 'DAMAGED_FILE', 'row 2'],
    ['altered.xlsx', altered, 'DAMAGED_FILE', 'damaged'],
    ['cut page.xls', '<table><tr><td>a<tr><td>1', 'DAMAGED_FILE', 'truncated'],
    ['cut xml.xls', xml2003('').slice(0, -5), 'DAMAGED_FILE', 'truncated'],
    ['locked.xlsx', compoundFile({ EncryptedPackage: noise }), 'PASSWORD_PROTECTED', 'password'],
    ['locked zip.xlsx', zip(parts, { encrypted: true }), 'PASSWORD_PROTECTED', 'password'],
    ['locked.ods', zip(lockedOds), 'PASSWORD_PROTECTED', 'password'],
    ['bomb.xlsx', zip(parts, { statedSize: 2 ** 40, zip64: true }), 'TOO_MUCH_DATA', '2,000 MB'],
    ['bomb.ods', zip({ 'content.xml': '' }, { statedSize: 2 ** 30 }), 'TOO_MUCH_DATA', '500 MB'],
    ['repeats.ods', repeated, 'TOO_MUCH_DATA', '10,000,000 cells'],
    ['sheets.xlsx', zip({ ...parts, 'xl/workbook.xml': manySheets }), 'TOO_MUCH_DATA', '2,000 sheets'],
    ['sparse.xlsx', zip(xlsxParts(lastRow)), 'TOO_MUCH_DATA', '50,000,000 cells'],
    [
      'long.xlsx',
      zip(xlsxParts('<row r="10000001"><c><v>1</v></c></row>')),
      'TOO_MUCH_DATA',
      '10,000,000 rows',
    ],
    ['wide.csv', `${'a,'.repeat(16_385)}\n${'1,'.repeat(16_385)}`, 'TOO_MUCH_DATA', '16,384 columns'],
  ])('name what is wrong with %s', async (name, content, code, cause) => {
    await expect(read(content, name)).rejects.toMatchObject({
      kind: 'bad_input',
      code,
      message: expect.stringContaining(cause),
    });
  });
});
