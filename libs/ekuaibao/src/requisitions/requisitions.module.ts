import { AuditModule } from '@app/audit';
import { DatabaseModule } from '@app/database';
import { FilesModule } from '@app/files';
import { LlmModule } from '@app/llm';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { DocumentsModule } from '../documents/documents.module.js';
import { MappingModule } from '../mapping/mapping.module.js';
import { TenantModule } from '../tenant/tenant.module.js';
import { AttachmentsController } from './attachments.controller.js';
import { Attachments } from './attachments.service.js';
import { ComputedFields } from './computed-fields.service.js';
import { CreateSmartExpense } from './create-smart-expense.capability.js';
import { Drafting } from './drafting.service.js';
import { Filing } from './filing.service.js';
import { RequisitionsController } from './requisitions.controller.js';

@Module({
  imports: [
    AuditModule,
    DatabaseModule,
    DocumentsModule,
    FilesModule,
    LlmModule,
    MappingModule,
    TasksModule,
    TenantModule,
  ],
  controllers: [AttachmentsController, RequisitionsController],
  providers: [Attachments, ComputedFields, CreateSmartExpense, Drafting, Filing],
})
export class RequisitionsModule {}
