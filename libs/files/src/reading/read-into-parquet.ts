import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeRows, readSpreadsheet, type TypedRows, type Values } from '@app/sheets';
import { nonDataRows } from '../non-data-rows.js';
import {
  type ReadJob,
  type ReadResult,
  SOURCE_ROW,
  type StoredContent,
  type StoredTable,
} from '../stored-reading.contract.js';
import { writeParquet } from './write-parquet.js';

const LISTED_TOTALS = 1000;

export async function readIntoParquet({
  path,
  name,
  corrections,
  outputFolder,
}: ReadJob): Promise<ReadResult> {
  const { tables, grids, ...file } = await readSpreadsheet(readFileSync(path), name, corrections);

  const store = (rows: TypedRows, parquet: string): StoredContent => {
    const sourceRow = { name: SOURCE_ROW, values: rowNumbers(rows.sheetRows) };
    writeParquet(join(outputFolder, parquet), [...rows.columns, sourceRow], rows.sheetRows.length);
    return { ...describeRows(rows), parquet };
  };

  const stored = tables.map(({ sheet, range, headerRows, notes, totals, ...rows }, index): StoredTable => ({
    ...store(rows, `table-${index + 1}.parquet`),
    sheet,
    range,
    header_rows: headerRows,
    non_data_rows: nonDataRows({ sheet, range, ...rows }, grids),
    notes,
    totals: totals && {
      ...store(totals, `totals-${index + 1}.parquet`),
      sheet_rows: Array.from(totals.sheetRows.subarray(0, LISTED_TOTALS), (row) => row + 1),
    },
  }));
  return { reading: { ...file, tables: stored }, grids };
}

/** Counted from one, as a spreadsheet shows them. */
function rowNumbers(sheetRows: Int32Array): Values {
  const numbers = new Float64Array(sheetRows);
  for (let at = 0; at < numbers.length; at++) numbers[at]!++;
  return { form: 'decimal', numbers, scale: 0 };
}
