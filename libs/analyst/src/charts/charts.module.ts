import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';

@Module({ imports: [BenchModule] })
export class ChartsModule {}
