import type { Caller, Capability, Ending, TaskContext, TaskInfo, TaskPins } from '@app/core';
import type { z } from 'zod';
import { abridgeAnalysis } from './abridge-analysis.js';
import type { AnalysisJob, AnalysisRecords } from './analysis-records.service.js';
import { type Analysis, analysisSchema } from './analyst.contract.js';

/** Work that ends as an analysis, and is kept in a session as a question and its answer. */
export abstract class AnalysisCapability<Input, Job extends AnalysisJob> implements Capability<
  Input,
  Job,
  Analysis
> {
  abstract readonly name: string;
  abstract readonly description: string;
  abstract readonly version: number;
  abstract readonly input: z.ZodType<Input>;
  readonly output = analysisSchema;
  readonly effect = 'adds';
  readonly abridge = abridgeAnalysis;

  constructor(protected readonly records: AnalysisRecords) {}

  abstract accept(input: Input, caller: Caller, taskId: string): Promise<TaskPins & { job: Job }>;

  abstract run(job: Job, task: TaskContext): Promise<Analysis>;

  settle(job: Job, ending: Ending<Analysis>, task: TaskInfo): Promise<void> {
    return this.records.end(job, ending, task);
  }

  present(analysis: Analysis): Analysis {
    return this.records.present(analysis);
  }
}
