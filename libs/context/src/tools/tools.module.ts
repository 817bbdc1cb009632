import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { ContextsModule } from '../contexts/contexts.module.js';
import { PermissionsModule } from '../permissions/permissions.module.js';
import { SubscriptionsModule } from '../subscriptions/subscriptions.module.js';
import { ContextTools } from './context-tools.js';
import { ContextResources } from './context.resources.js';

@Module({
  imports: [ContextsModule, PermissionsModule, SubscriptionsModule, TasksModule],
  providers: [ContextResources, ContextTools],
})
export class ToolsModule {}
