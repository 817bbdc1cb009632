import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ABANDONED_AFTER_MS, PurgeRegistry, removeAll, removeUntouched } from '@app/core';
import { Injectable, Logger } from '@nestjs/common';
import { FileFolders, type FileLocation } from './file-folders.service.js';
import { FilesStore } from './files.store.js';

/** A file's folder, or that of one further reading within it. */
type Place = FileLocation & { reading?: string };

const MARK = /^placing\.(\d+)\.([\w-]+)(?:\.([\w-]+))?$/;

const markOf = ({ ownerId, folder, reading }: Place): string =>
  ['placing', ownerId, folder, ...(reading ? [reading] : [])].join('.');

/**
 * A folder is put in place before its row is stored, and a mark in incoming/ names it in between. Only a marked
 * folder is ever removed for want of a row, so a server that is started on the wrong database destroys nothing.
 */
@Injectable()
export class Placements {
  private readonly logger = new Logger(Placements.name);

  constructor(
    purges: PurgeRegistry,
    private readonly folders: FileFolders,
    private readonly store: FilesStore,
  ) {
    purges.register({ name: 'abandoned uploads', run: () => this.sweep() });
  }

  async keep<Result>(draft: string, place: Place, storeRow: () => Promise<Result>): Promise<Result> {
    const mark = join(this.folders.incoming, markOf(place));
    await writeFile(mark, '');
    let result: Result;
    try {
      await this.folders.place(draft, this.pathOf(place));
      result = await storeRow();
    } catch (error) {
      // If the database cannot say whether the row was stored, the mark stays for the sweep.
      await this.removeUnlessStored(place).then(
        () => removeAll(mark),
        (cause: unknown) => this.logger.warn(cause),
      );
      throw error;
    }
    await removeAll(mark);
    return result;
  }

  private sweep(): Promise<number> {
    return removeUntouched(this.folders.incoming, ABANDONED_AFTER_MS, async (name) => {
      const [, ownerId, folder, reading] = MARK.exec(name) ?? [];
      if (folder) await this.removeUnlessStored({ ownerId: Number(ownerId), folder, reading });
      return true;
    });
  }

  private async removeUnlessStored({ reading, ...location }: Place): Promise<void> {
    if (!(await this.store.refersTo(location, reading)))
      await removeAll(this.pathOf({ ...location, reading }));
  }

  private pathOf(place: Place): string {
    return join(this.folders.pathOf(place), place.reading ?? '');
  }
}
