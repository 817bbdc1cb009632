import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Settings } from '@app/config';
import { withScratch } from '@app/core';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { StoredFile } from './files.entity.js';

export type FileLocation = Pick<StoredFile, 'ownerId' | 'folder'>;

export const incomingFolder = ({ dataDir }: Settings): string => join(dataDir, 'incoming');

/**
 * Each file has a folder, DATA_DIR/users/{id}/{random}/, with its original and its readings.
 * All that is kept is drafted under DATA_DIR/incoming/ and then renamed, so it is whole or it is not there.
 */
@Injectable()
export class FileFolders implements OnModuleInit {
  readonly incoming: string;

  constructor(private readonly settings: Settings) {
    this.incoming = incomingFolder(settings);
  }

  async onModuleInit(): Promise<void> {
    await mkdir(this.incoming, { recursive: true });
  }

  pathOf({ ownerId, folder }: FileLocation): string {
    return join(this.settings.dataDir, 'users', String(ownerId), folder);
  }

  /** Lends the path of a temporary file or folder for as long as `work` takes. */
  withScratch<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
    return withScratch(join(this.incoming, randomUUID()), work);
  }

  /** Moves a finished scratch file or folder to `target`, and returns once it is there on the disk. */
  async place(draft: string, target: string): Promise<void> {
    await flushAll(draft);
    const firstMade = await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await rename(draft, target);
    // A name is on the disk once the folder that holds it is.
    for (let named = target; ; named = dirname(named)) {
      await flushFolder(dirname(named));
      if (named.length <= (firstMade ?? target).length) return;
    }
  }
}

async function flushAll(path: string): Promise<void> {
  if ((await stat(path)).isFile()) return flush(path, 'r+');
  for (const name of await readdir(path)) await flushAll(join(path, name));
  await flushFolder(path);
}

/** Windows and some network file systems cannot, and see to their folders themselves. */
function flushFolder(path: string): Promise<void> {
  return flush(path, 'r').catch((error: NodeJS.ErrnoException) => {
    if (!['EINVAL', 'EISDIR', 'ENOTSUP', 'EPERM'].includes(error.code ?? '')) throw error;
  });
}

async function flush(path: string, flags: string): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}
