import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { Tasks } from '@app/tasks';
import type { Outcome } from '@app/tasks/tasks.contract.js';
import { Body, Controller, Delete, Get, Post, Put } from '@nestjs/common';
import { type Analysis, analysisOutcomeSchema } from '../analyst.contract.js';
import {
  type Preview,
  type PreviewRequest,
  previewRequestSchema,
  previewSchema,
  type Recipe,
  recipeSchema,
  type Rename,
  renameSchema,
  type RunRequest,
  runRequestSchema,
  savedAnalysisSchema,
  type SavedAnalysisView,
  type SaveRequest,
  saveRequestSchema,
} from '../saved.contract.js';
import { RunSavedAnalysis } from './run-saved-analysis.capability.js';
import { SavedAnalyses } from './saved-analyses.service.js';

@Controller('api/saved-analyses')
export class SavedController {
  constructor(
    private readonly saved: SavedAnalyses,
    private readonly runSaved: RunSavedAnalysis,
    private readonly tasks: Tasks,
  ) {}

  @Post()
  @Returns(savedAnalysisSchema, "Save a task's analysis, to repeat it on other files")
  save(
    @CurrentCaller() caller: Caller,
    @Body({ schema: saveRequestSchema }) request: SaveRequest,
  ): Promise<SavedAnalysisView> {
    return this.saved.save(caller.userId, request);
  }

  @Get()
  @Returns(savedAnalysisSchema.array(), 'Your saved analyses, the latest first')
  list(@CurrentCaller() caller: Caller): Promise<SavedAnalysisView[]> {
    return this.saved.list(caller);
  }

  @Get(':id')
  @Returns(recipeSchema, 'Its recipe, which is also the file for `atrium run`')
  async recipe(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<Recipe> {
    return (await this.saved.get(caller, id)).recipe;
  }

  @Put(':id')
  @Returns(savedAnalysisSchema, 'Rename it')
  rename(
    @CurrentCaller() caller: Caller,
    @IdParam() id: number,
    @Body({ schema: renameSchema }) { name }: Rename,
  ): Promise<SavedAnalysisView> {
    return this.saved.rename(caller.userId, id, name);
  }

  @Delete(':id')
  @Returns(okSchema, 'Delete it for good')
  async remove(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<Ok> {
    await this.saved.remove(caller.userId, id);
    return { ok: true };
  }

  @Post(':id/preview')
  @Returns(previewSchema, 'The parameters that a run on these files would use, and what is missing')
  preview(
    @CurrentCaller() caller: Caller,
    @IdParam() id: number,
    @Body({ schema: previewRequestSchema }) request: PreviewRequest,
  ): Promise<Preview> {
    return this.saved.preview(caller, id, request);
  }

  @Post(':id/run')
  @Returns(analysisOutcomeSchema, 'Run it on these files, and wait for the report')
  async run(
    @CurrentCaller() caller: LoggedInCaller,
    @IdParam() id: number,
    @Body({ schema: runRequestSchema }) request: RunRequest,
  ): Promise<Outcome<Analysis>> {
    const { task_id } = await this.tasks.start(this.runSaved, { ...request, saved_analysis_id: id }, caller);
    return this.tasks.outcomeFor(caller, task_id);
  }
}
