import { DatabaseModule } from '@app/database';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { BenchModule } from '../bench.module.js';
import { Memories } from './memories.service.js';
import { MemoryController } from './memory.controller.js';
import { Memory } from './memory.entity.js';
import { MemoryStore } from './memory.store.js';

@Module({
  imports: [BenchModule, DatabaseModule, TypeOrmModule.forFeature([Memory])],
  controllers: [MemoryController],
  providers: [Memories, MemoryStore],
  exports: [Memories],
})
export class MemoryModule {}
