import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Catalog } from '@app/analyst/catalog.js';
import { runTool } from '@app/analyst/tools/toolbox.js';
import { Workbench } from '@app/analyst/workbench.js';
import { runQuery } from '@app/compute/sql/run-query.js';
import { readIntoParquet } from '@app/files/reading/read-into-parquet.js';
import { expect } from '@jest/globals';
import { scratchFolder } from './storage.js';

/** Reads CSV lines as an upload would. */
export async function catalogOf(lines: string[]) {
  const outputFolder = scratchFolder();
  const [name, path] = ['data.csv', join(outputFolder, 'data.csv')];
  writeFileSync(path, lines.join('\n'));
  const { reading } = await readIntoParquet({ path, name, corrections: { tables: [] }, outputFolder });
  const tables = reading.tables.map((table) => ({
    ...table,
    totals: undefined,
    parquetPath: join(outputFolder, table.parquet),
  }));
  return new Catalog([{ name, notes: [], tables } as any], null);
}

/** Runs a tool on real DuckDB, with no server, and fails if a figure of its reply has no source. */
export async function useTool(catalog: Catalog, name: string, input: any, language = 'en') {
  const task: any = { language, once: (_key, work) => work() };
  const runner: any = { run: (job) => runQuery({ ...job, memoryMb: 1024 }) };
  const bench = new Workbench('', catalog, task, runner);
  const reply = await runTool({ name, input }, bench);
  const unverified = (await bench.check(reply)).filter(({ verified }) => !verified);
  expect(
    unverified.map(({ text, offset }) => `${text} in: ${reply.slice(Math.max(0, offset - 60), offset + 40)}`),
  ).toEqual([]);
  return { reply, results: bench.results, rows: bench.results[0]!.rows };
}
