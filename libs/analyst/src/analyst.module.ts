import { AccountsModule } from '@app/accounts';
import { ComputeModule } from '@app/compute';
import { ConversationsModule } from '@app/conversations';
import { FilesModule } from '@app/files';
import { JournalModule } from '@app/journal';
import { LlmModule } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { AnalysisRecords } from './analysis-records.service.js';
import { Analyst } from './analyst.service.js';
import { AnalyzeData } from './analyze-data.capability.js';
import { ChatController } from './chat.controller.js';

@Module({
  imports: [
    AccountsModule,
    ComputeModule,
    ConversationsModule,
    FilesModule,
    JournalModule,
    LlmModule,
    TasksModule,
  ],
  controllers: [ChatController],
  providers: [AnalysisRecords, Analyst, AnalyzeData],
})
export class AnalystModule {}
