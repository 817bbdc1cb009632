import { AccountsModule } from '@app/accounts';
import { Module } from '@nestjs/common';
import { ProtocolModule } from '../protocol/protocol.module.js';
import { Peers } from './peers.service.js';
import { SocketRequests } from './socket-requests.service.js';
import { SocketController } from './socket.controller.js';

@Module({
  imports: [AccountsModule, ProtocolModule],
  controllers: [SocketController],
  providers: [Peers, SocketRequests],
  exports: [Peers],
})
export class SocketModule {}
