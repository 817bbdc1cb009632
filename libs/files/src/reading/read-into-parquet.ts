import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readSpreadsheet } from '@app/sheets';
import { DuckDBInstance } from '@duckdb/node-api';
import type { ReadJob, StoredReading, StoredTable } from '../stored-reading.contract.js';
import { describeParquet } from './describe-parquet.js';
import { writeParquet } from './write-parquet.js';

// With one thread, a sum of floats comes out the same every time.
const DUCKDB_SETTINGS = { threads: '1', temp_directory: '', autoinstall_known_extensions: 'false' };

export async function readIntoParquet({ path, name, outputFolder }: ReadJob): Promise<StoredReading> {
  const { tables, ...file } = await readSpreadsheet(await readFile(path), name);
  const instance = await DuckDBInstance.create(':memory:', DUCKDB_SETTINGS);
  const connection = await instance.connect();
  try {
    const stored: StoredTable[] = [];
    for (const [index, table] of tables.entries()) {
      const parquet = `table-${index + 1}.parquet`;
      const target = join(outputFolder, parquet);
      await writeParquet(connection, table, target);
      stored.push({ ...table, ...(await describeParquet(connection, table.columns, target)), parquet });
    }
    return { ...file, tables: stored };
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
