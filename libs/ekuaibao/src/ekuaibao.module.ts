import { Module } from '@nestjs/common';
import { MappingModule } from './mapping/mapping.module.js';
import { TenantModule } from './tenant/tenant.module.js';

@Module({ imports: [MappingModule, TenantModule] })
export class EkuaibaoModule {}
