import { ComputeModule } from '@app/compute';
import { Settings } from '@app/config';
import { DatabaseModule } from '@app/database';
import { Module } from '@nestjs/common';
import { MulterModule } from '@nestjs/platform-express';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DeletedFilesPurge } from './deleted-files.purge.js';
import { FileFolders, incomingFolder } from './file-folders.service.js';
import { FileReader } from './file-reader.js';
import { FilesController } from './files.controller.js';
import { FileReading, StoredFile } from './files.entity.js';
import { Files } from './files.service.js';
import { FilesStore } from './files.store.js';
import { Offers } from './offers/offers.service.js';
import { Placements } from './placements.service.js';
import { Readings } from './readings.service.js';
import { StorageLimit } from './storage-limit.service.js';
import { TableRows } from './table-rows.service.js';

@Module({
  imports: [
    ComputeModule,
    DatabaseModule,
    MulterModule.registerAsync({
      inject: [Settings],
      useFactory: (settings: Settings) => ({ dest: incomingFolder(settings) }),
    }),
    TypeOrmModule.forFeature([StoredFile, FileReading]),
  ],
  controllers: [FilesController],
  providers: [
    DeletedFilesPurge,
    FileFolders,
    FileReader,
    Files,
    FilesStore,
    Offers,
    Placements,
    Readings,
    StorageLimit,
    TableRows,
  ],
  exports: [FileFolders, Files, StorageLimit],
})
export class FilesModule {}
