import {
  type Caller,
  type Capability,
  CapabilityRegistry,
  type Ending,
  type TaskContext,
  type TaskInfo,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { type AcceptedAnalysis, AnalysisRecords } from './analysis-records.service.js';
import { type Analysis, analysisSchema, type Question, questionSchema } from './analyst.contract.js';
import { type AnalysisJob, Analyst } from './analyst.service.js';

@Injectable()
export class AnalyzeData implements Capability<Question, AnalysisJob, Analysis> {
  readonly name = 'analyze_data';
  readonly description =
    'Answers a question about uploaded spreadsheets with a report whose figures are computed and checked.';
  readonly version = 1;
  readonly input = questionSchema;
  readonly output = analysisSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly analyst: Analyst,
    private readonly records: AnalysisRecords,
  ) {
    registry.register(this);
  }

  accept(question: Question, caller: Caller, taskId: string): Promise<AcceptedAnalysis> {
    return this.records.begin(question, caller, taskId);
  }

  run(job: AnalysisJob, task: TaskContext): Promise<Analysis> {
    return this.analyst.analyse(job, task);
  }

  settle(job: AnalysisJob, ending: Ending<Analysis>, task: TaskInfo): Promise<void> {
    return this.records.end(job, ending, task);
  }
}
