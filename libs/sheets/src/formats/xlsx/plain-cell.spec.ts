import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Readable } from 'node:stream';
import { textsOf } from '../../../../../test/support/grids.js';
import { Grid } from '../../grid/grid.js';
import { builtInFormat } from '../number-format.js';
import { SheetSettings } from '../sheet-settings.js';
import { SheetReader } from './sheet-reader.js';

async function read(rows: string, chunkSize: number) {
  const xml = Buffer.from(
    `<worksheet><sheetData>${rows}</sheetData><pageMargins left="1" right="1"/></worksheet>`,
  );
  const chunks = Array.from({ length: Math.ceil(xml.length / chunkSize) }, (_, at) =>
    xml.subarray(at * chunkSize, (at + 1) * chunkSize),
  );
  const grid = new Grid('Sheet1');
  const sharedStrings = ['a', 'b'].map((text) => grid.texts.add(text));
  const context = {
    sharedStrings,
    styles: [0, 14, 9].map(builtInFormat),
    date1904: false,
    awaitsCalculation: false,
  };
  await new SheetReader(grid, new SheetSettings(), context).read(Readable.from(chunks));
  const kinds = textsOf(grid).map((cells, row) => cells.map((_, column) => grid.kind(row, column)));
  return [textsOf(grid), kinds, grid.unsavedFormulas];
}

const anyCell = fc.tuple(
  fc.constantFrom('', ' s="1"', ' s="2"', ' s="77"', ' cm="1"'),
  fc.constantFrom('', '<f>A1&amp;"/"</f>', '<f t="shared" si="0"/>', '<f/>'),
  fc.constantFrom(
    ...['', '<v/>', '<v></v>', '<v>0</v>', '<v>-4.5E-3</v>', '<v>45000.520833333336</v>'].map((body) => [
      '',
      body,
    ]),
    [' t="n"', '<v>12</v>'],
    [' t="s"', '<v>1</v>'],
    [' t="b"', '<v>0</v>'],
    [' t="e"', '<v>#N/A</v>'],
    [' t="str"', '<v> 1 &lt; 2</v>'],
    [' t="str"', '<v></v>'],
    [' t="inlineStr"', '<is><t>华东</t></is>'],
    [' t="inlineStr"', '<is><t></t></is>'],
    [' t="inlineStr"', '<is><t>a<![CDATA[</t>]]></t></is>'],
    [' t="inlineStr"', '<is><t>a</t><r><t>b</t></r></is>'],
  ),
);

it('is read as it would be tag by tag, wherever the chunks end', async () => {
  const sheet = fc.array(fc.array(anyCell, { maxLength: 6 }));
  const property = fc.asyncProperty(sheet, fc.integer({ min: 1, max: 2000 }), async (rows, chunkSize) => {
    const cell =
      (row) =>
      ([style, formula, [type, body]], column) =>
        `<c r="${'ABCDEF'[column]}${row + 1}"${style}${type}${formula || body ? `>${formula}${body}</c>` : '/>'}`;
    const plain = rows
      .map((cells, row) => `<row r="${row + 1}">${cells.map(cell(row)).join('')}</row>`)
      .join('');
    expect(await read(plain, chunkSize)).toEqual(await read(plain.replaceAll('<c r', '<c  r'), 1e6));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
