import { type Purge, PurgeRegistry, removeAll } from '@app/core';
import { Injectable } from '@nestjs/common';
import { FileFolders } from './file-folders.service.js';
import { FilesStore } from './files.store.js';

/** A purged file keeps its row, since what was made from it keeps its name and its internal-only mark. */
@Injectable()
export class DeletedFilesPurge implements Purge {
  readonly name = 'deleted files';

  constructor(
    purges: PurgeRegistry,
    private readonly folders: FileFolders,
    private readonly store: FilesStore,
  ) {
    purges.register(this);
  }

  async run(cutoff: number): Promise<number> {
    const files = await this.store.dueForPurge(cutoff);
    // The folders go first: that works on a full disk, and after a crash the files are still due.
    for (const file of files) await removeAll(this.folders.pathOf(file));
    if (files.length > 0) await this.store.markPurged(files.map(({ id }) => id));
    return files.length;
  }
}
