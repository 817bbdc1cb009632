import { CurrentCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { Body, Controller, Delete, Get, Post, Put } from '@nestjs/common';
import {
  type MemoryChange,
  memoryChangeSchema,
  memorySchema,
  type MemoryView,
  type NewMemory,
  newMemorySchema,
} from '../memory.contract.js';
import { Memories } from './memories.service.js';

@Controller('api/memory')
export class MemoryController {
  constructor(private readonly memories: Memories) {}

  @Get()
  @Returns(memorySchema.array(), 'What the analyst remembers for you, the latest first')
  list(@CurrentCaller() caller: Caller): Promise<MemoryView[]> {
    return this.memories.list(caller);
  }

  @Post()
  @Returns(memorySchema, 'Add an entry')
  add(
    @CurrentCaller() caller: Caller,
    @Body({ schema: newMemorySchema }) memory: NewMemory,
  ): Promise<MemoryView> {
    return this.memories.add(caller.userId, memory);
  }

  @Put(':id')
  @Returns(memorySchema, 'Change an entry')
  change(
    @CurrentCaller() caller: Caller,
    @IdParam() id: number,
    @Body({ schema: memoryChangeSchema }) change: MemoryChange,
  ): Promise<MemoryView> {
    return this.memories.change(caller.userId, id, change);
  }

  @Delete(':id')
  @Returns(okSchema, 'Delete an entry for good')
  async remove(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<Ok> {
    await this.memories.remove(caller.userId, id);
    return { ok: true };
  }
}
