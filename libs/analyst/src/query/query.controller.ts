import { CurrentCaller, type LoggedInCaller, OnlyReads } from '@app/accounts';
import type { Caller } from '@app/core';
import { Returns } from '@app/http';
import { Tasks } from '@app/tasks';
import type { Outcome } from '@app/tasks/tasks.contract.js';
import { Body, Controller, Post } from '@nestjs/common';
import { type Analysis, analysisOutcomeSchema } from '../analyst.contract.js';
import {
  type ChartRequest,
  chartRequestSchema,
  type Query,
  type QueryReply,
  queryReplySchema,
  querySchema,
} from '../query.contract.js';
import { CreateChart } from './create-chart.capability.js';
import { QueryData } from './query-data.capability.js';

@Controller('api')
export class QueryController {
  constructor(
    private readonly queryData: QueryData,
    private readonly createChart: CreateChart,
    private readonly tasks: Tasks,
  ) {}

  @Post('query')
  @OnlyReads()
  @Returns(queryReplySchema, 'Run one SELECT on these files. Nothing is stored.')
  query(@CurrentCaller() caller: Caller, @Body({ schema: querySchema }) query: Query): Promise<QueryReply> {
    return this.queryData.call(query, caller);
  }

  @Post('chart')
  @Returns(analysisOutcomeSchema, 'Draw the result of one SELECT, and keep the chart in a session')
  async chart(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: chartRequestSchema }) request: ChartRequest,
  ): Promise<Outcome<Analysis>> {
    const { task_id } = await this.tasks.start(this.createChart, request, caller);
    return this.tasks.outcomeFor(caller, task_id);
  }
}
