import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import type { Settings } from '@app/config';
import { removeAll } from '@app/core';
import { checkReadable, checkVacant, loadSnapshot } from '@app/database';
import { dataFiles, DRAFTS } from './data-files.js';
import { FILES, type Summary } from './layout.js';
import { pathsUnder, unpack, type Unpacked } from './unpack.js';
import { UnpackedTables } from './unpacked-tables.js';

const DRAFT_PREFIX = 'restore-';

/**
 * Unpacks and checks the whole backup, loads its rows, moves its files into place, and only then commits.
 * A restore that dies sooner leaves no more than files of this backup, which the next one accepts.
 */
export function restore(settings: Settings, input: Readable): Promise<Summary> {
  return withDraftFolder(settings, async (folder) => {
    const unpacked = await unpack(input, folder, (format) => checkReadable(settings, format));
    await checkNoOtherFiles(settings.dataDir, unpacked);

    const { format, migrations, created_at, counters } = unpacked.manifest;
    const files = pathsUnder(FILES, unpacked);
    const tables = new UnpackedTables(unpacked, { takesNul: !settings.databaseUrl });
    await loadSnapshot(settings, {
      snapshot: { format: migrations, counters, tables: tables.all() },
      scratchFolder: folder,
      beforeCommit: () => moveFiles(files, join(folder, FILES), settings.dataDir),
    });
    return { format, created_at, rows: tables.rows, files: files.length, warnings: [...tables.warnings] };
  });
}

/** Lends a folder on the disk of DATA_DIR, if the installation is vacant. */
async function withDraftFolder<Result>(
  settings: Settings,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const drafts = join(settings.dataDir, DRAFTS);
  const firstMade = await mkdir(drafts, { recursive: true, mode: 0o700 });
  try {
    await checkVacant(settings);
    for (const name of await readdir(drafts)) {
      if (name.startsWith(DRAFT_PREFIX)) await removeAll(join(drafts, name));
    }
    const folder = await mkdtemp(join(drafts, DRAFT_PREFIX));
    return await work(folder).finally(() => removeAll(folder));
  } finally {
    // Only a folder that is empty can be removed in this way.
    for (let made = drafts; firstMade && made.startsWith(firstMade); made = dirname(made)) {
      await rmdir(made).catch(() => undefined);
    }
  }
}

async function checkNoOtherFiles(dataDir: string, { checksums }: Unpacked): Promise<void> {
  for await (const path of dataFiles(dataDir)) {
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(join(dataDir, path))) hash.update(chunk as Buffer);
    if (hash.digest('hex') === checksums.get(FILES + path)) continue;
    throw new Error(
      `${dataDir} already has data that is not in the backup, such as ${path}. Nothing was changed. ` +
        'Restore into an empty folder, or move that away first.',
    );
  }
}

async function moveFiles(paths: string[], from: string, to: string): Promise<void> {
  for (const path of paths) {
    await mkdir(dirname(join(to, path)), { recursive: true, mode: 0o700 });
    await rename(join(from, path), join(to, path));
  }
}
