import { AuditModule } from '@app/audit';
import { DatabaseModule } from '@app/database';
import { LlmModule } from '@app/llm';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { TenantModule } from '../tenant/tenant.module.js';
import { AliasProposer } from './alias-proposer.js';
import { Alias } from './alias.entity.js';
import { AliasesController } from './aliases.controller.js';
import { Aliases } from './aliases.service.js';
import { AliasesStore } from './aliases.store.js';
import { Mapper } from './mapper.js';

@Module({
  imports: [AuditModule, DatabaseModule, LlmModule, TenantModule, TypeOrmModule.forFeature([Alias])],
  controllers: [AliasesController],
  providers: [Aliases, AliasesStore, AliasProposer, Mapper],
  exports: [Aliases, Mapper],
})
export class MappingModule {}
