import { AccountsModule } from '@app/accounts';
import { DatabaseModule } from '@app/database';
import { NetworkModule } from '@app/network';
import { Module } from '@nestjs/common';
import { GatheringModule } from '../gathering/gathering.module.js';
import { PermissionsModule } from '../permissions/permissions.module.js';
import { ProtocolModule } from '../protocol/protocol.module.js';
import { SocketModule } from '../socket/socket.module.js';
import { CallbackClient } from './callback.client.js';
import { Changes } from './changes.service.js';
import { Subscriptions } from './subscriptions.service.js';

@Module({
  imports: [
    AccountsModule,
    DatabaseModule,
    GatheringModule,
    NetworkModule,
    PermissionsModule,
    ProtocolModule,
    SocketModule,
  ],
  providers: [CallbackClient, Changes, Subscriptions],
  exports: [Changes],
})
export class SubscriptionsModule {}
