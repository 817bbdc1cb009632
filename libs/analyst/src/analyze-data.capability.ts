import {
  type Caller,
  type Capability,
  CapabilityRegistry,
  type Ending,
  type TaskContext,
  type TaskInfo,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { type AcceptedAnalysis, type AnalysisJob, AnalysisRecords } from './analysis-records.service.js';
import { type Analysis, analysisSchema, type Question, questionSchema } from './analyst.contract.js';
import { Analyst } from './analyst.service.js';
import { Memories } from './memory/memories.service.js';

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
    private readonly memories: Memories,
  ) {
    registry.register(this);
  }

  accept(question: Question, caller: Caller, taskId: string): Promise<AcceptedAnalysis> {
    return this.records.begin(question, caller, taskId);
  }

  run(job: AnalysisJob, task: TaskContext): Promise<Analysis> {
    return this.analyst.analyse(job, task);
  }

  async settle(job: AnalysisJob, ending: Ending<Analysis>, task: TaskInfo): Promise<void> {
    await this.records.end(job, ending, task);
    if (!('output' in ending) || !ending.output.answered) return;
    const catalog = await this.records.catalogOf(task.ownerId, job);
    await this.memories.remember(task.ownerId, job, ending.output, catalog);
  }

  present(analysis: Analysis): Analysis {
    return this.records.present(analysis);
  }
}
