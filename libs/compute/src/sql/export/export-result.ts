import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { sqlString } from '@app/core';
import type { DuckDBResult } from '@duckdb/node-api';
import { withLockedDatabase } from '../locked-database.js';
import type { ExportJob } from '../query.js';
import { type Batches, type FileCell, fromEngine, fromPlain } from './cells.js';
import { csvText } from './csv.js';
import { incomplete, tooLargeForSheet, tooLargeToDownload } from './export-errors.js';
import { sheetXml, workbookParts } from './xlsx.js';
import { writeZip } from './zip.js';

// A cell takes at least one byte of a CSV, so every cell of a 50 MB one fits.
const MAX_CELLS = 60_000_000;
const MAX_GIGABYTES = 3;
const SHEET = { rows: 1_048_575, columns: 16_384 };

/** Writes a whole result to a file, a few thousand rows at a time. */
export async function exportResult(job: ExportJob): Promise<null> {
  const { content, rowCount, headers, format } = job;
  if (rowCount * headers.length > MAX_CELLS) throw tooLargeToDownload(MAX_CELLS, MAX_GIGABYTES);
  if (format === 'xlsx' && (rowCount > SHEET.rows || headers.length > SHEET.columns))
    throw tooLargeForSheet(rowCount, headers.length);

  if ('rows' in content) await write(job, [fromPlain(content.rows)]);
  else {
    await withLockedDatabase({ ...content, memoryMb: job.memoryMb }, async ({ connection }) =>
      write(job, batchesOf(await connection.stream(`FROM query(${sqlString(content.sql)})`), rowCount)),
    );
  }
  return null;
}

/** The driver ends a stream that fails halfway as if it were complete, so the rows are counted. */
async function* batchesOf(result: DuckDBResult, expected: number): AsyncGenerator<FileCell[][]> {
  let count = 0;
  for await (const rows of result.yieldRows()) {
    count += rows.length;
    yield rows.map((values) => values.map(fromEngine));
  }
  if (count !== expected) throw incomplete(count, expected);
}

function write({ path, format, headers, rowCount, sheetName }: ExportJob, batches: Batches): Promise<void> {
  if (format === 'csv') return pipeline(capped(csvText(headers, batches)), createWriteStream(path));
  return writeZip(path, workbookParts(sheetName, capped(sheetXml(headers, rowCount, batches))));
}

async function* capped(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let bytes = 0;
  for await (const text of texts) {
    bytes += Buffer.byteLength(text);
    if (bytes > MAX_GIGABYTES * 2 ** 30) throw tooLargeToDownload(MAX_CELLS, MAX_GIGABYTES);
    yield text;
  }
}
