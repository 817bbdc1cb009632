import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '@app/database';
import { originalsOf } from '../backup/data-files.js';
import type { Findings } from './settings-findings.js';

/** Finds a data folder that does not go with the database, as on a replica without the shared volume. */
export async function examineUploads({ tables }: Snapshot, dataDir: string): Promise<Findings> {
  const uploads: string[] = [];
  for await (const rows of tables.find(({ name }) => name === 'files')?.pages() ?? []) {
    uploads.push(...originalsOf(rows));
  }
  const missing = uploads.filter((path) => !existsSync(join(dataDir, path)));
  if (missing.length === 0) return [];
  const text =
    `${dataDir} lacks ${missing.length} of the database's ${uploads.length} uploads, such as ${missing[0]}. ` +
    'Give every server and worker the same DATA_DIR, on a shared volume, or take lost files from a backup.';
  return [{ status: 'failed', text }];
}
