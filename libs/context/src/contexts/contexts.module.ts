import { DatabaseModule } from '@app/database';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { GatheringModule } from '../gathering/gathering.module.js';
import { PermissionsModule } from '../permissions/permissions.module.js';
import { StoredContext, StoredOverlay } from './contexts.entity.js';
import { Contexts } from './contexts.service.js';
import { ContextsStore } from './contexts.store.js';
import { Updates } from './updates.service.js';

@Module({
  imports: [
    DatabaseModule,
    GatheringModule,
    PermissionsModule,
    TypeOrmModule.forFeature([StoredContext, StoredOverlay]),
  ],
  providers: [Contexts, ContextsStore, Updates],
  exports: [Contexts],
})
export class ContextsModule {}
