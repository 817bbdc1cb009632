import { AccountsModule } from '@app/accounts';
import { Settings } from '@app/config';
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
import { BullQueue } from './queue/bull-queue.js';
import { ClaimsStore } from './queue/claims.store.js';
import { TableQueue } from './queue/table-queue.js';
import { TaskQueue } from './queue/task-queue.js';
import { TaskCensus } from './task-census.store.js';
import { TaskLogStore } from './task-log.store.js';
import { TaskOverviewStore } from './task-overview.store.js';
import { TaskPurge } from './task-purge.store.js';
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

function queueFor({ databaseUrl, tasks: { concurrency } }: Settings, claims: ClaimsStore): TaskQueue {
  return databaseUrl ? new BullQueue(claims, concurrency, databaseUrl) : new TableQueue(claims, concurrency);
}

@Module({
  imports: [
    AccountsModule,
    DatabaseModule,
    TypeOrmModule.forFeature([Task, StoredEvent, StoredStep, IdempotencyKey]),
  ],
  controllers: [OpenFormsController, TasksController],
  providers: [
    ...registries,
    ClaimsStore,
    { provide: TaskQueue, inject: [Settings, ClaimsStore], useFactory: queueFor },
    TaskCensus,
    TaskLogStore,
    TaskOverviewStore,
    TaskProvider,
    TaskPurge,
    Tasks,
    TasksStore,
    TaskWorker,
    TaskWriter,
  ],
  exports: [...registries, TaskCensus, TaskPurge, Tasks, TaskWorker],
})
export class TasksModule {}
