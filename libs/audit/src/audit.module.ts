import { DatabaseModule } from '@app/database';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditPurge } from './audit-purge.service.js';
import { AuditEntry } from './audit.entity.js';
import { Audit } from './audit.service.js';
import { AuditStore } from './audit.store.js';

@Module({
  imports: [DatabaseModule, TypeOrmModule.forFeature([AuditEntry])],
  providers: [Audit, AuditPurge, AuditStore],
  exports: [Audit, AuditStore],
})
export class AuditModule {}
