import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '@app/config';
import { inspectDatabase, loadSnapshot, withSnapshot } from '@app/database';
import { redact } from '@app/journal';
import type { Findings } from './settings-findings.js';
import { examineUploads } from './uploads.js';

/** All that the registered checks read. */
const TABLES = ['users', 'stored_values', 'bip_connections'];
const KEY_FILE = 'bip.key';

export const WITHOUT_DATA: Findings[number] = {
  status: 'skipped',
  text: 'The checks below see no stored data: no users, portal logins or choice of model.',
};

/** Checks the database, and copies what the other checks read into `scratch`, where they can change nothing real. */
export async function examineDatabase(real: Settings, scratch: Settings, dataDir: string): Promise<Findings> {
  const name = real.databaseUrl ? 'PostgreSQL' : 'SQLite';
  try {
    const found = await inspectDatabase(real);
    if (!found)
      return [{ status: 'ok', text: `${name} holds no data yet. The first start makes the tables.` }];

    const ofUploads = await withSnapshot(real, async (whole) => {
      await loadSnapshot(scratch, {
        snapshot: { ...whole, tables: whole.tables.filter((table) => TABLES.includes(table.name)) },
        scratchFolder: scratch.dataDir,
        beforeCommit: () => Promise.resolve(),
      });
      return examineUploads(whole, dataDir);
    });
    const { format, latestFormat } = found;
    return [
      format === latestFormat
        ? { status: 'ok', text: `${name} answers, and its data has the current format, ${format}.` }
        : {
            status: 'warning',
            text: `${name} has data of format ${format}, which the next start brings up to ${latestFormat}. Run \`atrium backup\` first.`,
          },
      ...ofUploads,
    ];
  } catch (error) {
    return [{ status: 'failed', text: redact((error as Error).message, real.secrets) }, WITHOUT_DATA];
  }
}

/** Without it, the check of the college portal says that the stored logins are unreadable, as they are. */
export async function copyKeyFile(dataDir: string, scratch: Settings): Promise<void> {
  await copyFile(join(dataDir, KEY_FILE), join(scratch.dataDir, KEY_FILE)).catch(() => undefined);
}
