import { describe, expect, it } from '@jest/globals';
import { encode, firstGrid, noteKinds, shown } from '../../../../../test/support/opened.js';
import { xml2003 } from '../../../../../test/support/packages.js';
import { areaAddress } from '../../grid/area.js';

describe('HTML', () => {
  it.each([
    ['<tr><th>a<th>b<tr><td>007<td>110101199003071234', 'a¦b / 007¦110101199003071234'],
    ['<tr><td>&#21326;&amp;&nbsp;</td><td>\n  <b>x</b>  y<br>z </td></tr>', '华&¦x y\nz'],
    [
      '<tr><td>="007"</td><td x:num="1234.567">1,235</td><td x:num="45352">2024/3/1</td></tr>',
      '007¦1234.567¦2024/3/1',
    ],
    ['<tr><td x:num="0.12345">12%</td><td x:num="-1234.567">-¥1,235</td></tr>', '0.12345¦-1234.567'],
    ['<tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d', 'a¦b¦¦c / ¦d'],
    ['<tr><td><table><tr><td>a<td>b</table></td></tr>', 'a¦b'],
    ['<tr><td>a<td>b<tr><td>c<td><table><tr><td>d<td>e</table><td>f', 'a¦b / c¦d e¦f'],
    ['<tr><td>a<script>b("<td>")</script><style>td{}</style><!-- c -->', 'a'],
  ])('reads the rows %j', async (rows, expected) => {
    expect(await shown(`<table>${rows}</table>`)).toBe(expected);
  });

  it('stacks tables, and keeps the text around them', async () => {
    const page =
      '<html><title>x</title><h1>Sales</h1><table><tr><td>1</table><table><tr><td>2</table><p>End</html>';
    expect(await shown(page)).toBe('Sales / 1 /  / 2 /  / End');
  });

  it('has merges and hidden rows', async () => {
    const grid = await firstGrid('<table><tr><td rowspan=9>a<td>1<tr style="display: none"><td>2</table>');
    expect([grid.merges.map(areaAddress), grid.hiddenRows]).toEqual([['A1:A2'], [1]]);
  });

  const page = (charset: string) => `<meta charset="${charset}"><table><tr><td>华东地区</table>`;
  it.each([
    ['as it declares', encode(page('gb2312'), 936)],
    ['in UTF-8, whatever it declares', page('gb2312')],
    ['in GB18030, though it declares UTF-8', encode(page('utf-8'), 936)],
    ['in UTF-16', Buffer.from(`\uFEFF${page('unicode')}`, 'utf16le')],
    [
      'from a web archive',
      'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n' +
        'Content-Transfer-Encoding: quoted-printable\n\n<table><tr><td>=E5=8D=8E东=\n地区</table>\n--b--',
    ],
  ])('is decoded %s', async (_, content) => {
    expect(await shown(content)).toBe('华东地区');
  });
});

describe('XML 2003', () => {
  const cell = (type: string, value: string, attributes = '') =>
    `<Cell ${attributes}><Data ss:Type="${type}">${value}</Data></Cell>`;
  const one = cell('Number', '1');

  it.each([
    [cell('Number', '') + cell('Number', '1,200') + cell('Number', '1.5E3'), '¦1,200¦1500'],
    [cell('Number', '110101199003071234') + cell('String', '007'), '110101199003071234¦007'],
    [cell('Boolean', '1') + cell('Error', '#N/A'), 'true¦#N/A'],
    [
      cell('DateTime', '2024-03-01T00:00:00.000') + cell('DateTime', '1899-12-31T09:30:00.000'),
      '2024-03-01¦09:30:00',
    ],
    [cell('String', '<B>net</B> <Font>sales</Font>&#10;<![CDATA[<1>]]>'), 'net sales\n<1>'],
    [`<Cell ss:MergeAcross="1"/>${one}<Cell/>${cell('Number', '2', 'ss:Index="6"')}`, '¦¦1¦¦¦2'],
    [one.replaceAll('"', "'"), '1'],
    ['<Cell><Data ss:Type="Number">1</Data><Comment><ss:Data>why</ss:Data></Comment></Cell>', '1'],
  ])('reads the cells %s', async (cells, expected) => {
    expect(await shown(xml2003(`<Row>${cells}</Row>`))).toBe(expected);
  });

  it('takes a format from the cell, its row, its column or a parent style', async () => {
    const styles = [
      '<Style ss:ID="day"><NumberFormat ss:Format="Short Date"/></Style><Style ss:ID="child" ss:Parent="day"/>',
      '<Style ss:ID="fixed"><NumberFormat ss:Format="Fixed"/></Style>',
      '<Style ss:ID="hours"><NumberFormat ss:Format="[h]:mm"/></Style>',
    ].join('');
    const serial = cell('Number', '45352');
    const hours = cell('DateTime', '1900-01-01T12:00:00.000', 'ss:StyleID="hours"');
    const rows = `<Column ss:StyleID="child"/><Row>${serial}${hours}</Row><Row ss:StyleID="fixed">${serial}</Row>`;
    expect(await shown(xml2003(rows, { styles }))).toBe('2024-03-01¦36:00:00 / 45352');
  });

  it('has merges, hidden parts and formulas with no value', async () => {
    const rows = [
      '<Column ss:Index="2" ss:Hidden="1"/><Row ss:Span="1"/>',
      `<Row>${cell('Number', '1', 'ss:MergeDown="1"')}${one}<Cell ss:Formula="=RC[-1]"/></Row>`,
      `<Row ss:Index="5" ss:Hidden="1">${one}</Row>`,
    ];
    const after = '<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions>';
    const grid = await firstGrid(xml2003(rows.join(''), { after }));
    expect(grid).toMatchObject({ hiddenRows: [4], unsavedFormulas: [{ row: 2, column: 2 }] });
    expect(grid.merges.map(areaAddress)).toEqual(['A3:A4']);
    expect(noteKinds(grid)).toEqual(['hidden_sheet', 'hidden_columns']);
  });

  it('is decoded as it declares', async () => {
    const xml = xml2003(`<Row>${cell('String', '營業額')}</Row>`).replace('?>', ' encoding="Big5"?>');
    expect(await shown(encode(xml, 950))).toBe('營業額');
  });
});
