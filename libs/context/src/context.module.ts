import { Module } from '@nestjs/common';
import { CodeModule } from './code/code.module.js';
import { ConsumersModule } from './consumers/consumers.module.js';
import { ProtocolModule } from './protocol/protocol.module.js';
import { SocketModule } from './socket/socket.module.js';
import { SubscriptionsModule } from './subscriptions/subscriptions.module.js';
import { ToolsModule } from './tools/tools.module.js';

@Module({
  imports: [ProtocolModule, CodeModule, SocketModule, SubscriptionsModule, ConsumersModule, ToolsModule],
})
export class ContextModule {}
