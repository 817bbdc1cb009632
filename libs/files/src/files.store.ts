import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { FileReading, StoredFile } from './files.entity.js';

export type NewReading = Omit<FileReading, 'fileId' | 'version'>;

@Injectable()
export class FilesStore {
  constructor(private readonly database: Database) {}

  add(file: Omit<StoredFile, 'id'>, reading: NewReading): Promise<StoredFile> {
    return this.database.transaction(async (db) => {
      const stored = await db.save(StoredFile, file);
      await db.insert(FileReading, { ...reading, fileId: stored.id, version: 1 });
      return stored;
    });
  }

  /** Stores a reading as the file's next version. */
  addReading(fileId: number, reading: NewReading): Promise<FileReading> {
    return this.database.transaction(async (db) => {
      // This write changes nothing, but locks the file's row, so that two corrections take turns.
      await db.increment(StoredFile, { id: fileId }, 'size', 0);
      const latest = await db.maximum(FileReading, 'version', { fileId });
      const next = { ...reading, fileId, version: (latest ?? 0) + 1 };
      await db.insert(FileReading, next);
      return next;
    });
  }

  /** Finds a deleted file too. */
  find(ownerId: number, id: number): Promise<StoredFile | null> {
    return this.database.run((db) => db.findOneBy(StoredFile, { id, ownerId }));
  }

  list(ownerId: number): Promise<StoredFile[]> {
    return this.database.run((db) =>
      db.find(StoredFile, { where: { ownerId, deletedAt: IsNull() }, order: { id: 'DESC' } }),
    );
  }

  latestVersions(ownerId: number): Promise<{ id: number; version: number }[]> {
    return this.database.run((db) =>
      db
        .createQueryBuilder(StoredFile, 'file')
        .innerJoin(FileReading, 'reading', 'reading.fileId = file.id')
        .select('file.id', 'id')
        .addSelect('MAX(reading.version)', 'version')
        .where({ ownerId, deletedAt: IsNull() })
        .groupBy('file.id')
        .orderBy('file.id', 'DESC')
        .getRawMany(),
    );
  }

  listInternalOnly(ownerId: number): Promise<StoredFile[]> {
    return this.database.run((db) => db.findBy(StoredFile, { ownerId, internalOnly: true }));
  }

  /** The latest one, unless a version is named. */
  reading(fileId: number, version?: number): Promise<FileReading> {
    const where = version === undefined ? { fileId } : { fileId, version };
    return this.database.run((db) => db.findOneOrFail(FileReading, { where, order: { version: 'DESC' } }));
  }

  /** The owner's files that were ever read again, the most recently read first. */
  listReadAgain(ownerId: number): Promise<StoredFile[]> {
    return this.database.run((db) =>
      db
        .createQueryBuilder(StoredFile, 'file')
        .innerJoin(FileReading, 'reading', 'reading.fileId = file.id')
        .where({ ownerId, deletedAt: IsNull() })
        .andWhere('reading.version > 1')
        .orderBy('reading.readAt', 'DESC')
        .getMany(),
    );
  }

  async update(id: number, change: Partial<StoredFile>): Promise<void> {
    await this.database.run((db) => db.update(StoredFile, { id }, change));
  }
}
