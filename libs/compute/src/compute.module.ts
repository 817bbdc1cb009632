import { JournalModule } from '@app/journal';
import { Module } from '@nestjs/common';
import { SqlRunner } from './sql-runner.service.js';

@Module({ imports: [JournalModule], providers: [SqlRunner], exports: [SqlRunner] })
export class ComputeModule {}
