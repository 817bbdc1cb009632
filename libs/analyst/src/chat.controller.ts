import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { Returns } from '@app/http';
import { Tasks } from '@app/tasks';
import { type Outcome, type StartedTask, startedTaskSchema } from '@app/tasks/tasks.contract.js';
import { Body, Controller, Post } from '@nestjs/common';
import { type Analysis, analysisOutcomeSchema, type Question, questionSchema } from './analyst.contract.js';
import { AnalyzeData } from './analyze-data.capability.js';

@Controller('api/chat')
export class ChatController {
  constructor(
    private readonly analyzeData: AnalyzeData,
    private readonly tasks: Tasks,
  ) {}

  @Post()
  @Returns(analysisOutcomeSchema, 'Ask a question, and wait for the report')
  async ask(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: questionSchema }) question: Question,
  ): Promise<Outcome<Analysis>> {
    const { task_id } = await this.tasks.start(this.analyzeData, question, caller);
    return this.tasks.outcomeFor(caller, task_id);
  }

  @Post('stream')
  @Returns(startedTaskSchema, "Ask a question, and follow it through its task's events")
  start(
    @CurrentCaller() caller: Caller,
    @Body({ schema: questionSchema }) question: Question,
  ): Promise<StartedTask> {
    return this.tasks.start(this.analyzeData, question, caller);
  }
}
