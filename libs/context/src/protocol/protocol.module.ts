import { Module } from '@nestjs/common';
import { ContextsModule } from '../contexts/contexts.module.js';
import { ContextController } from './context.controller.js';
import { Protocol } from './protocol.service.js';

@Module({
  imports: [ContextsModule],
  controllers: [ContextController],
  providers: [Protocol],
  exports: [Protocol],
})
export class ProtocolModule {}
