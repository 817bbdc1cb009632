import { Module } from '@nestjs/common';
import { CodeModule } from './code/code.module.js';

@Module({ imports: [CodeModule] })
export class ContextModule {}
