import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';
import { CreateChart } from './create-chart.capability.js';
import { QueryData } from './query-data.capability.js';
import { QueryController } from './query.controller.js';

/** For a caller who writes the SQL, such as an MCP client's model. */
@Module({ imports: [BenchModule], controllers: [QueryController], providers: [QueryData, CreateChart] })
export class QueryModule {}
