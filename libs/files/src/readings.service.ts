import { randomUUID } from 'node:crypto';
import { chmod, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Corrections, RawGrid } from '@app/sheets/reading.contract.js';
import { Injectable } from '@nestjs/common';
import { FileFolders, type FileLocation } from './file-folders.service.js';
import { FileReader } from './file-reader.js';
import type { FileReading, StoredFile } from './files.entity.js';
import type { NewReading } from './files.store.js';
import { Placements } from './placements.service.js';
import type { ReadJob } from './stored-reading.contract.js';

const ORIGINAL = 'original';
/** The raw grids are only for people to look at, so they stay out of the rows that lists and questions load. */
const GRIDS = 'grids.json';

const newReadingFolder = (): string => `reading-${randomUUID()}`;

/** Makes the readings of a file on the disk. One stays only if `store` gives it a row. */
@Injectable()
export class Readings {
  constructor(
    private readonly folders: FileFolders,
    private readonly reader: FileReader,
    private readonly placements: Placements,
  ) {}

  /** Keeps a copy of `source` as a new file's original, and reads it. */
  first<Stored>(
    ownerId: number,
    source: Omit<ReadJob, 'outputFolder'>,
    store: (location: FileLocation, reading: NewReading) => Promise<Stored>,
  ): Promise<Stored> {
    const location = { ownerId, folder: randomUUID() };
    const folder = newReadingFolder();
    return this.folders.withScratch(async (draft) => {
      const path = join(draft, ORIGINAL);
      await mkdir(draft);
      await copyFile(source.path, path);
      await chmod(path, 0o600);
      const reading = await this.read({ ...source, path, outputFolder: join(draft, folder) });
      return this.placements.keep(draft, location, () => store(location, { ...reading, folder }));
    });
  }

  again<Stored>(
    file: StoredFile,
    corrections: Corrections,
    store: (reading: NewReading) => Promise<Stored>,
  ): Promise<Stored> {
    const path = join(this.folders.pathOf(file), ORIGINAL);
    const folder = newReadingFolder();
    const place = { ownerId: file.ownerId, folder: file.folder, reading: folder };
    return this.folders.withScratch(async (draft) => {
      const reading = await this.read({ name: file.name, corrections, path, outputFolder: draft });
      return this.placements.keep(draft, place, () => store({ ...reading, folder }));
    });
  }

  async gridsOf(file: StoredFile, reading: FileReading): Promise<RawGrid[]> {
    return JSON.parse(await readFile(this.pathOf(file, reading, GRIDS), 'utf8')) as RawGrid[];
  }

  pathOf(file: StoredFile, { folder }: FileReading, name: string): string {
    return join(this.folders.pathOf(file), folder, name);
  }

  private async read(job: ReadJob): Promise<Omit<NewReading, 'folder'>> {
    await mkdir(job.outputFolder);
    const { reading, grids } = await this.reader.read(job);
    await writeFile(join(job.outputFolder, GRIDS), JSON.stringify(grids));
    return { corrections: job.corrections, content: reading, readAt: Date.now() };
  }
}
