import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';
import { PythonModule } from '../python/python.module.js';
import { FigureTraces } from './figure-traces.service.js';
import { ResultFiles } from './result-files.service.js';
import { ResultsController } from './results.controller.js';

@Module({
  imports: [BenchModule, PythonModule],
  controllers: [ResultsController],
  providers: [FigureTraces, ResultFiles],
})
export class ResultsModule {}
