import { Module } from '@nestjs/common';
import { MappingModule } from './mapping/mapping.module.js';
import { RequisitionsModule } from './requisitions/requisitions.module.js';
import { TenantModule } from './tenant/tenant.module.js';

@Module({ imports: [MappingModule, RequisitionsModule, TenantModule] })
export class EkuaibaoModule {}
