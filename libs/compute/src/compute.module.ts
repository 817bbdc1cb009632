import { JournalModule } from '@app/journal';
import { Module } from '@nestjs/common';
import { PythonRunner } from './python-runner.service.js';
import { SqlRunner } from './sql-runner.service.js';

@Module({
  imports: [JournalModule],
  providers: [PythonRunner, SqlRunner],
  exports: [PythonRunner, SqlRunner],
})
export class ComputeModule {}
