import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { textsOf } from '../../../../../test/support/grids.js';
import { Kind } from '../../grid/kind.js';
import { readDelimited } from './delimited.js';

const read = (text: string) => readDelimited(Buffer.from(text), 'data');
/** Rows are parted by " / " and cells by "¦". */
const shown = (text: string) =>
  textsOf(read(text))
    .map((cells) => cells.join('¦').replace(/¦+$/, ''))
    .join(' / ');
const notesOf = (text: string) =>
  read(text).notes.map(({ kind, text }) => `${kind} ${text.en.split(': ')[1]}`);

describe('the delimiter', () => {
  it.each([
    ['a;b\nx, y;1,5', 'a¦b / x, y¦1,5'],
    ['a\tb\rx, y\t1.5', 'a¦b / x, y¦1.5'],
    ['a|b\r\nx, y|1.5', 'a¦b / x, y¦1.5'],
    ['a\tb\tc\n\t\t1', 'a¦b¦c / ¦¦1'],
    ['1,5;2,5\n3,5;4,5', '1,5¦2,5 / 3,5¦4,5'],
    ['1,"a;b"\n2,"c;d"', '1¦a;b / 2¦c;d'],
    ['id,tags\n1,a;b;c\n2,d;e;f', 'id¦tags / 1¦a;b;c / 2¦d;e;f'],
    ['id, tags\n1, a;b\n2, c;d', 'id¦tags / 1¦a;b / 2¦c;d'],
    ['x,1\ny,2\na;b\nc;1,5\nd;2,5', 'x,1 / y,2 / a¦b / c¦1,5 / d¦2,5'],
    ['id,tags\n1,\ta\n2,\tb', 'id¦tags / 1¦a / 2¦b'],
    ['id,qty\n1,234\n2,345', 'id¦qty / 1¦234 / 2¦345'],
    ['Staff\nname, city\nAnn, Lyon\nBo, 7', 'Staff / name¦city / Ann¦Lyon / Bo¦7'],
    ['id,memo\n1,"see\na|b|c\nd|e|f\ng|h|i"', 'id¦memo / 1¦see\na|b|c\nd|e|f\ng|h|i'],
    ['sep=;\na,b;c\n1,2;3', 'a,b¦c / 1,2¦3'],
    ['"SEP=^",,\r\na^b', 'a¦b'],
  ])('is found in %j', (text, expected) => {
    expect(shown(text)).toBe(expected);
  });

  it.each(['Made up, for a test', 'Statement', 'Account;12'])('is found below 300 lines of %j', (line) => {
    const grid = read(`${`${line}\n`.repeat(300)}day;item;amount\n${'2025-01-02;pen;1,5\n'.repeat(9)}`);
    expect(textsOf(grid)[301]).toEqual(['2025-01-02', 'pen', '1,5']);
  });

  it.each([
    'amount\n1,234\n12,345.50\n-1,234,567\n999',
    'Betrag\n1,5\n1.234,56 €',
    'name\nx\ny; z\nw',
    'name\nx\ny|z\nw\nv',
    'name\nDoe, Jo\nRoe, Al',
  ])('is absent from the single column %j', (text) => {
    expect(shown(text)).toBe(text.replaceAll('\n', ' / '));
    expect(read(text).notes).toMatchObject([{ kind: 'one_column' }]);
  });
});

describe('quotes', () => {
  it.each([
    ['1, "x, y" ,2', '1¦x, y¦2'],
    ['1,5" nail,2', '1¦5" nail¦2'],
    ['1,"say ""hi""",""', '1¦say "hi"'],
    ['1,"x\r\ny",2\n\n3', '1¦x\r\ny¦2 /  / 3'],
    ['="007",="1,5","=""08"""', '007¦1,5¦08'],
    ['="a"&"b",=A1,=""', '="a"&"b"¦=A1'],
  ])('are read in %j', (rows, expected) => {
    expect(shown(`a,b,c\n${rows}`)).toBe(`a¦b¦c / ${expected}`);
    expect(notesOf(`a,b,c\n${rows}`)).toEqual([]);
  });

  it.each([
    ['1,"Best" shop,"2"', '1¦"Best" shop¦2'],
    ['1,"a 5" nail, bent",2', '1¦a 5" nail, bent¦2'],
    ['1,"say \\"hi\\", ok",2', '1¦say \\"hi\\", ok¦2'],
    ['1,"open,2\n3,"x",4', '1¦"open¦2 / 3¦x¦4'],
    ['1,",2\n3,",4', '1¦,2\n3,¦4'],
  ])('are noted where they stray, in %j', (rows, expected) => {
    expect(shown(`a,b,c\n${rows}`)).toBe(`a¦b¦c / ${expected}`);
    expect(notesOf(`a,b,c\n${rows}`)).toEqual(['stray_quotes 2.']);
  });

  it('must be closed', () => {
    expect(() => read('a,b\n"1\n2",3\n4,"x\n5,y')).toThrow('row 3 is never closed');
  });
});

describe('ragged rows', () => {
  it.each([
    ['a,b,c\nx,1,2\ny,3,4\nz,5', '4'],
    ['a,b,c\nx,1,234,2\ny,3,4', '2'],
    ['a,b,c\nx,1,\ny,1,234,\nz,5,6', '3'],
    ['a,b,\nx,1,\ny,1,234,\nz,5,', '3'],
    ['name,amount\nx,1,234\ny,2,345', '1'],
    ['a,b\n\nx,1\n\ny,1,234\n\nz,3', '5'],
  ])('are noted in %j', (text, rows) => {
    expect(notesOf(text)).toEqual([`ragged_rows ${rows}.`]);
  });

  it.each([
    'Statement\nAccount,12\nOwner,Jo\na,b,c\nx,1,2\ny,3,4\nEnd',
    'a,b\nx,1,\ny,2,',
    'a,b,\nx,1\ny,2',
    'a,b\nx,1\ny,2,\nz,3',
    'a,b\nx,1\ny,2\n\nc,d,e\nx,1,2\ny,3,4',
  ])('are not found in %j', (text) => {
    expect(notesOf(text)).toEqual([]);
  });
});

describe('a cell', () => {
  it.each<[number, string[]]>([
    [Kind.Digits, ['0', '-7', '999999999999999']],
    [Kind.Digits + 2, ['0.00', '-12.50', '1234567890123.45']],
    [Kind.Date, ['2024-02-29', '1970-01-01', '0099-12-31', '9999-12-31']],
    [Kind.DateTime, ['2025-01-02 00:00:00', '1969-12-31 23:59:59']],
    [Kind.Text, ['-0', '-0.00', '007', '1.', '.5', '+1', '-', '1e5', '1.2.3', '1234567890123456']],
    [Kind.Text, ['2025-02-29', '2025-13-01', '2025-1a-01', '2025-01-02 24:00:00', '2025-01-02T03:04:05']],
  ])('is of kind %d for %j', (kind, texts) => {
    const grid = read(texts.join('\n'));
    expect(texts.map((_, row) => [grid.kind(row, 0), grid.text(row, 0)])).toEqual(
      texts.map((text) => [kind, text]),
    );
  });

  it('stays text when it is written as a formula', () => {
    expect(read('="12"').kind(0, 0)).toBe(Kind.Text);
  });

  it('loses the spaces that String.trim would remove, and no other character', () => {
    const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
    const texts = characters.filter((one) => !/["\p{Cs}]/u.test(one)).map((one) => `${one}x${one}`);
    const grid = read(`sep=,\n"${texts.join('"\n"')}"`);
    expect(texts.filter((text, row) => grid.text(row, 0) !== text.trim())).toEqual([]);
    expect([grid.book.wasTrimmed, read('a,b c').book.wasTrimmed]).toEqual([true, false]);
  });
});

describe('any table', () => {
  const unit = fc.constantFrom(...'ab0159-.,;|\t" \n\r华é😀\u3000');
  const cell = fc.oneof(
    fc.string({ unit, maxLength: 8 }),
    fc.stringMatching(/^-?\d{1,16}(\.\d{1,15})?$/),
    fc.stringMatching(/^\d{4}-[01]\d-[0-3]\d( [0-2]\d:[0-6]\d:[0-6]\d)?$/),
  );
  const table = fc
    .integer({ min: 2, max: 6 })
    .chain((width) =>
      fc
        .array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 })
        .map((rows) => [[...'ABCDEF'.slice(0, width)], ...rows]),
    );

  it('reads as csv-parse reads it', () => {
    const dialect = [fc.constantFrom(...',;\t|'), fc.constantFrom('\n', '\r\n', '\r'), fc.boolean()] as const;
    const property = fc.property(table, ...dialect, (rows, delimiter, lineEnd, quotesAll) => {
      const write = (text) =>
        quotesAll || text.includes(delimiter) || /["\r\n]/.test(text)
          ? `"${text.replaceAll('"', '""')}"`
          : text;
      const text = rows.map((cells) => cells.map(write).join(delimiter)).join(lineEnd);
      const expected = parse(text, { delimiter, record_delimiter: lineEnd }).map((cells) =>
        cells.map((one) => one.trim()),
      );
      const grid = read(text);
      expect(expected.map((cells, row) => cells.map((_, column) => grid.text(row, column)))).toEqual(
        expected,
      );
      expect(grid.rowCount).toBeLessThanOrEqual(expected.length);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('keeps every letter and digit however it is damaged, or is refused', () => {
    const letters = (text) => text.replace(/[^\p{L}\d]/gu, '');
    const property = fc.property(
      fc.string({ unit: fc.oneof(unit, fc.constantFrom('"', '="', ',')), size: 'medium' }),
      (text) => {
        let kept;
        try {
          kept = letters(shown(text));
        } catch (error) {
          return expect(error).toMatchObject({ code: 'DAMAGED_FILE' });
        }
        expect(kept).toBe(letters(text));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
