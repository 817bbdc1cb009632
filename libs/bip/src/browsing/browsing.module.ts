import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { ConnectionModule } from '../connection/connection.module.js';
import { ListBipResources, QueryBip } from './browsing.capability.js';
import { BrowsingController } from './browsing.controller.js';

@Module({
  imports: [ConnectionModule, TasksModule],
  controllers: [BrowsingController],
  providers: [ListBipResources, QueryBip],
})
export class BrowsingModule {}
