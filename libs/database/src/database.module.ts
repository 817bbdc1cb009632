import { Settings } from '@app/config';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { connectionOptions } from './connection.js';
import { Database } from './database.js';
import { openDatabase } from './open.js';
import { StoredValue } from './stored-value.entity.js';
import { StoredValues } from './stored-values.store.js';
import { WakeUps } from './wake-ups.js';

@Module({
  imports: [
    TypeOrmModule.forRootAsync({
      inject: [Settings],
      useFactory: (settings: Settings) => ({
        ...connectionOptions(settings),
        autoLoadEntities: true,
        toRetry: () => false,
      }),
      dataSourceFactory: (options) => openDatabase(options!),
    }),
    TypeOrmModule.forFeature([StoredValue]),
  ],
  providers: [Database, StoredValues, WakeUps],
  exports: [Database, StoredValues, WakeUps],
})
export class DatabaseModule {}
