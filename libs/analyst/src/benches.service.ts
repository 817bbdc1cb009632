import { PythonRunner, SqlRunner } from '@app/compute';
import type { TaskContext } from '@app/core';
import { Injectable } from '@nestjs/common';
import { type AnalysisJob, AnalysisRecords } from './analysis-records.service.js';
import { BenchPython } from './python/bench-python.js';
import { PythonRows } from './python/python-rows.service.js';
import { Workbench } from './workbench.js';

@Injectable()
export class Benches {
  constructor(
    private readonly records: AnalysisRecords,
    private readonly runner: SqlRunner,
    private readonly pythonRunner: PythonRunner,
    private readonly pythonRows: PythonRows,
  ) {}

  /** Lends a workbench with the job's tables for as long as `work` takes. */
  async use<Output>(
    job: AnalysisJob,
    task: TaskContext,
    work: (bench: Workbench) => Promise<Output>,
  ): Promise<Output> {
    const catalog = await this.records.catalogOf(task.ownerId, job);
    const python = new BenchPython(this.pythonRunner, this.pythonRows, catalog, task);
    try {
      return await work(new Workbench(job.question, catalog, task, this.runner, python));
    } finally {
      python.close();
    }
  }
}
