import { AccountsModule } from '@app/accounts';
import { ComputeModule } from '@app/compute';
import { ConversationsModule } from '@app/conversations';
import { FilesModule } from '@app/files';
import { JournalModule } from '@app/journal';
import { LlmModule } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { AnalysisRecords } from './analysis-records.service.js';
import { Benches } from './benches.service.js';
import { PythonModule } from './python/python.module.js';

const services = [AccountsModule, ComputeModule, ConversationsModule, FilesModule, LlmModule, TasksModule];

/** What every part of the analyst stands on. */
@Module({
  imports: [...services, JournalModule, PythonModule],
  providers: [AnalysisRecords, Benches],
  exports: [...services, AnalysisRecords, Benches],
})
export class BenchModule {}
