import { SqlRunner } from '@app/compute';
import type { TaskContext } from '@app/core';
import { Injectable } from '@nestjs/common';
import { type AnalysisJob, AnalysisRecords } from './analysis-records.service.js';
import { Workbench } from './workbench.js';

@Injectable()
export class Benches {
  constructor(
    private readonly records: AnalysisRecords,
    private readonly runner: SqlRunner,
  ) {}

  /** Lends a workbench with the job's tables for as long as `work` takes. */
  async use<Output>(
    job: AnalysisJob,
    task: TaskContext,
    work: (bench: Workbench) => Promise<Output>,
  ): Promise<Output> {
    const catalog = await this.records.catalogOf(task.ownerId, job);
    return work(new Workbench(job.question, catalog, task, this.runner));
  }
}
