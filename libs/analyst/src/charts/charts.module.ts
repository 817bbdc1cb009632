import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';
import { ReportController } from './report.controller.js';

@Module({ imports: [BenchModule], controllers: [ReportController] })
export class ChartsModule {}
