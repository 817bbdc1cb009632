import { AccountsModule } from '@app/accounts';
import { DatabaseModule } from '@app/database';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { NovaModule } from '../nova/nova.module.js';
import { ConnectionController } from './connection.controller.js';
import { SealedConnection } from './connection.entity.js';
import { Connections } from './connections.service.js';
import { ConnectionsStore } from './connections.store.js';
import { ExtensionController } from './extension.controller.js';
import { PortalCheck } from './portal-check.service.js';
import { StoredLogins } from './stored-logins.service.js';

@Module({
  imports: [
    AccountsModule,
    DatabaseModule,
    NovaModule,
    TasksModule,
    TypeOrmModule.forFeature([SealedConnection]),
  ],
  controllers: [ConnectionController, ExtensionController],
  providers: [Connections, ConnectionsStore, PortalCheck, StoredLogins],
  exports: [Connections],
})
export class ConnectionModule {}
