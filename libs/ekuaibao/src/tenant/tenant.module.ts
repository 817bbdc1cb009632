import { AccountsModule } from '@app/accounts';
import { DatabaseModule } from '@app/database';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ApiModule } from '../api/api.module.js';
import { Cities } from './cities.service.js';
import { Copies } from './copies.service.js';
import { Directories } from './directories.service.js';
import { Employees } from './employees.service.js';
import { GetTemplateFields } from './get-template-fields.capability.js';
import { LinkController } from './link.controller.js';
import { StoredChange } from './template-change.entity.js';
import { TemplateChanges } from './template-changes.service.js';
import { TemplateChangesStore } from './template-changes.store.js';
import { Templates } from './templates.service.js';
import { TenantCheck } from './tenant.check.js';
import { TenantController } from './tenant.controller.js';

const services = [Directories, Employees, TemplateChanges, Templates];

@Module({
  imports: [AccountsModule, ApiModule, DatabaseModule, TasksModule, TypeOrmModule.forFeature([StoredChange])],
  controllers: [LinkController, TenantController],
  providers: [...services, Cities, Copies, GetTemplateFields, TemplateChangesStore, TenantCheck],
  exports: [...services, ApiModule],
})
export class TenantModule {}
