import { AccountsModule } from '@app/accounts';
import {
  CapabilityRegistry,
  CheckRegistry,
  ContextProviderRegistry,
  KnowledgeRegistry,
  PromptRegistry,
  ResourceRegistry,
} from '@app/core';
import { DatabaseModule } from '@app/database';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { OpenFormsController } from './open-forms.controller.js';
import { TaskLogStore } from './task-log.store.js';
import { TaskOverviewStore } from './task-overview.store.js';
import { TaskWorker } from './task-worker.service.js';
import { TaskWriter } from './task-writer.service.js';
import { TaskProvider } from './task.provider.js';
import { TasksController } from './tasks.controller.js';
import { IdempotencyKey, StoredEvent, StoredStep, Task } from './tasks.entity.js';
import { Tasks } from './tasks.service.js';
import { TasksStore } from './tasks.store.js';

const registries = [
  CapabilityRegistry,
  CheckRegistry,
  ContextProviderRegistry,
  KnowledgeRegistry,
  PromptRegistry,
  ResourceRegistry,
];

@Module({
  imports: [
    AccountsModule,
    DatabaseModule,
    TypeOrmModule.forFeature([Task, StoredEvent, StoredStep, IdempotencyKey]),
  ],
  controllers: [OpenFormsController, TasksController],
  providers: [
    ...registries,
    TaskLogStore,
    TaskOverviewStore,
    TaskProvider,
    Tasks,
    TasksStore,
    TaskWorker,
    TaskWriter,
  ],
  exports: [...registries, Tasks, TaskWorker],
})
export class TasksModule {}
