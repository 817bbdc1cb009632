import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { CurrentCaller } from '@app/accounts';
import type { Caller, Language } from '@app/core';
import { textSchema } from '@app/core/core.contract.js';
import { RequestLanguage, Returns, TaskId } from '@app/http';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { type Download, downloadSchema, type FigureTrace, figureTraceSchema } from '../results.contract.js';
import { FigureTraces } from './figure-traces.service.js';
import { ResultFiles } from './result-files.service.js';

@Controller('api/task/:id')
export class ResultsController {
  constructor(
    private readonly traces: FigureTraces,
    private readonly files: ResultFiles,
  ) {}

  @Get('figures/:index')
  @Returns(figureTraceSchema, "A figure's result, code and source rows, by its place in `figures` from 0")
  trace(
    @CurrentCaller() caller: Caller,
    @TaskId() id: string,
    @Param('index', { schema: z.coerce.number().int().min(0) }) index: number,
    @RequestLanguage() language: Language,
  ): Promise<FigureTrace> {
    return this.traces.trace(caller.userId, id, index, language);
  }

  @Get('results/:result')
  @ApiOperation({ summary: 'Download a whole result' })
  @ApiProduces('application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'text/csv')
  @ApiOkResponse({ description: 'The file' })
  async download(
    @CurrentCaller() { userId }: Caller,
    @TaskId() taskId: string,
    @Param('result', { schema: textSchema(100) }) resultId: string,
    @Query({ schema: downloadSchema }) { format }: Download,
    @Res() response: Response,
  ): Promise<void> {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    try {
      await this.files.lend({ userId, taskId, resultId, format, signal: gone.signal }, async (path, name) => {
        const { size } = await stat(path);
        response.attachment(name).set('Content-Length', String(size));
        await pipeline(createReadStream(path), response);
      });
    } catch (error) {
      if (!gone.signal.aborted) throw error;
    }
  }
}
