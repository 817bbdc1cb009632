import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { Files } from '@app/files';
import { Returns } from '@app/http';
import { Tasks } from '@app/tasks';
import { type Outcome, type StartedTask, startedTaskSchema } from '@app/tasks/tasks.contract.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { type Analysis, analysisOutcomeSchema } from '../analyst.contract.js';
import { Catalog } from '../catalog.js';
import { fileIdsSchema } from '../file-ids.js';
import {
  type TableChoice,
  tableChoiceSchema,
  toolCallSchema,
  type ToolRequest,
  toolRequestSchema,
  type ToolView,
  toolViewSchema,
} from '../tools.contract.js';
import { RunTool } from './run-tool.capability.js';
import { tableChoice } from './table-choice.js';
import { TOOLS } from './toolbox.js';

const ToolName = (): ParameterDecorator => Param('name', { schema: toolCallSchema.shape.name });

@Controller('api/tools')
export class ToolsController {
  constructor(
    private readonly runTool: RunTool,
    private readonly files: Files,
    private readonly tasks: Tasks,
  ) {}

  @Get()
  @Returns(toolViewSchema.array(), 'The built-in tools')
  list(): ToolView[] {
    return TOOLS.map(({ name, description, keywords, input }) => ({
      name,
      description,
      keywords,
      input_schema: z.toJSONSchema(input, { io: 'input' }),
    }));
  }

  @Get('tables')
  @Returns(
    tableChoiceSchema,
    'The tables of these files, long tables included, under the names that tools take',
  )
  async tables(
    @CurrentCaller() caller: Caller,
    @Query('file_ids', { schema: fileIdsSchema }) ids: number[],
  ): Promise<TableChoice> {
    return tableChoice(new Catalog(await this.files.openLatest(caller, ids), null), caller.language);
  }

  @Post(':name')
  @Returns(analysisOutcomeSchema, 'Run a tool with no model, and wait for its report')
  async run(
    @CurrentCaller() caller: LoggedInCaller,
    @ToolName() name: string,
    @Body({ schema: toolRequestSchema }) request: ToolRequest,
  ): Promise<Outcome<Analysis>> {
    const { task_id } = await this.start(caller, name, request);
    return this.tasks.outcomeFor(caller, task_id);
  }

  @Post(':name/stream')
  @Returns(startedTaskSchema, "Run a tool with no model, and follow it through its task's events")
  start(
    @CurrentCaller() caller: Caller,
    @ToolName() name: string,
    @Body({ schema: toolRequestSchema }) request: ToolRequest,
  ): Promise<StartedTask> {
    return this.tasks.start(this.runTool, { ...request, name }, caller);
  }
}
