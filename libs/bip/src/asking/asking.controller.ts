import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { type FileDetail, fileDetailSchema } from '@app/files/files.contract.js';
import { Returns } from '@app/http';
import { Tasks } from '@app/tasks';
import { type Outcome, type StartedTask, startedTaskSchema } from '@app/tasks/tasks.contract.js';
import { Body, Controller, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { type BipAnswer, bipOutcomeSchema, type BipQuestion, bipQuestionSchema } from '../bip.contract.js';
import { AskBip } from './ask-bip.capability.js';
import { ResultFiles } from './result-files.service.js';

@Controller()
export class AskingController {
  constructor(
    private readonly askBip: AskBip,
    private readonly tasks: Tasks,
    private readonly resultFiles: ResultFiles,
  ) {}

  @Post('assistant/ask')
  @Returns(bipOutcomeSchema, 'Ask about the college portal, and wait for the answer')
  async ask(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: bipQuestionSchema }) question: BipQuestion,
  ): Promise<Outcome<BipAnswer>> {
    const { task_id } = await this.tasks.start(this.askBip, question, caller);
    return this.tasks.outcomeFor(caller, task_id);
  }

  @Post('assistant/ask/stream')
  @Returns(startedTaskSchema, "Ask about the college portal, and follow it through its task's events")
  start(
    @CurrentCaller() caller: Caller,
    @Body({ schema: bipQuestionSchema }) question: BipQuestion,
  ): Promise<StartedTask> {
    return this.tasks.start(this.askBip, question, caller);
  }

  @Post('api/bip/answers/:taskId/results/:resultId/file')
  @Returns(fileDetailSchema, "Save all of a result's rows as an internal-only file")
  save(
    @CurrentCaller() caller: Caller,
    @Param('taskId', { schema: z.uuid() }) taskId: string,
    @Param('resultId', { schema: z.string() }) resultId: string,
  ): Promise<FileDetail> {
    return this.resultFiles.save(caller, taskId, resultId);
  }
}
