import { AccountsModule } from '@app/accounts';
import { AuditModule } from '@app/audit';
import { FilesModule } from '@app/files';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TenantModule } from '../tenant/tenant.module.js';
import { GetDocumentByCode, ListMyDocuments } from './documents.capability.js';
import { DocumentsController } from './documents.controller.js';
import { Documents } from './documents.service.js';
import { Submissions } from './submissions.service.js';
import { SubmitDocument } from './submit-document.capability.js';
import { Writers } from './writers.service.js';

@Module({
  imports: [AccountsModule, AuditModule, FilesModule, TasksModule, TenantModule],
  controllers: [DocumentsController],
  providers: [Documents, GetDocumentByCode, ListMyDocuments, Submissions, SubmitDocument, Writers],
  exports: [Documents, Submissions, Writers],
})
export class DocumentsModule {}
