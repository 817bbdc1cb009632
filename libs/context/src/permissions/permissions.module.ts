import { AccountsModule } from '@app/accounts';
import { AuditModule } from '@app/audit';
import { DatabaseModule } from '@app/database';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Grant } from './grant.entity.js';
import { GrantsStore } from './grants.store.js';
import { PermissionsController } from './permissions.controller.js';
import { Permissions } from './permissions.service.js';

@Module({
  imports: [AccountsModule, AuditModule, DatabaseModule, TasksModule, TypeOrmModule.forFeature([Grant])],
  controllers: [PermissionsController],
  providers: [GrantsStore, Permissions],
  exports: [Permissions],
})
export class PermissionsModule {}
