import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Corrections, TableCorrection } from '@app/sheets/reading.contract.js';
import { expect, test } from '@jest/globals';
import { workbook } from '../../../../test/support/fixtures.js';
import { scratchFolder } from '../../../../test/support/storage.js';
import { readIntoParquet } from '../reading/read-into-parquet.js';
import { carryOver } from './carry-over.js';

type Rows = unknown[][];

const HEADER = ['Payee', 'Cost'];
const payees = (...names: string[]) => names.map((name, index) => [name, 10 + index * 7]);
const many = (count: number) => Array.from({ length: count }, (_, index) => [`Payee ${index}`, 100 + index]);

function read(sheets: Record<string, Rows>, corrections: Corrections = { tables: [] }) {
  const outputFolder = scratchFolder();
  const path = join(outputFolder, 'original');
  writeFileSync(path, workbook(sheets));
  return readIntoParquet({ path, name: 'costs.xlsx', corrections, outputFolder });
}

async function offer(march: Rows, change: Partial<TableCorrection>, april: Rows) {
  const corrections = { tables: [{ sheet: 'March', range: 'A1:B', ...change }] };
  const fitted = carryOver(
    corrections,
    await read({ March: march }, corrections),
    await read({ April: april }),
  );
  return fitted && { table: fitted.corrections.tables[0], kinds: fitted.notes.map(({ kind }) => kind) };
}

test('a row is found by its words, wherever it now stands', async () => {
  const march = [HEADER, ...payees('Alder', 'Test entry', 'Birch')];
  const april = [HEADER, ...payees('Cedar', 'Elm', 'Fir', 'Test entry', 'Oak')];
  expect(await offer(march, { leave_out_rows: [3] }, april)).toEqual({
    table: { sheet: 'April', range: 'A1:B', leave_out_rows: [5] },
    kinds: ['carried_over'],
  });
});

test.each([
  ['is gone', ['Cedar', 'Elm', 'Fir']],
  ['stands there twice', ['Cedar', 'Refund 7', 'Refund 7']],
  ['has another number and another place', ['Refund 8', 'Cedar', 'Elm', 'Fir']],
])('no row is left out for one that %s', async (_, names) => {
  const march = [HEADER, ...payees('Alder', 'Refund 7', 'Birch')];
  expect(await offer(march, { leave_out_rows: [3] }, [HEADER, ...payees(...names)])).toEqual({
    table: undefined,
    kinds: ['not_carried_over'],
  });
});

test("a long file's last row is found under a new date", async () => {
  const march = [HEADER, ...many(300), ['Carried forward on 31 March', 5]];
  const april = [HEADER, ...many(420), ['Carried forward on 30 April', 6]];
  expect((await offer(march, { leave_out_rows: [302] }, april))?.table?.leave_out_rows).toEqual([422]);
});

test('a chosen last row moves with the row that it shut out, and never cuts off new data', async () => {
  const march = [HEADER, ...payees('Alder', 'Birch', 'Petty cash')];
  const longer = payees('Cedar', 'Elm', 'Fir', 'Petty cash');
  expect((await offer(march, { range: 'A1:B3' }, [HEADER, ...longer]))?.table?.range).toBe('A1:B4');
  expect(await offer(march, { range: 'A1:B3' }, [HEADER, ...longer, ['Oak', 3]])).toEqual({
    table: undefined,
    kinds: ['not_carried_over'],
  });
});

test('the second of two tables is followed down the sheet', async () => {
  const sheet = (...names: string[]) => [
    HEADER,
    ...payees(...names),
    [],
    [],
    HEADER,
    ...payees('Oak', 'Pine'),
  ];
  const change = { range: 'A6:B', columns: { B: { type: 'text' as const } } };
  const found = await offer(sheet('Alder', 'Birch'), change, sheet('Cedar', 'Elm', 'Fir', 'Larch'));
  expect(found?.table).toMatchObject({ ...change, range: 'A8:B' });
});

test('a file with no header is recognised by the kinds of its cells', async () => {
  const march = [
    ['Alder', 'North'],
    ['Birch', 'South'],
  ];
  const april = [['Cedar', 'East'], ...march];
  expect((await offer(march, { header_rows: 0 }, april))?.table).toMatchObject({ header_rows: 0 });
  expect(await offer(march, { header_rows: 0 }, payees('Cedar', 'Elm'))).toBeUndefined();
});

test.each([[['Payee', 'Refund']], [['Cost', 'Payee']], [['Payee', 'Cost', 'Tax']]])(
  'the header %j is another layout',
  async (header) => {
    const rows = payees('Alder', 'Birch');
    expect(await offer([HEADER, ...rows], { leave_out_rows: [2] }, [header, ...rows])).toBeUndefined();
  },
);

test('a correction that would change nothing is not offered', async () => {
  const rows = [HEADER, ...payees('Alder', 'Birch')];
  expect(await offer(rows, { columns: { B: { type: 'number' } } }, rows)).toEqual({
    table: undefined,
    kinds: [],
  });
});
