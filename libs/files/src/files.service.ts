import { chmod, copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Caller } from '@app/core';
import type { ReadingNote } from '@app/sheets/reading.contract.js';
import { Injectable } from '@nestjs/common';
import { fileNotFound } from './file-errors.js';
import { FileFolders, ORIGINAL, readingFolder } from './file-folders.service.js';
import { checkedSize, FileReader } from './file-reader.js';
import { fileDetail, fileView } from './file-views.js';
import type { FileDetail, FileView } from './files.contract.js';
import type { StoredFile } from './files.entity.js';
import { FilesStore } from './files.store.js';
import type { StoredTable } from './stored-reading.contract.js';

export interface NewFile {
  /** Where the content is now. It is copied. */
  path: string;
  name: string;
  internalOnly: boolean;
}

/** One reading of one file. */
export interface FileVersion {
  id: number;
  version: number;
}

export interface OpenFile extends FileVersion {
  name: string;
  notes: ReadingNote[];
  tables: (StoredTable & { parquetPath: string })[];
}

@Injectable()
export class Files {
  constructor(
    private readonly store: FilesStore,
    private readonly folders: FileFolders,
    private readonly reader: FileReader,
  ) {}

  async add({ userId, language }: Caller, { path, name, internalOnly }: NewFile): Promise<FileDetail> {
    const size = await checkedSize(path);
    const version = 1;
    const [location, content] = await this.folders.create(userId, async (folder) => {
      const job = { name, path: join(folder, ORIGINAL), outputFolder: join(folder, readingFolder(version)) };
      await copyFile(path, job.path);
      await chmod(job.path, 0o600);
      await mkdir(job.outputFolder);
      return this.reader.read(job);
    });
    const file = { ...location, name, size, internalOnly, uploadedAt: Date.now(), deletedAt: null };
    return fileDetail(await this.store.add(file, { version, content }), content, language);
  }

  async list(ownerId: number): Promise<FileView[]> {
    const files = await this.store.list(ownerId);
    return Promise.all(
      files.map(async (file) => fileView(file, (await this.store.reading(file.id)).content)),
    );
  }

  async detail({ userId, language }: Caller, id: number): Promise<FileDetail> {
    const file = await this.existing(userId, id);
    return fileDetail(file, (await this.store.reading(id)).content, language);
  }

  /** The latest reading, for new work. */
  async openLatest(ownerId: number, id: number): Promise<OpenFile> {
    return this.open(await this.existing(ownerId, id));
  }

  /** The reading that a task began with, even if the file has been deleted since. */
  async openVersion(ownerId: number, { id, version }: FileVersion): Promise<OpenFile> {
    const file = await this.store.find(ownerId, id);
    if (!file) throw fileNotFound();
    return this.open(file, version);
  }

  /** Includes deleted files, since what was made from them keeps the mark. */
  async internalOnlyIds(ownerId: number): Promise<Set<number>> {
    return new Set((await this.store.listInternalOnly(ownerId)).map(({ id }) => id));
  }

  async markInternalOnly(ownerId: number, id: number): Promise<void> {
    await this.existing(ownerId, id);
    await this.store.update(id, { internalOnly: true });
  }

  async remove(ownerId: number, id: number): Promise<void> {
    await this.existing(ownerId, id);
    await this.store.update(id, { deletedAt: Date.now() });
  }

  private async open(file: StoredFile, wanted?: number): Promise<OpenFile> {
    const { version, content } = await this.store.reading(file.id, wanted);
    const folder = join(this.folders.pathOf(file), readingFolder(version));
    const tables = content.tables.map((table) => ({ ...table, parquetPath: join(folder, table.parquet) }));
    return { id: file.id, version, name: file.name, notes: content.notes, tables };
  }

  private async existing(ownerId: number, id: number): Promise<StoredFile> {
    const file = await this.store.find(ownerId, id);
    if (!file || file.deletedAt !== null) throw fileNotFound();
    return file;
  }
}
