import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { FileReading, StoredFile } from './files.entity.js';

@Injectable()
export class FilesStore {
  constructor(private readonly database: Database) {}

  add(file: Omit<StoredFile, 'id'>, reading: Omit<FileReading, 'fileId'>): Promise<StoredFile> {
    return this.database.transaction(async (db) => {
      const stored = await db.save(StoredFile, file);
      await db.insert(FileReading, { ...reading, fileId: stored.id });
      return stored;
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

  listInternalOnly(ownerId: number): Promise<StoredFile[]> {
    return this.database.run((db) => db.findBy(StoredFile, { ownerId, internalOnly: true }));
  }

  /** The latest one, unless a version is named. */
  reading(fileId: number, version?: number): Promise<FileReading> {
    const where = version === undefined ? { fileId } : { fileId, version };
    return this.database.run((db) => db.findOneOrFail(FileReading, { where, order: { version: 'DESC' } }));
  }

  async update(id: number, change: Partial<StoredFile>): Promise<void> {
    await this.database.run((db) => db.update(StoredFile, { id }, change));
  }
}
