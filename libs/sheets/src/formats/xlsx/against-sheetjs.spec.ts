import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import * as XLSX from 'xlsx';
import { textsOf } from '../../../../../test/support/grids.js';
import { areaAddress } from '../../grid/area.js';
import type { Grid } from '../../grid/grid.js';
import { openWorkbook } from '../open-workbook.js';

const MOMENT = 'yyyy-mm-dd hh:mm:ss';

const cells = fc.oneof(
  fc.constant(null),
  fc.string({ unit: 'grapheme' }),
  fc.string({ unit: fc.constantFrom(...'<>&"\' \n\t;a华') }),
  fc.double({ noNaN: true, min: -1e15, max: 1e15 }),
  fc.integer().map((cents) => ({ t: 'n', v: cents / 100, z: '#,##0.00' })),
  fc.boolean(),
  fc.constantFrom(0x00, 0x07, 0x0f, 0x17, 0x1d, 0x24, 0x2a).map((v) => ({ t: 'e', v })),
  fc.integer({ min: 1 }).map((v) => ({ t: 'n', v, f: 'SUM(A1:A2)' })),
  fc.nat(999_999).map((v) => ({ t: 'n', v, z: '00000' })),
  fc.integer({ min: 61, max: 80_000 }).map((v) => ({ t: 'n', v, z: 'yyyy-mm-dd' })),
  fc
    .tuple(fc.integer({ min: 61, max: 80_000 }), fc.integer({ min: 1, max: 86_399 }))
    .map(([day, second]) => ({ t: 'n', v: day + second / 86_400, z: MOMENT })),
);

const sheets = fc
  .record({
    rows: fc.array(fc.array(cells, { maxLength: 8 }), { maxLength: 8 }),
    origin: fc.record({ r: fc.nat(12), c: fc.nat(30) }),
    merges: fc.subarray(['A1:B2', 'C3:C9', 'Z4:AB4']),
    hidden: fc.array(fc.boolean(), { maxLength: 20 }),
  })
  .map(({ rows, origin, merges, hidden }) => ({
    // The last cell keeps all merges and hidden rows within the data.
    ...XLSX.utils.sheet_add_aoa(XLSX.utils.aoa_to_sheet(rows, { origin } as any), [['end']], {
      origin: 'AN21',
    }),
    '!merges': merges.map((range) => XLSX.utils.decode_range(range)),
    '!rows': hidden.map((hidden) => ({ hidden })),
  }));

function ours(grid: Grid) {
  const cells = textsOf(grid).flatMap((texts, r) =>
    texts.flatMap((text, c) => (text ? [[XLSX.utils.encode_cell({ r, c }), text]] : [])),
  );
  return { cells: Object.fromEntries(cells), merges: grid.merges.map(areaAddress), hidden: grid.hiddenRows };
}

function theirs(sheet: XLSX.WorkSheet) {
  const textOf = ({ t, v, z, w }: any) => (t === 'e' || /^(yyyy|00000)/.test(z) ? w : String(v ?? '').trim());
  const cells = Object.entries(sheet).filter(([address, cell]) => address[0] !== '!' && textOf(cell));
  return {
    cells: Object.fromEntries(cells.map(([address, cell]) => [address, textOf(cell)])),
    merges: (sheet['!merges'] ?? []).map((area) => XLSX.utils.encode_range(area)),
    hidden: (sheet['!rows'] ?? []).flatMap((row, index) => (row.hidden ? [index] : [])),
  };
}

it('reads generated workbooks as SheetJS does', async () => {
  const options = fc.record({ date1904: fc.boolean(), bookSST: fc.boolean(), compression: fc.boolean() });
  const books = fc.array(sheets, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(books, options, async (sheets, { date1904, ...options }) => {
    const book = { ...XLSX.utils.book_new(), Workbook: { WBProps: { date1904 } } };
    sheets.forEach((sheet, at) => XLSX.utils.book_append_sheet(book, sheet, `表 <${at}>`));
    const bytes = XLSX.write(book, { type: 'buffer', ...options });

    const { SheetNames, Sheets } = XLSX.read(bytes, { cellStyles: true });
    const { grids } = await openWorkbook(bytes, 'a.xlsx');
    expect(grids.map((grid) => [grid.name, ours(grid)])).toEqual(
      SheetNames.map((name) => [name, theirs(Sheets[name])]),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
