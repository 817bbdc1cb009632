import { AccountsModule } from '@app/accounts';
import { DatabaseModule } from '@app/database';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalogue } from './catalogue.service.js';
import { Forms2025 } from './forms-2025.service.js';
import { Leg2025 } from './leg-2025.service.js';
import { Leg2026 } from './leg-2026.service.js';
import { McpController } from './mcp.controller.js';
import { StoredNote } from './relay.entity.js';
import { Relay } from './relay.store.js';
import { ResourceUpdates } from './resource-updates.service.js';
import { Seals } from './seals.service.js';
import { Sessions2025 } from './sessions-2025.service.js';
import { ToolCalls } from './tool-calls.service.js';
import { Tools } from './tools.service.js';

@Module({
  imports: [AccountsModule, DatabaseModule, TasksModule, TypeOrmModule.forFeature([StoredNote])],
  controllers: [McpController],
  providers: [
    Catalogue,
    Forms2025,
    Leg2025,
    Leg2026,
    Relay,
    ResourceUpdates,
    Seals,
    Sessions2025,
    ToolCalls,
    Tools,
  ],
})
export class McpServerModule {}
