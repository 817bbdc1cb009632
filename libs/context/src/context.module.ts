import { Module } from '@nestjs/common';
import { CodeModule } from './code/code.module.js';
import { ProtocolModule } from './protocol/protocol.module.js';

@Module({ imports: [ProtocolModule, CodeModule] })
export class ContextModule {}
