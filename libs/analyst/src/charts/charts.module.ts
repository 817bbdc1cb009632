import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';
import { ReportResources } from './report-resources.js';
import { ReportController } from './report.controller.js';

@Module({ imports: [BenchModule], controllers: [ReportController], providers: [ReportResources] })
export class ChartsModule {}
