import { Module } from '@nestjs/common';
import { CodeModule } from './code/code.module.js';
import { ConsumersModule } from './consumers/consumers.module.js';
import { DatabaseContextModule } from './database/database-context.module.js';
import { EnvironmentModule } from './environment/environment.module.js';
import { KnowledgeModule } from './knowledge/knowledge.module.js';
import { ProtocolModule } from './protocol/protocol.module.js';
import { SocketModule } from './socket/socket.module.js';
import { SubscriptionsModule } from './subscriptions/subscriptions.module.js';
import { ToolsModule } from './tools/tools.module.js';

@Module({
  imports: [
    ProtocolModule,
    CodeModule,
    DatabaseContextModule,
    KnowledgeModule,
    EnvironmentModule,
    SocketModule,
    SubscriptionsModule,
    ConsumersModule,
    ToolsModule,
  ],
})
export class ContextModule {}
