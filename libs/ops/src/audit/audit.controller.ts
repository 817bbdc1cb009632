import { AdminOnly } from '@app/accounts';
import {
  type AuditPage,
  auditPageSchema,
  type AuditQuery,
  auditQuerySchema,
} from '@app/audit/audit.contract.js';
import { Returns } from '@app/http';
import { Controller, Get, Query } from '@nestjs/common';
import { AuditPages } from './audit-pages.service.js';

@Controller('api/admin/audit')
@AdminOnly()
export class AuditController {
  constructor(private readonly pages: AuditPages) {}

  @Get()
  @Returns(auditPageSchema, 'Logins, changes to users and settings, and outside writes')
  list(@Query({ schema: auditQuerySchema }) query: AuditQuery): Promise<AuditPage> {
    return this.pages.find(query);
  }
}
