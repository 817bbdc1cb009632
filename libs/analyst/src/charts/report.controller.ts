import { CurrentCaller } from '@app/accounts';
import { type Caller, clip } from '@app/core';
import { TaskId } from '@app/http';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { AnalysisRecords } from '../analysis-records.service.js';
import { reportPage } from './report-page.js';

@Controller('api/task/:id/report')
export class ReportController {
  constructor(private readonly records: AnalysisRecords) {}

  @Get()
  @ApiOperation({ summary: 'The analysis as one HTML file that works offline' })
  @ApiProduces('text/html')
  @ApiOkResponse({ description: 'The question, the report, its charts, and each result with its code' })
  async download(
    @CurrentCaller() caller: Caller,
    @TaskId() id: string,
    @Res() response: Response,
  ): Promise<void> {
    const past = await this.records.find(caller, id);
    const page = await reportPage(past);
    const name = clip(past.question.replace(/[^\p{L}\p{N}]+/gu, ' '), 60, '').trim() || 'report';
    response.attachment(`${name}.html`).send(page);
  }
}
