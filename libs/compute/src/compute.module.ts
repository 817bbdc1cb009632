import { DatabaseModule } from '@app/database';
import { JournalModule } from '@app/journal';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { PythonRunner } from './python-runner.service.js';
import { QueryHistory } from './query-history.store.js';
import { QueryRun } from './query-run.entity.js';
import { SqlRunner } from './sql-runner.service.js';

@Module({
  imports: [DatabaseModule, JournalModule, TypeOrmModule.forFeature([QueryRun])],
  providers: [PythonRunner, QueryHistory, SqlRunner],
  exports: [PythonRunner, QueryHistory, SqlRunner],
})
export class ComputeModule {}
