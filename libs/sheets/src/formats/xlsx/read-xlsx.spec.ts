import { describe, expect, it } from '@jest/globals';
import { firstGrid, noteKinds, shown } from '../../../../../test/support/opened.js';
import { type Extras, relationships, xlsxParts, zip } from '../../../../../test/support/packages.js';
import { areaAddress } from '../../grid/area.js';
import { Kind } from '../../grid/kind.js';
import { openWorkbook } from '../open-workbook.js';

const SHEET = 'xl/worksheets/sheet1.xml';
const xlsx = (rows: string, extras?: Extras) => zip(xlsxParts(rows, extras));
const row = (...cells: string[]) => `<row>${cells.join('')}</row>`;
const number = (value: number | string) => `<c><v>${value}</v></c>`;
const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const changed = (parts: Record<string, string>, change: (xml: string) => string | Buffer) =>
  Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, change(xml)]));

describe('text', () => {
  it.each([
    ['<t>华东</t>', '华东'],
    ['<r><rPr><b/></rPr><t xml:space="preserve">net </t></r>\n  <r><t>sales</t></r>', 'net sales'],
    ['<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>', '東京'],
    ['<r><t>東京</t></r><rPh><r><t>トウキョウ</t></r></rPh>', '東京'],
    ['<t>a &amp; b &lt;c&gt; &amp;lt; R&D</t>', 'a & b <c> &lt; R&D'],
    ['<t>&#21326;&#x4E1C;&#x1F600;&#55357;&#56832;&#233;</t>', '华东😀😀é'],
    ['<t>a_x0009_b _x005F_x0041_ _xD83D__xDE00_ max_x</t>', 'a\tb _x0041_ 😀 max_x'],
    ['<t><![CDATA[<b> & </t>]]><!-- <t> -->!</t>', '<b> & </t>!'],
    ['<t>one\r\ntwo</t>', 'one\ntwo'],
    ['<t>\u3000 padded\u00a0</t>', 'padded'],
    ['<t/>', ''],
  ])('%j is the same shared and inline', async (item, expected) => {
    const cells = row('<c t="s"><v>1</v></c>', `<c t="inlineStr"><is>${item}</is></c>`);
    const grid = await firstGrid(xlsx(cells, { strings: ['<t>other</t>', item] }));
    expect([grid.text(0, 0), grid.text(0, 1)]).toEqual([expected, expected]);
  });

  it('is whole across the chunks of a large sheet', async () => {
    const texts = Array.from({ length: 20_000 }, (_, at) => `华东${at}😀`);
    const grid = await firstGrid(xlsx(texts.map((value) => row(text(value))).join('')));
    expect(texts.filter((value, at) => grid.text(at, 0) !== value)).toEqual([]);
  });
});

describe('a value', () => {
  it.each([
    [number('-12.50'), Kind.Number, '-12.5'],
    [number('0.30000000000000004'), Kind.Number, '0.30000000000000004'],
    [number(' 1.5E+3\n'), Kind.Number, '1500'],
    [number('110101199003071234'), Kind.Text, '110101199003071234'],
    [number('1,5'), Kind.Text, '1,5'],
    [number('0x10'), Kind.Text, '0x10'],
    [number(''), Kind.Empty, ''],
    ['<c t="b"><v>0</v></c>', Kind.Boolean, 'false'],
    ['<c t="b"><v>true</v></c>', Kind.Boolean, 'true'],
    ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', Kind.Error, '#DIV/0!'],
    ['<c t="str"><f>"0"&amp;7</f><v>07</v></c>', Kind.Text, '07'],
    ['<c><f t="shared" si="0"/><v>7</v></c>', Kind.Number, '7'],
    ['<c t="d"><v>2024-03-01</v></c>', Kind.Date, '2024-03-01'],
    ['<c t="d"><v>2024-03-01T09:29:59.9999Z</v></c>', Kind.DateTime, '2024-03-01 09:30:00'],
    ['<c t="d"><v>1850-03-01T00:00:00</v></c>', Kind.Date, '1850-03-01'],
    ['<c t="d"><v>09:30:00</v></c>', Kind.Time, '09:30:00'],
    ['<c t="d"><v>1899-12-30T09:30:00</v></c>', Kind.Time, '09:30:00'],
    ['<c t="d"><v>2024-02-30</v></c>', Kind.Text, '2024-02-30'],
  ])('%j is of kind %d', async (cell, kind, expected) => {
    const grid = await firstGrid(xlsx(row(cell)));
    expect([grid.kind(0, 0), grid.text(0, 0)]).toEqual([kind, expected]);
  });

  it.each([14, 22, 27, 31, 57, 58])('is a date in the built-in format %d', async (id) => {
    expect(await shown(xlsx(row('<c s="1"><v>45352</v></c>'), { formats: [0, id] }))).toBe('2024-03-01');
  });

  it.each(['1', 'true'])('counts from 1904 when date1904 is %s', async (flag) => {
    const workbook = `<workbookPr date1904="${flag}"/><ext><x15:workbookPr/></ext>`;
    expect(await shown(xlsx(row(number(43890)), { formats: [14], workbook }))).toBe('2024-03-01');
  });
});

describe('a formula', () => {
  const workbook = '<calcPr fullCalcOnLoad="1"/>';
  const formula = (value: number) => `<c><f>A9</f><v>${value}</v></c>`;

  it.each(['<f>A9</f>', '<f>A9</f><v/>', '<f>A9</f><v></v>'])('saved as %s has no value', async (content) => {
    const grid = await firstGrid(xlsx(row(number(1), `<c>${content}</c>`)));
    expect([grid.text(0, 1), grid.unsavedFormulas]).toEqual(['', [{ row: 0, column: 1 }]]);
  });

  it.each([
    { results: [0, 0], workbook, first: '', unsaved: 2, notes: [] },
    { results: [0, 5], workbook, first: '0', unsaved: 0, notes: ['doubtful_formulas'] },
    { results: [0, 0], workbook: '', first: '0', unsaved: 0, notes: ['doubtful_formulas'] },
    { results: [0, 5], workbook: '', first: '0', unsaved: 0, notes: [] },
  ])('among $results, with $workbook, reads as $first', async ({ results, workbook, ...expected }) => {
    const grid = await firstGrid(xlsx(row(...results.map(formula)), { workbook }));
    const unsaved = grid.unsavedFormulas.length;
    expect({ first: grid.text(0, 0), unsaved, notes: noteKinds(grid) }).toEqual(expected);
  });

  it('may result in an empty text', async () => {
    const grid = await firstGrid(xlsx(row(formula(5), '<c t="str"><f>""</f><v></v></c>')));
    expect([grid.unsavedFormulas, grid.notes]).toEqual([[], []]);
  });
});

describe('the place of a cell', () => {
  it('follows the one before it when it is not stated', async () => {
    const first = row(number(1), '<c/>', number(2));
    const fourth = `<row r="4"><c r="B4"><v>3</v></c>${number(4)}</row>`;
    expect(await shown(xlsx(`${first}<row/>${fourth}${row(number(5))}`))).toBe('1¦¦2 /  /  / ¦3¦4 / 5');
  });

  it.each(['A1', 'C5:D9', 'A1:XFD1048576'])('does not depend on the dimension %s', async (ref) => {
    const rows = row(number(1), number(2)) + row(number(3));
    expect(await shown(xlsx(rows, { before: `<dimension ref="${ref}"/>` }))).toBe('1¦2 / 3');
  });

  const table = row(text('item'), text('amount')) + row(text('pen'), number(2)) + row(text('ink'), number(3));

  it('is not moved by formatting down to row 1,048,576', async () => {
    const formatted = '<row hidden="1"/><row r="1048576" hidden="1"><c r="XFD1048576" s="0"/></row>';
    const after = '<mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>';
    const grid = await firstGrid(xlsx(table + formatted, { after }));
    expect(grid).toMatchObject({ rowCount: 3, columnCount: 2, hiddenRows: [], merges: [] });
  });

  it('may be the last of the sheet', async () => {
    const bytes = xlsx(`${table}<row r="1048576"><c r="XFD1048576"><v>9</v></c></row>`);
    expect((await firstGrid(bytes)).text(1_048_575, 16_383)).toBe('9');
  });
});

describe('what a workbook says of its sheets', () => {
  const rows = [1, 2, 3].map((value) => row(number(value), number(value), number(value)));

  it('includes merges, as far as there are cells', async () => {
    const merges = ['A1:B1', 'C:C', '3:3', 'A2', 'F8:G9'].map((ref) => `<mergeCell ref="${ref}"/>`);
    const grid = await firstGrid(
      xlsx(rows.join(''), { after: `<mergeCells>${merges.join('')}</mergeCells>` }),
    );
    expect(grid.merges.map(areaAddress)).toEqual(['A1:B1', 'C1:C3', 'A3:C3']);
  });

  it('includes hidden rows, columns and sheets, which are read', async () => {
    const hidden = rows[0].replace('>', ' hidden="0">') + rows[1].replace('>', ' hidden="true">');
    const parts = xlsxParts(hidden, { before: '<cols><col min="2" max="16384" hidden="1"/></cols>' });
    const bytes = zip(changed(parts, (xml) => xml.replace('name="Data"', '$& state="veryHidden"')));
    const grid = await firstGrid(bytes);
    expect(await shown(bytes)).toBe('1¦1¦1 / 2¦2¦2');
    expect([grid.hiddenRows, noteKinds(grid)]).toEqual([[1], ['hidden_sheet', 'hidden_columns']]);
    expect(grid.notes[1].text.en).toMatch(/: B, C\.$/);
  });

  it.each([
    ['ref="A1:B3"', 'A1:B3', 1, 0],
    ['ref="A1:B3" headerRowCount="0" totalsRowCount="1"', 'A1:B3', 0, 1],
    ['ref="B1:C900" totalsRowCount="1"', 'B1:C3', 1, 0],
  ])('includes the table %s', async (attributes, ...expected) => {
    const bytes = zip({
      ...xlsxParts(rows.join('')),
      'xl/worksheets/_rels/sheet1.xml.rels': relationships(['table', '../tables/table1.xml']),
      'xl/tables/table1.xml': `<table ${attributes}><autoFilter ref="A1:A2"/></table>`,
    });
    const [{ area, headerRows, totalRows }] = (await firstGrid(bytes)).definedTables;
    expect([areaAddress(area), headerRows, totalRows]).toEqual(expected);
  });

  it('includes their order, and which hold only a chart or a macro', async () => {
    const sheets = [
      'name="B" r:id="r1"',
      'name="Pie" r:id="r2"',
      'name="A" r:id="r0"',
      'name="Code" r:id=""',
    ];
    const bytes = zip({
      'xl/workbook.xml': `<workbook><sheets>${sheets.map((sheet) => `<sheet ${sheet}/>`).join('')}</sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': relationships(
        ['worksheet', 'a'],
        ['worksheet', 'b'],
        ['chartsheet', 'c'],
      ),
      'xl/a': xlsxParts(rows[0])[SHEET],
      'xl/b': xlsxParts(rows[1])[SHEET],
    });
    const { grids, notes } = await openWorkbook(bytes, 'a.xlsx');
    expect(grids.map((grid) => grid.name + grid.text(0, 0))).toEqual(['B2', 'A1']);
    expect(notes[0].text.en).toContain('"Pie", "Code"');
  });
});

describe('a package', () => {
  const parts = xlsxParts('<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" s="1"><v>45352</v></c></row>', {
    strings: ['<t>华东</t>'],
    formats: [0, 14],
  });
  const rewritten = (change: (xml: string) => string | Buffer) => zip(changed(parts, change));
  const renamed = (rename: (name: string) => string, from = parts) =>
    zip(Object.fromEntries(Object.entries(from).map(([name, xml]) => [rename(name), xml])));
  const moved = (path: string) => path.replace('xl/', 'book/').replace('workbook.xml', 'main.xml');
  const strict = 'http://purl.oclc.org/ooxml/officeDocument';

  it.each([
    [
      'namespace prefixes',
      rewritten((xml) => xml.replace(/<(\/?)/g, '<$1x:').replace('<x:c ', '$&xmlns:t="b" ')),
    ],
    ['strict OOXML', rewritten((xml) => xml.replace(/http:[^"]*2006/g, strict))],
    [
      'indentation and single quotes',
      rewritten((xml) => xml.replaceAll('><', ' >\r\n  <').replaceAll('/ >', ' />').replaceAll('"', "'")),
    ],
    ['a byte order mark', rewritten((xml) => `\uFEFF<?xml version="1.0"?>\n${xml}\n`)],
    ['UTF-16', rewritten((xml) => Buffer.from(`\uFEFF${xml}`, 'utf16le'))],
    ['absolute targets', rewritten((xml) => xml.replace(/Target="(?!xl)/g, '$&/xl/'))],
    [
      'an escaped target',
      renamed(
        (name) => name.replace('sheet1', '表 1'),
        changed(parts, (xml) => xml.replace('sheet1', encodeURI('表 1'))) as any,
      ),
    ],
    ['backslashes and capitals', renamed((name) => name.replaceAll('/', '\\').toUpperCase())],
    [
      'a workbook in another folder',
      renamed(moved, { ...parts, '_rels/.rels': moved(parts['_rels/.rels']) }),
    ],
    ['no list of its parts', renamed((name) => name.replace('_rels/.rels', 'other'))],
    ['zip64', zip(parts, { zip64: true })],
    ['no compression', zip(parts, { stored: true })],
    [
      'a web page around it',
      Buffer.concat([Buffer.from('\uFEFF\r\n'), zip(parts), Buffer.from('<html></html>')]),
    ],
  ])('is read with %s', async (_, bytes) => {
    expect(await shown(bytes)).toBe('华东¦2024-03-01');
  });

  it.each([
    ['its sheet is missing', renamed((name) => name.replace('sheet1', 'other'))],
    ['its strings are missing', renamed((name) => name.replace('sharedStrings', 'other'))],
    ['its styles are missing', renamed((name) => name.replace('styles', 'other'))],
    ['its sheet stops short', rewritten((xml) => xml.replace('</sheetData></worksheet>', ''))],
    ['a tag is not closed', rewritten((xml) => xml.replace('</c>', ''))],
    ['a part is longer than it says', zip(parts, { statedSize: 50 })],
  ])('is damaged if %s', async (_, bytes) => {
    await expect(shown(bytes)).rejects.toMatchObject({ code: 'DAMAGED_FILE' });
  });
});
