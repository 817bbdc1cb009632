import { LlmModule } from '@app/llm';
import { Module } from '@nestjs/common';
import { ConnectionModule } from '../connection/connection.module.js';
import { Planner } from './planner.service.js';

@Module({ imports: [ConnectionModule, LlmModule], providers: [Planner], exports: [Planner] })
export class PlanningModule {}
