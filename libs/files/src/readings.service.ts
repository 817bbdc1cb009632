import { randomUUID } from 'node:crypto';
import { chmod, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Corrections, RawGrid } from '@app/sheets/reading.contract.js';
import { Injectable } from '@nestjs/common';
import { FileFolders, type FileLocation } from './file-folders.service.js';
import { FileReader } from './file-reader.js';
import type { FileReading, StoredFile } from './files.entity.js';
import type { NewReading } from './files.store.js';
import type { ReadJob, ReadResult } from './stored-reading.contract.js';

const ORIGINAL = 'original';
/** The raw grids are only for people to look at, so they stay out of the rows that lists and questions load. */
const GRIDS = 'grids.json';

const newReadingFolder = (): string => `reading-${randomUUID()}`;

/** Makes the readings of a file on the disk. One counts only once the caller has stored it. */
@Injectable()
export class Readings {
  constructor(
    private readonly folders: FileFolders,
    private readonly reader: FileReader,
  ) {}

  /** Keeps a copy of `source` as a new file's original, and reads it. */
  async first(
    ownerId: number,
    name: string,
    source: string,
    corrections: Corrections,
  ): Promise<{ location: FileLocation; reading: NewReading }> {
    const location = { ownerId, folder: randomUUID() };
    const folder = newReadingFolder();
    const result = await this.folders.create(this.folders.pathOf(location), async (draft) => {
      const job = { name, corrections, path: join(draft, ORIGINAL), outputFolder: join(draft, folder) };
      await copyFile(source, job.path);
      await chmod(job.path, 0o600);
      await mkdir(job.outputFolder);
      return this.read(job);
    });
    return { location, reading: { folder, corrections, content: result.reading, readAt: Date.now() } };
  }

  async again(file: StoredFile, corrections: Corrections): Promise<NewReading> {
    const home = this.folders.pathOf(file);
    const folder = newReadingFolder();
    const { reading } = await this.folders.create(join(home, folder), (outputFolder) =>
      this.read({ name: file.name, corrections, path: join(home, ORIGINAL), outputFolder }),
    );
    return { folder, corrections, content: reading, readAt: Date.now() };
  }

  async gridsOf(file: StoredFile, reading: FileReading): Promise<RawGrid[]> {
    return JSON.parse(await readFile(this.pathOf(file, reading, GRIDS), 'utf8')) as RawGrid[];
  }

  pathOf(file: StoredFile, { folder }: FileReading, name: string): string {
    return join(this.folders.pathOf(file), folder, name);
  }

  private async read(job: ReadJob): Promise<ReadResult> {
    const result = await this.reader.read(job);
    await writeFile(join(job.outputFolder, GRIDS), JSON.stringify(result.grids));
    return result;
  }
}
