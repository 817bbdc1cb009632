import { AuditModule } from '@app/audit';
import { ElicitationModule } from '@app/elicitation';
import { FilesModule } from '@app/files';
import { NetworkModule } from '@app/network';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { CallServerTool } from './call-server-tool.capability.js';
import { Rounds } from './rounds.service.js';
import { ServerList } from './server-list.service.js';
import { ServersCheck } from './servers.check.js';
import { ServersController } from './servers.controller.js';

@Module({
  imports: [AuditModule, ElicitationModule, FilesModule, NetworkModule, TasksModule],
  controllers: [ServersController],
  providers: [CallServerTool, Rounds, ServerList, ServersCheck],
})
export class McpClientModule {}
