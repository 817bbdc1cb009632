import { AccountsModule } from '@app/accounts';
import { DatabaseModule } from '@app/database';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Grant } from './grant.entity.js';
import { GrantsStore } from './grants.store.js';
import { PermissionsController } from './permissions.controller.js';
import { Permissions } from './permissions.service.js';

@Module({
  imports: [AccountsModule, DatabaseModule, TasksModule, TypeOrmModule.forFeature([Grant])],
  controllers: [PermissionsController],
  providers: [GrantsStore, Permissions],
  exports: [Permissions],
})
export class PermissionsModule {}
