import { PURGE_BATCH } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { In, IsNull, LessThan } from 'typeorm';
import { FileReading, StoredFile } from './files.entity.js';

export type NewReading = Omit<FileReading, 'fileId' | 'version'>;

@Injectable()
export class FilesStore {
  constructor(private readonly database: Database) {}

  add(file: Omit<StoredFile, 'id' | 'purgedAt'>, reading: NewReading): Promise<StoredFile> {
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

  async totalSize(ownerId: number): Promise<number> {
    return (
      (await this.database.run((db) => db.sum(StoredFile, 'size', { ownerId, deletedAt: IsNull() }))) ?? 0
    );
  }

  /** In a transaction, so that it waits for one that is storing the row. */
  refersTo({ ownerId, folder }: Pick<StoredFile, 'ownerId' | 'folder'>, reading?: string): Promise<boolean> {
    return this.database.transaction(async (db) => {
      const file = await db.findOneBy(StoredFile, { ownerId, folder });
      if (!file || !reading) return file !== null;
      return db.existsBy(FileReading, { fileId: file.id, folder: reading });
    });
  }

  /** A file waits for its owner's unfinished tasks from before its deletion, which may have pinned it. */
  dueForPurge(deletedBefore: number): Promise<StoredFile[]> {
    return this.database.run((db) =>
      db
        .createQueryBuilder(StoredFile, 'file')
        .where({ deletedAt: LessThan(deletedBefore), purgedAt: IsNull() })
        .andWhere(
          `NOT EXISTS (SELECT 1 FROM tasks WHERE tasks.owner_id = file.owner_id
             AND tasks.status IN ('running', 'input_required') AND tasks.created_at <= file.deleted_at)`,
        )
        .limit(PURGE_BATCH)
        .getMany(),
    );
  }

  markPurged(ids: number[]): Promise<void> {
    return this.database.transaction(async (db) => {
      await db.delete(FileReading, { fileId: In(ids) });
      await db.update(StoredFile, { id: In(ids) }, { purgedAt: Date.now() });
    });
  }

  async update(id: number, change: Partial<StoredFile>): Promise<void> {
    await this.database.run((db) => db.update(StoredFile, { id }, change));
  }

  /** In a transaction, so that a task which has pinned the file is older than its deletion. */
  async markDeleted(id: number): Promise<void> {
    await this.database.transaction(() => this.update(id, { deletedAt: Date.now() }));
  }
}
