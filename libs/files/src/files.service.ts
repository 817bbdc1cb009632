import { writeFile } from 'node:fs/promises';
import { SqlRunner } from '@app/compute';
import { type Caller, maySee, parseInput, type Viewer, withheld } from '@app/core';
import type { Corrections, ReadingNote } from '@app/sheets/reading.contract.js';
import { Injectable } from '@nestjs/common';
import { fileNotFound, filePurged, noColumns } from './file-errors.js';
import { FileFolders } from './file-folders.service.js';
import { checkedSize } from './file-reader.js';
import { fileView, readingView } from './file-views.js';
import { type FileDetail, fileNameSchema, type FileView } from './files.contract.js';
import type { FileReading, StoredFile } from './files.entity.js';
import { FilesStore } from './files.store.js';
import { cellsOf, type GivenTable, layoutOf } from './given-table.js';
import { isEmpty, Offers } from './offers/offers.service.js';
import { Readings } from './readings.service.js';
import { StorageLimit } from './storage-limit.service.js';
import type { StoredContent, StoredTable } from './stored-reading.contract.js';

export interface NewFile {
  /** Where the content is now. It is copied. */
  path: string;
  name: string;
  internalOnly: boolean;
  corrections?: Corrections;
}

/** One reading of one file. */
export interface FileVersion {
  id: number;
  version: number;
}

type Located<Content> = Content & { parquetPath: string };

export interface OpenTable extends Located<StoredTable> {
  totals?: Located<NonNullable<StoredTable['totals']>>;
}

export interface OpenFile extends FileVersion {
  name: string;
  notes: ReadingNote[];
  tables: OpenTable[];
}

@Injectable()
export class Files {
  constructor(
    private readonly store: FilesStore,
    private readonly readings: Readings,
    private readonly offers: Offers,
    private readonly folders: FileFolders,
    private readonly runner: SqlRunner,
    private readonly limit: StorageLimit,
  ) {}

  async add(caller: Caller, added: NewFile): Promise<FileDetail> {
    const { path, name, internalOnly, corrections = { tables: [] } } = added;
    const size = await checkedSize(path);
    const { userId } = caller;
    await this.limit.check(userId, size);
    const file = await this.readings.first(userId, { name, path, corrections }, (location, reading) => {
      const facts = { ...location, name, size, internalOnly, uploadedAt: Date.now(), deletedAt: null };
      return this.limit.admit(userId, size, () => this.store.add(facts, reading));
    });
    return this.describe(file, await this.store.reading(file.id), caller);
  }

  addBytes(caller: Caller, name: string, bytes: Buffer): Promise<FileDetail> {
    return this.folders.withScratch(async (path) => {
      await writeFile(path, bytes, { mode: 0o600 });
      return this.add(caller, { path, name, internalOnly: false });
    });
  }

  /** Writes the rows to a workbook, which is then read like any upload. */
  async addTable(caller: Caller, table: GivenTable, { internalOnly = false } = {}): Promise<FileDetail> {
    const { columns: headers } = table;
    if (headers.length === 0) throw noColumns();
    const sheetName = parseInput(fileNameSchema, table.name);
    const rows = cellsOf(table);
    const corrections = { tables: [layoutOf(sheetName, headers.length, rows)] };
    return this.folders.withScratch(async (path) => {
      await this.runner.writeFile({
        content: { rows },
        headers,
        rowCount: rows.length,
        format: 'xlsx',
        sheetName,
        path,
      });
      return this.add(caller, { path, name: `${sheetName}.xlsx`, internalOnly, corrections });
    });
  }

  /** Reads the original again. Earlier versions stay as they are, for the tasks and answers that use them. */
  async correct(caller: Caller, id: number, corrections: Corrections): Promise<FileDetail> {
    const file = await this.existing(caller, id);
    const reading = await this.readings.again(file, corrections, (next) => this.store.addReading(id, next));
    return this.describe(file, reading, caller);
  }

  async list(viewer: Viewer): Promise<FileView[]> {
    const files = (await this.store.list(viewer.userId)).filter((file) => maySee(viewer, file.internalOnly));
    return Promise.all(
      files.map(async (file) => fileView(file, (await this.store.reading(file.id)).content)),
    );
  }

  /** As `list`, at a fraction of its cost. */
  async latestVersions(viewer: Viewer): Promise<FileVersion[]> {
    const versions = await this.store.latestVersions(viewer.userId);
    const internalFiles = await this.internalOnlyIds(viewer.userId);
    return versions.filter(({ id }) => maySee(viewer, internalFiles.has(id)));
  }

  async detail(caller: Caller, id: number): Promise<FileDetail> {
    return this.describe(await this.existing(caller, id), await this.store.reading(id), caller);
  }

  /** The latest readings, for new work. */
  async openLatest(viewer: Viewer, ids: number[]): Promise<OpenFile[]> {
    const files: OpenFile[] = [];
    for (const id of new Set(ids)) files.push(await this.open(await this.existing(viewer, id)));
    return files;
  }

  /** The reading that a task began with, even if the file has been deleted since, until it is purged. */
  async openVersion(ownerId: number, { id, version }: FileVersion): Promise<OpenFile> {
    const file = await this.store.find(ownerId, id);
    if (!file) throw fileNotFound();
    if (file.purgedAt !== null) throw filePurged(file.name);
    return this.open(file, version);
  }

  /** A file keeps its name when it is deleted, and when it is purged. */
  async nameOf(ownerId: number, id: number): Promise<string> {
    const file = await this.store.find(ownerId, id);
    if (!file) throw fileNotFound();
    return file.name;
  }

  /** Includes deleted files, since what was made from them keeps the mark. */
  async internalOnlyIds(ownerId: number): Promise<Set<number>> {
    return new Set((await this.store.listInternalOnly(ownerId)).map(({ id }) => id));
  }

  async markInternalOnly(ownerId: number, id: number): Promise<void> {
    await this.existing({ userId: ownerId }, id);
    await this.store.update(id, { internalOnly: true });
  }

  async remove(ownerId: number, id: number): Promise<void> {
    await this.existing({ userId: ownerId }, id);
    await this.store.markDeleted(id);
  }

  private async describe(file: StoredFile, reading: FileReading, caller: Caller): Promise<FileDetail> {
    const { version, corrections, content } = reading;
    const result = { reading: content, grids: await this.readings.gridsOf(file, reading) };
    return {
      ...fileView(file, content),
      reader: content.reader,
      merge_count: content.mergeCount,
      version,
      corrections,
      offer: isEmpty(corrections) ? await this.offers.find(file, result, caller) : undefined,
      ...readingView(file.name, result, caller.language),
    };
  }

  private async open(file: StoredFile, wanted?: number): Promise<OpenFile> {
    const reading = await this.store.reading(file.id, wanted);
    const { version, content } = reading;
    const locate = <Content extends StoredContent>(table: Content): Located<Content> => ({
      ...table,
      parquetPath: this.readings.pathOf(file, reading, table.parquet),
    });
    const tables = content.tables.map((table) => ({
      ...locate(table),
      totals: table.totals && locate(table.totals),
    }));
    return { id: file.id, version, name: file.name, notes: content.notes, tables };
  }

  private async existing(viewer: Viewer, id: number): Promise<StoredFile> {
    const file = await this.store.find(viewer.userId, id);
    if (!file || file.deletedAt !== null) throw fileNotFound();
    if (!maySee(viewer, file.internalOnly)) throw withheld();
    return file;
  }
}
