import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Settings } from '@app/config';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import type { StoredFile } from './files.entity.js';

const ABANDONED_AFTER_MS = 3_600_000;

export type FileLocation = Pick<StoredFile, 'ownerId' | 'folder'>;

export const incomingFolder = ({ dataDir }: Settings): string => join(dataDir, 'incoming');

/**
 * Each file has a folder, DATA_DIR/users/{id}/{random}/, with its original and its readings.
 * A folder is filled under DATA_DIR/incoming/ and then renamed, so it is whole or it is not there.
 */
@Injectable()
export class FileFolders implements OnModuleInit {
  private readonly incoming: string;

  constructor(private readonly settings: Settings) {
    this.incoming = incomingFolder(settings);
  }

  async onModuleInit(): Promise<void> {
    await mkdir(this.incoming, { recursive: true });
    await this.sweep();
    setInterval(
      () => void this.sweep().catch((error: unknown) => Logger.error(error)),
      ABANDONED_AFTER_MS,
    ).unref();
  }

  /** Clears what a crash left behind. Anything recent may still be in use. */
  private async sweep(): Promise<void> {
    for (const name of await readdir(this.incoming)) {
      const path = join(this.incoming, name);
      const modified = await stat(path).then(({ mtimeMs }) => mtimeMs, Date.now);
      if (Date.now() - modified > ABANDONED_AFTER_MS) await rm(path, { recursive: true, force: true });
    }
  }

  pathOf({ ownerId, folder }: FileLocation): string {
    return join(this.settings.dataDir, 'users', String(ownerId), folder);
  }

  /** Lends the path of a temporary file or folder for as long as `work` takes. */
  async withScratch<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
    const path = join(this.incoming, randomUUID());
    try {
      return await work(path);
    } finally {
      await rm(path, { recursive: true, force: true });
    }
  }

  /** Makes the folder `target` through `fill`, and returns once it is in place and on the disk. */
  create<Result>(target: string, fill: (draft: string) => Promise<Result>): Promise<Result> {
    return this.withScratch(async (draft) => {
      await mkdir(draft);
      const result = await fill(draft);
      await flush(draft);
      await mkdir(dirname(target), { recursive: true });
      await rename(draft, target);
      return result;
    });
  }
}

async function flush(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = await open(join(entry.parentPath, entry.name), 'r+');
    await file.sync().finally(() => file.close());
  }
}
