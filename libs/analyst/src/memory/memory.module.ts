import { DatabaseModule } from '@app/database';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { BenchModule } from '../bench.module.js';
import { ListMemory } from './list-memory.capability.js';
import { Memories } from './memories.service.js';
import { MemoryController } from './memory.controller.js';
import { Memory } from './memory.entity.js';
import { MemoryStore } from './memory.store.js';
import { ProjectKnowledge } from './project-knowledge.js';
import { SaveMemory } from './save-memory.capability.js';

@Module({
  imports: [BenchModule, DatabaseModule, TypeOrmModule.forFeature([Memory])],
  controllers: [MemoryController],
  providers: [ListMemory, Memories, MemoryStore, ProjectKnowledge, SaveMemory],
  exports: [Memories],
})
export class MemoryModule {}
