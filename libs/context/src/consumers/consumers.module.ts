import { LlmModule } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { ContextsModule } from '../contexts/contexts.module.js';
import { GatheringModule } from '../gathering/gathering.module.js';
import { PermissionsModule } from '../permissions/permissions.module.js';
import { ProtocolModule } from '../protocol/protocol.module.js';
import { Consumers } from './consumers.service.js';
import { ProjectConsumer } from './project.consumer.js';

@Module({
  imports: [ContextsModule, GatheringModule, LlmModule, PermissionsModule, ProtocolModule, TasksModule],
  providers: [Consumers, ProjectConsumer],
})
export class ConsumersModule {}
