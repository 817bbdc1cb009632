import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';
import { RunTool } from './run-tool.capability.js';
import { ToolsController } from './tools.controller.js';

@Module({ imports: [BenchModule], controllers: [ToolsController], providers: [RunTool] })
export class ToolsModule {}
