import { ComputeModule } from '@app/compute';
import { ConversationsModule } from '@app/conversations';
import { DatabaseModule } from '@app/database';
import { FilesModule } from '@app/files';
import { JournalModule } from '@app/journal';
import { LlmModule } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Answerer } from '../answering/answerer.service.js';
import { ConnectionModule } from '../connection/connection.module.js';
import { PlanningModule } from '../planning/planning.module.js';
import { AskBip } from './ask-bip.capability.js';
import { AskingController } from './asking.controller.js';
import { KeptAnswer } from './kept-answer.entity.js';
import { KeptAnswers } from './kept-answers.store.js';
import { ResultFiles } from './result-files.service.js';

@Module({
  imports: [
    ComputeModule,
    ConnectionModule,
    ConversationsModule,
    DatabaseModule,
    FilesModule,
    JournalModule,
    LlmModule,
    PlanningModule,
    TasksModule,
    TypeOrmModule.forFeature([KeptAnswer]),
  ],
  controllers: [AskingController],
  providers: [Answerer, AskBip, KeptAnswers, ResultFiles],
})
export class AskingModule {}
